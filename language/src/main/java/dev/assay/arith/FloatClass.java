package dev.assay.arith;

/** The classes of {@code llvm.is.fpclass} and {@code nofpclass}, as the bits of their masks. */
public final class FloatClass {
  public static final int SIGNALING_NAN = 1;
  public static final int QUIET_NAN = 1 << 1;
  public static final int NEGATIVE_INFINITY = 1 << 2;
  public static final int NEGATIVE_NORMAL = 1 << 3;
  public static final int NEGATIVE_SUBNORMAL = 1 << 4;
  public static final int NEGATIVE_ZERO = 1 << 5;
  public static final int POSITIVE_ZERO = 1 << 6;
  public static final int POSITIVE_SUBNORMAL = 1 << 7;
  public static final int POSITIVE_NORMAL = 1 << 8;
  public static final int POSITIVE_INFINITY = 1 << 9;

  public static final int NAN = SIGNALING_NAN | QUIET_NAN;
  public static final int INFINITY = NEGATIVE_INFINITY | POSITIVE_INFINITY;
  public static final int NORMAL = NEGATIVE_NORMAL | POSITIVE_NORMAL;
  public static final int SUBNORMAL = NEGATIVE_SUBNORMAL | POSITIVE_SUBNORMAL;
  public static final int ZERO = NEGATIVE_ZERO | POSITIVE_ZERO;
  public static final int ALL = NAN | INFINITY | NORMAL | SUBNORMAL | ZERO;

  private FloatClass() {}

  /** The one class that {@code bits} is in. */
  public static int of(long bits, FloatFormat format) {
    if (format.isNaN(bits)) {
      return format.isSignaling(bits) ? SIGNALING_NAN : QUIET_NAN;
    }
    boolean tiny = format.abs(bits) >>> format.fractionBits() == 0;
    return ordered(format.isNegative(bits), format.isZero(bits), tiny, format.isInfinite(bits));
  }

  public static int of(WideInt bits, FloatFormat format) {
    if (format.isNaN(bits)) {
      return format.isSignaling(bits) ? SIGNALING_NAN : QUIET_NAN;
    }
    boolean tiny = format.exponentField(bits) == 0;
    return ordered(bits.isNegative(), format.isZero(bits), tiny, format.isInfinite(bits));
  }

  private static int ordered(boolean negative, boolean zero, boolean tiny, boolean infinite) {
    int fromZero = zero ? 0 : tiny ? 1 : infinite ? 3 : 2;
    return negative ? NEGATIVE_ZERO >> fromZero : POSITIVE_ZERO << fromZero;
  }
}
