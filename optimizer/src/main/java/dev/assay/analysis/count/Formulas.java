package dev.assay.analysis.count;

import dev.assay.analysis.scev.Whole;
import java.util.ArrayList;
import java.util.List;

/** Makes formulas, folding what is fixed. */
final class Formulas {
  static final Formula ZERO = new Formula.Fixed(Amount.ZERO);
  static final Formula ONE = new Formula.Fixed(Amount.ONE);

  private Formulas() {}

  static Formula guess(double value) {
    return new Formula.Fixed(Amount.guess(value));
  }

  static Formula sum(List<Formula> terms) {
    return combine(Formula.Combination.Kind.SUM, terms);
  }

  static Formula product(Formula... factors) {
    return product(List.of(factors));
  }

  static Formula product(List<Formula> factors) {
    return combine(Formula.Combination.Kind.PRODUCT, factors);
  }

  static Formula least(Formula a, Formula b) {
    if (a instanceof Formula.Fixed x && b instanceof Formula.Fixed y) {
      return new Formula.Fixed(
          new Amount(Math.min(x.amount.value(), y.amount.value()), a.isExact() && b.isExact()));
    }
    return new Formula.Combination(Formula.Combination.Kind.LEAST, List.of(a, b));
  }

  static Formula plusOne(Formula count) {
    if (count instanceof Formula.Closed closed) {
      return new Formula.Closed(
          closed.numerator.plus(Whole.of(closed.denominator)),
          closed.denominator,
          closed.isExact(),
          closed.loops(),
          plusOne(closed.otherwise));
    }
    return sum(List.of(count, ONE));
  }

  static List<Formula> partsOf(Formula.Combination.Kind kind, Formula formula) {
    return formula instanceof Formula.Combination combination && combination.kind == kind
        ? combination.parts
        : List.of(formula);
  }

  private static Formula combine(Formula.Combination.Kind kind, List<Formula> operands) {
    boolean isSum = kind == Formula.Combination.Kind.SUM;
    Amount neutral = isSum ? Amount.ZERO : Amount.ONE;
    Amount fixed = neutral;
    List<Formula> parts = new ArrayList<>();
    for (Formula operand : operands) {
      for (Formula part : partsOf(kind, operand)) {
        if (part instanceof Formula.Fixed number) {
          fixed = isSum ? fixed.plus(number.amount) : fixed.times(number.amount);
        } else {
          parts.add(part);
        }
      }
    }
    if (parts.isEmpty() || (!isSum && fixed.value() == 0)) {
      return new Formula.Fixed(fixed);
    }
    if (!fixed.equals(neutral)) {
      parts.add(isSum ? parts.size() : 0, new Formula.Fixed(fixed));
    }
    return parts.size() == 1 ? parts.getFirst() : new Formula.Combination(kind, parts);
  }
}
