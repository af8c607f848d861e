package dev.assay.cost;

import dev.assay.ir.Instruction;
import dev.assay.target.Price;
import dev.assay.target.Unit;
import dev.assay.target.Weight;

/**
 * One charge in a function: so many of a priced operation, in a context that has a weight.
 *
 * @param cause the instruction that it is put down to, which may be in another block
 * @param why how the quantity came about, such as {@code split}; may be empty
 */
public record Term(
    Instruction cause, Price price, double quantity, Weight weight, Unit unit, String why) {
  /** Its use of one unit, before its weight, in basic operations. */
  public double use(Unit of) {
    return quantity
        * (of == Unit.ISSUE && unit != Unit.ISSUE
            ? price.issue()
            : of == unit ? price.throughput() : 0);
  }

  /** Its cost in a block whose throughput {@code bottleneck} limits. */
  public double cost(CostKind kind, Unit bottleneck) {
    if (price.form() == Price.Form.INVALID) {
      return Double.NaN;
    }
    return switch (kind) {
      case THROUGHPUT -> use(bottleneck) * weight.throughput();
      case LATENCY -> quantity * kind.of(price) * weight.throughput();
      case CODE_SIZE, SIZE_LATENCY -> quantity * kind.of(price) * weight.size();
    };
  }
}
