package dev.assay.analysis.scev;

import dev.assay.arith.IntOp;
import dev.assay.ir.Constants;
import dev.assay.ir.IntBinary;
import dev.assay.ir.Select;
import dev.assay.ir.Value;
import java.util.List;

/** A condition together with the truth value that is required of it. */
public record Conjunct(Value condition, boolean holds) {
  /**
   * The parts that must all be as stated for {@code condition} to be {@code holds}, and that then
   * suffice. Empty if the condition is no such {@code and}, {@code or} or negation.
   */
  public static List<Conjunct> partsOf(Value condition, boolean holds) {
    return switch (condition) {
      case IntBinary both when both.op() == (holds ? IntOp.AND : IntOp.OR) ->
          List.of(new Conjunct(both.left(), holds), new Conjunct(both.right(), holds));
      case IntBinary not when not.op() == IntOp.XOR && not.right().equals(Constants.TRUE) ->
          List.of(new Conjunct(not.left(), !holds));
      case Select select when select.ifFalse().equals(Constants.bool(!holds)) ->
          List.of(new Conjunct(select.condition(), true), new Conjunct(select.ifTrue(), holds));
      case Select select when select.ifTrue().equals(Constants.bool(!holds)) ->
          List.of(new Conjunct(select.condition(), false), new Conjunct(select.ifFalse(), holds));
      default -> List.of();
    };
  }
}
