package dev.assay.arith;

import java.util.Locale;

/** The floating-point intrinsics of one operand whose result IEEE 754 defines exactly. */
public enum FloatUnaryOp {
  FABS,
  SQRT,
  FLOOR,
  CEIL,
  TRUNC,
  ROUND,
  ROUNDEVEN,
  RINT,
  NEARBYINT,
  CANONICALIZE;

  /** The intrinsic's name, without {@code llvm.} and type suffixes. */
  public String keyword() {
    return name().toLowerCase(Locale.ROOT);
  }

  public long apply(long a, FloatFormat format) {
    if (this == FABS) {
      return format.abs(a);
    }
    return format.isNaN(a) ? format.quiet(a) : format.fromDouble(onHardware(format.toDouble(a)));
  }

  public WideInt apply(WideInt a, FloatFormat format) {
    if (this == FABS) {
      return format.abs(a);
    }
    if (this == CANONICALIZE) {
      return SoftFloat.convert(a, format, format);
    }
    return this == SQRT
        ? SoftFloat.squareRoot(a, format)
        : SoftFloat.roundToIntegral(a, format, rounding());
  }

  private double onHardware(double x) {
    if (this == SQRT) {
      return Math.sqrt(x);
    }
    if (this == FLOOR || this == CEIL) {
      return this == FLOOR ? Math.floor(x) : Math.ceil(x);
    }
    if (this == TRUNC || this == ROUND) {
      double whole = Math.floor(Math.abs(x));
      return Math.copySign(this == ROUND && Math.abs(x) - whole >= 0.5 ? whole + 1 : whole, x);
    }
    return this == CANONICALIZE ? x : Math.rint(x);
  }

  private Rounding rounding() {
    if (this == FLOOR || this == CEIL) {
      return this == FLOOR ? Rounding.DOWNWARD : Rounding.UPWARD;
    }
    if (this == TRUNC) {
      return Rounding.TOWARD_ZERO;
    }
    return this == ROUND ? Rounding.NEAREST_AWAY : Rounding.NEAREST_EVEN;
  }
}
