package dev.assay.analysis.count;

import dev.assay.analysis.scev.Atom;
import dev.assay.analysis.scev.Polynomial;
import dev.assay.analysis.scev.Prover;
import dev.assay.analysis.scev.ScalarEvolution;
import dev.assay.analysis.scev.Whole;
import dev.assay.arith.IntPredicate;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Branch;
import dev.assay.ir.IntCompare;
import dev.assay.ir.flow.Loop;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sums formulas over the iterations of a loop, in closed form where they are polynomials. */
final class Summation {
  private static final int MAX_TERMS = 40;

  private final ScalarEvolution evolution;
  private final Dependences dependences;

  /** The sums without a closed form, by loop, so that one sweep can evaluate them all. */
  private final Map<Loop, List<Formula.Series>> open = new HashMap<>();

  Summation(ScalarEvolution evolution, Dependences dependences) {
    this.evolution = evolution;
    this.dependences = dependences;
  }

  List<Formula.Series> openSums(Loop loop) {
    return open.getOrDefault(loop, List.of());
  }

  /** The formula for a polynomial that is evaluated in {@code block}. */
  Formula closed(Polynomial polynomial, BasicBlock block, Formula otherwise) {
    if (polynomial.isConstant()) {
      return new Formula.Fixed(
          new Amount(polynomial.constant().toBigInteger().doubleValue(), true));
    }
    Dependence dependence = dependences.of(polynomial, block);
    return dependence.isUnknown()
        ? otherwise
        : new Formula.Closed(
            polynomial, BigInteger.ONE, dependence.isCertain(), dependence.loops(), otherwise);
  }

  Formula over(Loop loop, Formula.Series.Span span, Formula last, Formula each) {
    List<Formula> steady = new ArrayList<>();
    List<Formula> varying = new ArrayList<>();
    for (Formula factor : Formulas.partsOf(Formula.Combination.Kind.PRODUCT, each)) {
      (factor.variesIn(loop) ? varying : steady).add(factor);
    }
    steady.addFirst(
        varying.isEmpty()
            ? switch (span) {
              case ALL -> Formulas.plusOne(last);
              case BEFORE_LAST -> last;
              case LAST -> Formulas.ONE;
            }
            : series(new Formula.Series(loop, span, last, Formulas.product(varying))));
    return Formulas.product(steady);
  }

  private Formula series(Formula.Series series) {
    if (series.span == Formula.Series.Span.LAST) {
      return series;
    }
    Formula closed = series.isExact() ? closedForm(series) : null;
    if (closed != null) {
      return closed;
    }
    open.computeIfAbsent(series.loop, _ -> new ArrayList<>()).add(series);
    return series;
  }

  private @Nullable Formula closedForm(Formula.Series series) {
    Polynomial last =
        series.last instanceof Formula.Fixed fixed
            ? Polynomial.of((long) fixed.amount.value())
            : series.last instanceof Formula.Closed closed
                    && closed.denominator.equals(BigInteger.ONE)
                ? closed.numerator
                : null;
    if (last == null) {
      return null;
    }
    Atom k = new Atom.Iteration(series.loop);
    Polynomial end = series.span == Formula.Series.Span.ALL ? last.plus(1) : last;
    boolean skipsFirst = false;
    Polynomial numerator = Polynomial.of(1);
    BigInteger denominator = BigInteger.ONE;
    for (Formula factor : Formulas.partsOf(Formula.Combination.Kind.PRODUCT, series.body)) {
      Polynomial slack = factor instanceof Formula.Taken taken ? slack(taken) : null;
      if (factor instanceof Formula.Closed closed
          && isPolynomialIn(closed.numerator, series.loop)) {
        numerator = numerator.times(closed.numerator);
        denominator = denominator.multiply(closed.denominator);
      } else if (Polynomial.of(k).plus(-1).equals(slack)
          && series.span == Formula.Series.Span.ALL) {
        skipsFirst = true;
      } else if (last.plus(-1).minus(Polynomial.of(k)).equals(slack)) {
        end = last;
      } else {
        return null;
      }
    }
    if (numerator.termCount() > MAX_TERMS
        || numerator.byPowerOf(k).size() > 8
        || (skipsFirst && end.equals(last))) {
      return null;
    }
    return sumBelow(numerator, denominator, k, end, skipsFirst, series);
  }

  /**
   * Newton's series: the sum of p(k) for k below n is that of p's j-th difference times C(n, j +
   * 1).
   */
  private Formula sumBelow(
      Polynomial term,
      BigInteger denominator,
      Atom k,
      Polynomial end,
      boolean skipsFirst,
      Formula.Series series) {
    Polynomial total = skipsFirst ? term.substitute(k, Polynomial.ZERO).negate() : Polynomial.ZERO;
    BigInteger factorial = BigInteger.ONE;
    Polynomial falling = Polynomial.of(1);
    Polynomial difference = term;
    for (int j = 0; !difference.equals(Polynomial.ZERO); j++) {
      BigInteger next = BigInteger.valueOf(j + 1);
      factorial = factorial.multiply(next);
      falling = falling.times(end.plus(-j));
      total =
          total
              .times(Whole.of(next))
              .plus(difference.substitute(k, Polynomial.ZERO).times(falling));
      difference = difference.substitute(k, Polynomial.of(k).plus(1)).minus(difference);
    }
    BigInteger divisor = denominator.multiply(factorial);
    BigInteger constant = total.constant().toBigInteger();
    BigInteger common = divisor.gcd(total.content().toBigInteger()).gcd(constant);
    if (total.isConstant()) {
      return new Formula.Fixed(new Amount(constant.divide(divisor).doubleValue(), true));
    }
    return new Formula.Closed(
        total.floorDivide(Whole.of(common)), divisor.divide(common), true, series.loops(), series);
  }

  private boolean isPolynomialIn(Polynomial polynomial, Loop loop) {
    return polynomial.atoms().stream()
        .allMatch(
            atom ->
                atom.equals(new Atom.Iteration(loop))
                    || atom.isAvailableAtEntry(loop, evolution.algebra()));
  }

  /** What is at least zero exactly when the branch is taken; null if that is not known. */
  private @Nullable Polynomial slack(Formula.Taken taken) {
    if (!(taken.from.terminator() instanceof Branch branch)
        || !(branch.condition() instanceof IntCompare test)
        || !evolution.isAnalyzable(test.left().type())) {
      return null;
    }
    IntPredicate predicate =
        branch.ifTrue() == taken.to ? test.predicate() : test.predicate().inverse();
    Prover prover = evolution.at(taken.from);
    Polynomial left = prover.lift(test.left(), predicate.isSigned());
    Polynomial right = prover.lift(test.right(), predicate.isSigned());
    if (predicate == IntPredicate.NE && prover.isNonNegative(left.minus(right))) {
      predicate = IntPredicate.UGT;
    }
    return predicate.isEquality() ? null : Prover.slack(predicate, left, right);
  }
}
