package dev.assay.cost;

import org.jspecify.annotations.Nullable;

/**
 * An amount of cost, in thousandths of a basic operation, which is an add of two registers. It may
 * be negative, as a gain or a credit is.
 *
 * <p>Arithmetic saturates. {@link #INVALID} is the cost of what the target cannot do: it spreads
 * through arithmetic, and compares above every other cost.
 */
public final class Cost implements Comparable<Cost> {
  private static final long SCALE = 1000;

  /** Leaves room to add two amounts without overflow. */
  private static final long LIMIT = Long.MAX_VALUE / 4;

  public static final Cost ZERO = new Cost(0);

  /** One basic operation, in every {@link CostKind}. */
  public static final Cost BASIC = new Cost(SCALE);

  public static final Cost MAX = new Cost(LIMIT);
  public static final Cost INVALID = new Cost(Long.MAX_VALUE);

  private final long amount;

  private Cost(long amount) {
    this.amount = amount;
  }

  /** So many basic operations. */
  public static Cost of(double operations) {
    return Double.isNaN(operations) ? INVALID : saturated(Math.round(operations * SCALE));
  }

  private static Cost saturated(long amount) {
    return new Cost(Math.clamp(amount, -LIMIT, LIMIT));
  }

  public boolean isValid() {
    return amount != Long.MAX_VALUE;
  }

  public boolean isZero() {
    return amount == 0;
  }

  public boolean isNegative() {
    return amount < 0;
  }

  public Cost plus(Cost other) {
    return isValid() && other.isValid() ? saturated(amount + other.amount) : INVALID;
  }

  public Cost minus(Cost other) {
    return plus(other.times(-1));
  }

  public Cost times(double factor) {
    return isValid() && !Double.isNaN(factor) ? saturated(Math.round(amount * factor)) : INVALID;
  }

  public boolean isLessThan(Cost other) {
    return amount < other.amount;
  }

  /** Whether this is valid and no more than {@code budget}. */
  public boolean fits(Cost budget) {
    return isValid() && amount <= budget.amount;
  }

  /** In basic operations; infinite if invalid. */
  public double value() {
    return isValid() ? (double) amount / SCALE : Double.POSITIVE_INFINITY;
  }

  @Override
  public int compareTo(Cost other) {
    return Long.compare(amount, other.amount);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Cost that && amount == that.amount;
  }

  @Override
  public int hashCode() {
    return Long.hashCode(amount);
  }

  @Override
  public String toString() {
    if (!isValid()) {
      return "invalid";
    }
    // Every decision spells several costs, and BigDecimal is slow at that.
    long hundredths = (Math.abs(amount) + 5) / 10;
    StringBuilder text =
        new StringBuilder(amount < 0 && hundredths > 0 ? "-" : "").append(hundredths / 100);
    if (hundredths % 100 != 0) {
      text.append('.').append(hundredths / 10 % 10);
    }
    if (hundredths % 10 != 0) {
      text.append(hundredths % 10);
    }
    return text.toString();
  }
}
