package dev.assay.transform.cfg;

import dev.assay.analysis.simplify.ValueRange;
import dev.assay.arith.IntPredicate;
import dev.assay.arith.WideInt;
import dev.assay.cost.Estimate;
import dev.assay.ir.Builder;
import dev.assay.ir.Constants;
import dev.assay.ir.IntConstant;
import dev.assay.ir.IntType;
import dev.assay.ir.Opcode;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Ranges of integers that one unsigned compare can test. */
final class Ranges {
  private Ranges() {}

  /** The shortest range, wrapping round if need be, that holds some distinct values. */
  static ValueRange around(List<WideInt> values) {
    List<WideInt> sorted = values.stream().sorted(WideInt::compareUnsigned).toList();
    ValueRange best = new ValueRange(sorted.getFirst(), sorted.getLast());
    for (int i = 1; i < sorted.size(); i++) {
      ValueRange wrapped = new ValueRange(sorted.get(i), sorted.get(i - 1));
      best = wrapped.span().ult(best.span()) ? wrapped : best;
    }
    return best;
  }

  /** The range of exactly these distinct values, or null if they have gaps. */
  static @Nullable ValueRange exactly(List<WideInt> values) {
    ValueRange range = around(values);
    return range.span().limited(values.size()) == values.size() - 1 ? range : null;
  }

  /** The values of both, or null unless they are one range. */
  static @Nullable ValueRange intersection(ValueRange a, ValueRange b) {
    boolean startsInA = a.contains(b.first());
    boolean startsInB = b.contains(a.first());
    if (startsInA == startsInB && !a.first().equals(b.first())) {
      return null;
    }
    WideInt first = startsInA ? b.first() : a.first();
    return new ValueRange(first, first.add(a.last().sub(first).umin(b.last().sub(first))));
  }

  static Estimate priceOfTest(ValueRange range, Prices prices) {
    Type type = new IntType(range.first().width());
    return needsOffset(range)
        ? prices.arithmetic(Opcode.ADD, type).plus(prices.compare(type))
        : prices.compare(type);
  }

  /** Emits the test of whether a value is in a range. */
  static Value test(Builder builder, Value value, ValueRange range) {
    IntConstant first = Constants.integer(range.first());
    IntConstant last = Constants.integer(range.last());
    if (range.span().isAllOnes()) {
      return Constants.TRUE;
    }
    if (needsOffset(range)) {
      Value offset = builder.add(value, Constants.integer(range.first().negate()));
      return builder.compare(IntPredicate.ULT, offset, Constants.integer(range.span().add(1)));
    }
    if (range.span().isZero()) {
      return builder.compare(IntPredicate.EQ, value, first);
    }
    if (first.isZero() || range.first().isSignedMin()) {
      return builder.compare(
          first.isZero() ? IntPredicate.ULT : IntPredicate.SLT,
          value,
          Constants.integer(range.last().add(1)));
    }
    return builder.compare(
        last.isAllOnes() ? IntPredicate.UGT : IntPredicate.SGT,
        value,
        Constants.integer(range.first().add(-1)));
  }

  private static boolean needsOffset(ValueRange range) {
    return !(range.span().isZero()
        || range.first().isZero()
        || range.first().isSignedMin()
        || range.last().isAllOnes()
        || range.last().isSignedMax());
  }
}
