package dev.assay.arith;

/** The rounding directions of IEEE 754. */
public enum Rounding {
  NEAREST_EVEN,
  NEAREST_AWAY,
  TOWARD_ZERO,
  UPWARD,
  DOWNWARD;

  /**
   * Whether an inexact magnitude is rounded up, given its last kept bit, its first dropped bit, and
   * whether any later one is set.
   */
  boolean goesAwayFromZero(boolean negative, boolean odd, boolean half, boolean more) {
    return switch (this) {
      case NEAREST_EVEN -> half && (more || odd);
      case NEAREST_AWAY -> half;
      case TOWARD_ZERO -> false;
      case UPWARD -> !negative;
      case DOWNWARD -> negative;
    };
  }
}
