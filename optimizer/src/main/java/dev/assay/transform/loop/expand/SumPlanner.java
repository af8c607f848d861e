package dev.assay.transform.loop.expand;

import dev.assay.analysis.scev.Algebra;
import dev.assay.analysis.scev.ScalarEvolution;
import dev.assay.analysis.scev.Scev;
import dev.assay.arith.IntOp;
import dev.assay.arith.WideInt;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntType;
import dev.assay.ir.Lists;
import dev.assay.ir.Value;
import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Plans sums. Their canonical form is flat and multiplied out, so it finds the structure again. */
final class SumPlanner {
  private static final int MAX_SEARCHED_TERMS = 8;

  private final Planner planner;
  private final Algebra algebra;

  SumPlanner(Planner planner, ScalarEvolution evolution) {
    this.planner = planner;
    algebra = evolution.algebra();
  }

  Recipe plan(Scev sum, Instruction place) {
    List<Scev> terms = sum.operands();
    if (terms.size() <= MAX_SEARCHED_TERMS) {
      for (Scev term : terms) {
        Value others = planner.existing(without(terms, List.of(term)), place);
        if (others != null) {
          return plus(new Recipe.Given(others), term, place);
        }
      }
    }
    Recipe remainder = withRemainder(sum, place);
    if (remainder != null) {
      return remainder;
    }
    int deepest = Collections.max(Lists.map(terms, term -> planner.depth(term, place)));
    List<Scev> last = Lists.filter(terms, term -> planner.depth(term, place) == deepest);
    if (last.size() == terms.size() && sum.isPointer()) {
      last = Lists.filter(terms, term -> !term.isPointer());
    }
    if (last.size() == terms.size()) {
      Recipe factored = factored(sum, place);
      if (factored != null) {
        return factored;
      }
      last = lastTerms(terms);
    }
    Scev first = without(terms, last);
    Scev second = algebra.add(last);
    return isNegated(first)
            && !isNegated(second)
            && !(second instanceof Scev.Const)
            && !second.isPointer()
            && planner.depth(first, place) == deepest
        ? plus(planner.plan(second, place), first, place)
        : plus(planner.plan(first, place), second, place);
  }

  /**
   * The terms to add last: those with a factor in common, or else a constant, or a negated term.
   */
  private List<Scev> lastTerms(List<Scev> terms) {
    for (Scev term : terms) {
      for (Scev factor : Algebra.factorsOf(term)) {
        List<Scev> sharing =
            Lists.filter(terms, other -> Algebra.factorsOf(other).contains(factor));
        if (sharing.size() > 1 && sharing.size() < terms.size()) {
          return sharing;
        }
      }
    }
    if (terms.getFirst() instanceof Scev.Const constant) {
      List<Scev> others = terms.subList(1, terms.size());
      return Lists.allMatch(others, this::isNegated) ? others : List.of(constant);
    }
    return List.of(terms.stream().filter(this::isNegated).findFirst().orElse(terms.getLast()));
  }

  /** {@code f*a + f*b} as {@code f * (a + b)}, or null. */
  private @Nullable Recipe factored(Scev sum, Instruction place) {
    List<Scev> terms = sum.operands();
    for (Scev factor : Algebra.factorsOf(terms.getLast())) {
      Scev rest = factor instanceof Scev.Const ? null : algebra.exactQuotient(sum, factor);
      if (rest != null) {
        return new Recipe.Binary(IntOp.MUL, planner.plan(rest, place), planner.plan(factor, place));
      }
    }
    BigInteger common = BigInteger.ZERO;
    for (Scev term : terms) {
      common = common.gcd(algebra.split(term).coefficient().signedValue());
    }
    Scev rest =
        common.equals(BigInteger.ONE) || common.bitLength() >= algebra.bits(sum)
            ? null
            : algebra.exactQuotient(sum, algebra.constant(sum.type(), common));
    return rest == null
        ? null
        : Recipe.times(planner.plan(rest, place), WideInt.of(algebra.bits(sum), common));
  }

  /** A sum that holds a multiple of {@code x - c * (x / c)}, by a mask or a remainder; or null. */
  private @Nullable Recipe withRemainder(Scev sum, Instruction place) {
    for (Scev term : sum.operands()) {
      Algebra.Term split = algebra.split(term);
      if (split.rest() instanceof Scev.UDiv quotient
          && quotient.divisor() instanceof Scev.Const divisor
          && !divisor.isZero()
          && algebra.exactQuotient(algebra.constant(split.coefficient().negate()), divisor)
              instanceof Scev.Const times) {
        Scev remainder = algebra.subtract(quotient.dividend(), algebra.mul(quotient, divisor));
        Scev rest = algebra.subtract(sum, algebra.mul(remainder, times));
        if (rest.isZero() || Algebra.termsOf(rest).size() + 1 < sum.operands().size()) {
          Recipe dividend = planner.plan(quotient.dividend(), place);
          Value existing = planner.existing(remainder, place);
          Recipe part =
              Recipe.times(
                  existing != null
                      ? new Recipe.Given(existing)
                      : divisor.value().isPowerOfTwo()
                          ? new Recipe.Binary(
                              IntOp.AND, dividend, Recipe.constant(divisor.value().add(-1)))
                          : new Recipe.Binary(
                              IntOp.UREM, dividend, Recipe.constant(divisor.value())),
                  times.value());
          return rest.isZero() ? part : plus(part, rest, place);
        }
      }
    }
    return null;
  }

  /** {@code left + right}, as a subtraction if {@code right} is negated. */
  Recipe plus(Recipe left, Scev right, Instruction place) {
    return left.type() instanceof IntType && isNegated(right)
        ? new Recipe.Binary(IntOp.SUB, left, planner.plan(algebra.negate(right), place))
        : Recipe.sum(left, planner.plan(right, place));
  }

  private boolean isNegated(Scev scev) {
    return algebra.isNegated(scev);
  }

  private Scev without(List<Scev> terms, List<Scev> removed) {
    return algebra.add(Lists.filter(terms, term -> !removed.contains(term)));
  }
}
