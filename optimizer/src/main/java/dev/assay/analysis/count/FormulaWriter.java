package dev.assay.analysis.count;

import dev.assay.analysis.scev.Atom;
import dev.assay.arith.IntPredicate;
import dev.assay.ir.Branch;
import dev.assay.ir.IntCompare;
import dev.assay.ir.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes formulas in the notation that the manual describes. */
final class FormulaWriter {
  private static final Pattern QUOTED_NUMBER = Pattern.compile("([%#])\"(\\d+)\"");

  private FormulaWriter() {}

  static String write(Formula formula) {
    return QUOTED_NUMBER
        .matcher(text(formula instanceof Formula.Reach reach ? reach.definition : formula))
        .replaceAll("$1$2");
  }

  private static String text(Formula formula) {
    return switch (formula) {
      case Formula.Fixed fixed -> number(fixed.amount.value());
      case Formula.Closed closed ->
          closed.denominator.equals(BigInteger.ONE)
              ? closed.numerator.toString()
              : "(" + closed.numerator + ") / " + closed.denominator;
      case Formula.Taken taken -> "[" + condition(taken) + "]";
      case Formula.Combination combination ->
          switch (combination.kind) {
            case SUM ->
                combination.parts.stream()
                    .map(FormulaWriter::text)
                    .collect(Collectors.joining(" + "));
            case PRODUCT -> product(combination.parts);
            case LEAST ->
                combination.parts.stream()
                    .map(FormulaWriter::text)
                    .collect(Collectors.joining(", ", "min(", ")"));
          };
      case Formula.Series series ->
          "sum("
              + new Atom.Iteration(series.loop)
              + switch (series.span) {
                case ALL -> " <= ";
                case BEFORE_LAST -> " < ";
                case LAST -> " = ";
              }
              + text(series.last)
              + ": "
              + text(series.body)
              + ")";
      case Formula.Stop stop ->
          "first("
              + new Atom.Iteration(stop.loop)
              + (stop.bound == null ? "" : " <= " + text(stop.bound))
              + ": not "
              + factor(stop.again)
              + ")";
      case Formula.Reach reach -> "reach(" + reach.block + ")";
    };
  }

  private static String product(List<Formula> factors) {
    List<Formula> shown =
        factors.stream()
            .filter(factor -> !(factor instanceof Formula.Fixed fixed && fixed.amount.value() == 1))
            .toList();
    return shown.size() == 1
        ? text(shown.getFirst())
        : shown.stream().map(FormulaWriter::factor).collect(Collectors.joining(" * "));
  }

  private static String factor(Formula formula) {
    boolean isSum =
        formula instanceof Formula.Closed closed
            ? closed.numerator.termCount() > 1 && closed.denominator.equals(BigInteger.ONE)
            : Formulas.partsOf(Formula.Combination.Kind.SUM, formula).size() > 1;
    return isSum ? "(" + text(formula) + ")" : text(formula);
  }

  private static String number(double value) {
    BigDecimal decimal = BigDecimal.valueOf(value);
    return (value >= 1000
            ? decimal.setScale(0, RoundingMode.HALF_EVEN)
            : decimal.round(new MathContext(3)))
        .stripTrailingZeros()
        .toPlainString();
  }

  private static String condition(Formula.Taken taken) {
    Value condition = taken.from.terminator().operand(0);
    if (!(taken.from.terminator() instanceof Branch branch)) {
      return taken.evolution.of(condition) + " -> " + taken.to;
    }
    boolean holds = branch.ifTrue() == taken.to;
    if (!(condition instanceof IntCompare test)) {
      return (holds ? "" : "not ") + condition.reference();
    }
    return taken.evolution.of(test.left())
        + " "
        + symbol(holds ? test.predicate() : test.predicate().inverse())
        + " "
        + taken.evolution.of(test.right());
  }

  private static String symbol(IntPredicate predicate) {
    if (predicate.isEquality()) {
      return predicate == IntPredicate.EQ ? "==" : "!=";
    }
    return (predicate.isLess() ? "<" : ">")
        + (predicate.isStrict() ? "" : "=")
        + (predicate.isSigned() ? "" : "u");
  }
}
