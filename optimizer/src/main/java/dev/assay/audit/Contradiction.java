package dev.assay.audit;

import dev.assay.audit.calibrate.MeasuredPrices;
import dev.assay.audit.llvm.LlvmTools;
import dev.assay.cost.CostKind;
import dev.assay.cost.CostModel;
import dev.assay.cost.FunctionCost;
import dev.assay.ir.Function;
import dev.assay.target.LlvmTarget;
import dev.assay.target.Price;
import dev.assay.target.PriceKey;
import dev.assay.target.Target;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A price in a target file that is not what measuring its operation by itself gives.
 *
 * @param uses how often the audited functions are charged it
 */
public record Contradiction(Price stated, Price measured, int uses) {
  /** Allows for the rounding of the file, and for a user's small adjustments. */
  private static final double TOLERANCE = 0.1;

  /** One field of a price, as stated and as measured. */
  public record Difference(String field, double stated, double measured) {}

  /** Measures each price that the functions are charged. The most used come first. */
  static List<Contradiction> find(
      LlvmTools tools, Target target, LlvmTarget llvm, List<Function> functions) {
    Map<PriceKey, Integer> uses = new HashMap<>();
    for (Function function : functions) {
      FunctionCost cost =
          CostModel.of(target, function.module().layout()).function(function, CostKind.CODE_SIZE);
      function
          .blocks()
          .forEach(
              block ->
                  cost.terms(block)
                      .forEach(term -> uses.merge(term.price().key(), 1, Integer::sum)));
    }
    return MeasuredPrices.measure(tools, target, llvm, uses::containsKey).prices().stream()
        .filter(measured -> uses.containsKey(measured.key()))
        .map(
            measured ->
                new Contradiction(
                    target.price(measured.key()), measured, uses.getOrDefault(measured.key(), 0)))
        .filter(entry -> !entry.differences().isEmpty())
        .sorted(Comparator.comparingInt(entry -> -entry.uses()))
        .toList();
  }

  public List<Difference> differences() {
    return Stream.of(
            new Difference("size", stated.size(), measured.size()),
            new Difference("latency", stated.latency(), measured.latency()),
            new Difference("throughput", stated.throughput(), measured.throughput()),
            new Difference("issue", stated.issue(), measured.issue()))
        .filter(
            field ->
                Math.abs(field.stated() - field.measured())
                    > TOLERANCE * Math.max(1, field.measured()))
        .toList();
  }
}
