package dev.assay.transform.cfg;

import dev.assay.analysis.Definedness;
import dev.assay.analysis.simplify.ValueRange;
import dev.assay.arith.IntPredicate;
import dev.assay.cost.Estimate;
import dev.assay.ir.Branch;
import dev.assay.ir.Builder;
import dev.assay.ir.Constant;
import dev.assay.ir.IntCompare;
import dev.assay.ir.IntConstant;
import dev.assay.ir.IntType;
import dev.assay.ir.Intrinsic;
import dev.assay.ir.Value;
import dev.assay.ir.flow.Loop;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One compare that holds exactly when two compares of the same integer both do. */
sealed interface JointTest {
  Estimate price(Prices prices);

  Value emit(Builder builder);

  /**
   * The test of whether two branches have these outcomes, or null. {@code loop} is the one around
   * them.
   */
  static @Nullable JointTest of(
      Branch first,
      boolean firstOutcome,
      Branch second,
      boolean secondOutcome,
      @Nullable Loop loop) {
    if (!(first.condition() instanceof IntCompare a && second.condition() instanceof IntCompare b)
        || !a.left().equals(b.left())
        || a.left() instanceof Constant
        || !(a.left().type() instanceof IntType)) {
      return null;
    }
    IntPredicate p = firstOutcome ? a.predicate() : a.predicate().inverse();
    IntPredicate q = secondOutcome ? b.predicate() : b.predicate().inverse();
    if (a.right() instanceof IntConstant x && b.right() instanceof IntConstant y) {
      ValueRange before = ValueRange.satisfying(p, x.value());
      ValueRange after = ValueRange.satisfying(q, y.value());
      ValueRange both = before == null || after == null ? null : Ranges.intersection(before, after);
      return both == null ? null : new InRange(a.left(), both);
    }
    boolean invariant = loop != null && !loop.defines(a.right()) && !loop.defines(b.right());
    return p == q && !p.isEquality() && invariant
        ? new TighterBound(p, a.left(), a.right(), b.right())
        : null;
  }

  /** {@code c >= '0' && c <= '9'} is {@code c - '0' < 10}. */
  record InRange(Value subject, ValueRange range) implements JointTest {
    @Override
    public Estimate price(Prices prices) {
      return Ranges.priceOfTest(range, prices).labelled("range check");
    }

    @Override
    public Value emit(Builder builder) {
      return Ranges.test(builder, subject, range);
    }
  }

  /**
   * In a loop, {@code i < a && i < b} is {@code i < min(a, b)}, and {@code licm} takes the minimum
   * out.
   */
  record TighterBound(IntPredicate predicate, Value subject, Value first, Value second)
      implements JointTest {
    @Override
    public Estimate price(Prices prices) {
      Estimate bound = prices.model().intrinsic(extremum(), subject.type(), prices.kind());
      return prices.compare(subject.type()).plus(bound).labelled("one bound");
    }

    @Override
    public Value emit(Builder builder) {
      // The second bound now matters even where the first one fails.
      Value defined = Definedness.isWellDefined(second) ? second : builder.freeze(second);
      return builder.compare(
          predicate, subject, builder.call(extremum(), List.of(subject.type()), first, defined));
    }

    private Intrinsic extremum() {
      if (predicate.isSigned()) {
        return predicate.isLess() ? Intrinsic.SMIN : Intrinsic.SMAX;
      }
      return predicate.isLess() ? Intrinsic.UMIN : Intrinsic.UMAX;
    }
  }
}
