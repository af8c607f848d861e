package dev.assay.report.cost;

import dev.assay.cost.Cost;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;

/** Writes numbers for people: no more digits than can be taken in. */
final class Figures {
  private Figures() {}

  static String amount(double value) {
    if (!Double.isFinite(value)) {
      return Double.isNaN(value) ? "-" : "invalid";
    }
    if (Math.abs(value) >= 1e15) {
      return String.format(Locale.ROOT, "%.2e", value);
    }
    if (Math.abs(value) >= 1000) {
      return String.format(Locale.ROOT, "%,d", Math.round(value));
    }
    return BigDecimal.valueOf(value)
        .setScale(Math.abs(value) < 10 ? 2 : 1, RoundingMode.HALF_UP)
        .stripTrailingZeros()
        .toPlainString();
  }

  static String amount(Cost cost) {
    return amount(cost.value());
  }

  static String signed(double value) {
    return (value > 0 && Double.isFinite(value) ? "+" : "") + amount(value);
  }

  static String percent(double share) {
    return Double.isNaN(share) ? "-" : String.format(Locale.ROOT, "%.1f%%", 100 * share);
  }

  /** How many times too high or too low, such as {@code 1.25x}. */
  static String factor(double miss) {
    return Double.isNaN(miss)
        ? "-"
        : Double.isInfinite(miss)
            ? "inf"
            : String.format(Locale.ROOT, miss < 100 ? "%.2fx" : "%.0fx", miss);
  }

  static String count(long count, String noun) {
    return amount((double) count) + " " + noun + (count == 1 ? "" : "s");
  }
}
