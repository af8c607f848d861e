package dev.assay.analysis.count;

/** The value of a formula, and whether it is certain. */
record Amount(double value, boolean exact) {
  static final Amount ZERO = new Amount(0, true);
  static final Amount ONE = new Amount(1, true);

  /** Beyond this a {@code double} skips whole numbers. */
  private static final double EXACT_LIMIT = 0x1p53;

  /** Keeps the guesses for very deep nests finite. */
  private static final double CEILING = 1e30;

  Amount {
    exact &= value <= EXACT_LIMIT;
    value = Math.min(value, CEILING);
  }

  static Amount guess(double value) {
    return new Amount(value, false);
  }

  /** Whether a call that returns could run something this often. */
  boolean isFeasible() {
    return value <= EXACT_LIMIT;
  }

  boolean isNever() {
    return exact && value == 0;
  }

  Amount plus(Amount other) {
    return new Amount(value + other.value, exact && other.exact);
  }

  Amount times(Amount other) {
    return isNever() || other.isNever()
        ? ZERO
        : new Amount(value * other.value, exact && other.exact);
  }
}
