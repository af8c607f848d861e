package dev.assay.arith;

import java.util.Locale;

/**
 * {@code copysign} and the three families of minimum and maximum. All of those order -0 below +0,
 * and differ only in when a NaN operand wins.
 */
public enum FloatBinaryOp {
  COPYSIGN,
  MINNUM,
  MAXNUM,
  MINIMUM,
  MAXIMUM,
  MINIMUMNUM,
  MAXIMUMNUM;

  /** The intrinsic's name, without {@code llvm.} and type suffixes. */
  public String keyword() {
    return name().toLowerCase(Locale.ROOT);
  }

  public long apply(long a, long b, FloatFormat format) {
    if (this == COPYSIGN) {
      return format.abs(a) | (b ^ format.abs(b));
    }
    if (format.isNaN(a) || format.isNaN(b)) {
      boolean first = format.isNaN(a);
      long nan = first ? a : b;
      long other = first ? b : a;
      return format.isNaN(other) || nanWins(format.isSignaling(nan)) ? format.quiet(nan) : other;
    }
    boolean less =
        format.isNegative(a) == format.isNegative(b)
            ? (format.abs(a) < format.abs(b)) != format.isNegative(a)
            : format.isNegative(a);
    return less == isMinimum() ? a : b;
  }

  public WideInt apply(WideInt a, WideInt b, FloatFormat format) {
    if (this == COPYSIGN) {
      return a.isNegative() == b.isNegative() ? a : format.negate(a);
    }
    if (format.isNaN(a) || format.isNaN(b)) {
      boolean first = format.isNaN(a);
      WideInt nan = first ? a : b;
      WideInt other = first ? b : a;
      return format.isNaN(other) || nanWins(format.isSignaling(nan)) ? format.quiet(nan) : other;
    }
    boolean less =
        a.isNegative() == b.isNegative() ? SoftFloat.compare(a, b, format) < 0 : a.isNegative();
    return less == isMinimum() ? a : b;
  }

  /** Whether a signaling NaN changes the result, although LLVM may treat it as a quiet one. */
  public boolean dependsOnSignaling() {
    return this == MINNUM || this == MAXNUM;
  }

  private boolean isMinimum() {
    return this == MINNUM || this == MINIMUM || this == MINIMUMNUM;
  }

  private boolean nanWins(boolean signaling) {
    return this == MINIMUM || this == MAXIMUM || (signaling && dependsOnSignaling());
  }
}
