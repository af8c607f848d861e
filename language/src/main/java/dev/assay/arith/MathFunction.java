package dev.assay.arith;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import java.util.Locale;

/**
 * The transcendental functions of C's {@code math.h} and of the intrinsics named after them. No
 * standard fixes their last bit, so a result may differ there from that of a native library.
 *
 * <p>Narrow formats are computed as doubles, mostly by the JDK. All else is computed in high
 * precision by {@link PreciseMath}, with the JDK supplying the special cases.
 */
public enum MathFunction {
  SIN,
  COS,
  TAN,
  ASIN,
  ACOS,
  ATAN,
  SINH,
  COSH,
  TANH,
  ASINH,
  ACOSH,
  ATANH,
  EXP,
  EXP2,
  EXP10,
  EXPM1,
  LOG,
  LOG2,
  LOG10,
  LOG1P,
  CBRT,
  ERF,
  ERFC,
  TGAMMA,
  LGAMMA,
  POW,
  ATAN2,
  HYPOT;

  private static final double STIRLING_FROM = 16;

  /** The name in C, for {@code double}, which is also that of the intrinsic if there is one. */
  public String keyword() {
    return name().toLowerCase(Locale.ROOT);
  }

  public int arity() {
    return this == POW || this == ATAN2 || this == HYPOT ? 2 : 1;
  }

  /** Whether a result of zero for a finite argument other than zero means an underflow. */
  public boolean canUnderflow() {
    return this == EXP
        || this == EXP2
        || this == EXP10
        || this == POW
        || this == ERFC
        || this == TGAMMA;
  }

  /** A function of one argument ignores {@code b}. */
  @TruffleBoundary
  public long apply(long a, long b, FloatFormat format) {
    double x = format.toDouble(a);
    double y = format.toDouble(b);
    if (needsSeries(x) && isRegular(x, y)) {
      return precise(format.widen(a), format.widen(b), format).low();
    }
    return format.fromDouble(onDoubles(x, y));
  }

  @TruffleBoundary
  public WideInt apply(WideInt a, WideInt b, FloatFormat format) {
    if (format.isNarrow()) {
      return format.widen(apply(a.low(), b.low(), format));
    }
    double x = standIn(a, format);
    double y = standIn(b, format);
    return isRegular(x, y) ? precise(a, b, format) : format.wideFromDouble(onDoubles(x, y));
  }

  private WideInt precise(WideInt a, WideInt b, FloatFormat format) {
    return new PreciseMath(format).evaluate(this, a, arity() == 2 ? b : a);
  }

  private boolean needsSeries(double x) {
    return this == TGAMMA || (this == LGAMMA && x < STIRLING_FROM);
  }

  /** Whether the arguments are inside the domain, away from poles and exact special cases. */
  private boolean isRegular(double x, double y) {
    return switch (this) {
      case ATAN, TANH, ERF -> !Double.isNaN(x) && x != 0;
      case ACOS -> Math.abs(x) <= 1;
      case ASIN -> Math.abs(x) <= 1 && x != 0;
      case ATANH -> Math.abs(x) < 1 && x != 0;
      case ACOSH -> isOrdinary(x) && x > 1;
      case LOG, LOG2, LOG10 -> isOrdinary(x) && x > 0;
      case LOG1P -> isOrdinary(x) && x > -1;
      case TGAMMA, LGAMMA -> isOrdinary(x) && (x > 0 || x != Math.rint(x));
      case POW -> isOrdinary(x) && isOrdinary(y) && (x > 0 || y == Math.rint(y));
      case ATAN2 -> !Double.isNaN(x) && !Double.isNaN(y);
      case HYPOT -> Double.isFinite(x) && Double.isFinite(y);
      default -> isOrdinary(x);
    };
  }

  /** For the gamma functions, only where they need no long series. */
  private double onDoubles(double x, double y) {
    return switch (this) {
      case SIN -> Math.sin(x);
      case COS -> Math.cos(x);
      case TAN -> Math.tan(x);
      case ASIN -> Math.asin(x);
      case ACOS -> Math.acos(x);
      case ATAN -> Math.atan(x);
      case SINH -> Math.sinh(x);
      case COSH -> Math.cosh(x);
      case TANH -> Math.tanh(x);
      case EXP -> Math.exp(x);
      case EXP2 -> Math.pow(2, x);
      case EXP10 -> Math.pow(10, x);
      case EXPM1 -> Math.expm1(x);
      case LOG -> Math.log(x);
      case LOG2 -> log2(x);
      case LOG10 -> Math.log10(x);
      case LOG1P -> Math.log1p(x);
      case CBRT -> Math.cbrt(x);
      case ATAN2 -> Math.atan2(x, y);
      case HYPOT -> Math.hypot(x, y);
      // Java gives NaN for these powers of one, and C gives one.
      case POW -> x == 1 || (x == -1 && Double.isInfinite(y)) ? 1 : Math.pow(x, y);
      case ASINH -> Math.copySign(asinh(Math.abs(x)), x);
      case ACOSH -> x < 1 ? Double.NaN : acosh(x);
      case ATANH -> Math.copySign(atanh(Math.abs(x)), x);
      case ERF -> Double.isNaN(x) ? x : ErrorFunction.erf(x);
      case ERFC -> Double.isNaN(x) ? x : ErrorFunction.erfc(x);
      case TGAMMA -> x == 0 ? 1 / x : x > 0 ? x : Double.NaN;
      case LGAMMA ->
          Double.isNaN(x)
              ? x
              : x >= STIRLING_FROM && Double.isFinite(x) ? stirling(x) : Double.POSITIVE_INFINITY;
    };
  }

  private static double stirling(double x) {
    double z = 1 / (x * x);
    double series =
        (1.0 / 12 - z * (1.0 / 360 - z * (1.0 / 1260 - z * (1.0 / 1680 - z / 1188)))) / x;
    return Math.fma(x - 0.5, Math.log(x) - 1, (Math.log(Math.TAU) - 1) / 2 + series);
  }

  // Each range has the form of the logarithm that neither overflows nor cancels there.
  private static double asinh(double x) {
    if (x > 0x1p28) {
      return Math.log(x) + Math.log(2);
    }
    double root = Math.sqrt(x * x + 1);
    return x > 2 ? Math.log(2 * x + 1 / (root + x)) : Math.log1p(x + x * x / (1 + root));
  }

  private static double acosh(double x) {
    if (x > 0x1p28) {
      return Math.log(x) + Math.log(2);
    }
    double excess = x - 1;
    return x > 2
        ? Math.log(2 * x - 1 / (x + Math.sqrt(x * x - 1)))
        : Math.log1p(excess + Math.sqrt(2 * excess + excess * excess));
  }

  private static double atanh(double x) {
    return Math.log1p(x < 0.5 ? 2 * x + 2 * x * x / (1 - x) : 2 * x / (1 - x)) / 2;
  }

  /** Corrects a first estimate by what is left of {@code x}, so that powers of two are exact. */
  private static double log2(double x) {
    double estimate = Math.log(x) / Math.log(2);
    if (!Double.isFinite(estimate)) {
      return estimate;
    }
    int whole = (int) Math.rint(estimate);
    double logarithm = Math.log(Math.scalb(x, -whole));
    // The two constants sum to 1 / ln 2, to twice the precision of a double.
    return Math.fma(logarithm, 0x1.71547652b82fep0, whole) + logarithm * 0x1.777d0ffda0d24p-56;
  }

  private static boolean isOrdinary(double x) {
    return Double.isFinite(x) && x != 0;
  }

  /**
   * A double that falls into the same special cases as a wider value: it has the same sign and
   * class, lies on the same side of one, and is an odd or even integer when that is.
   */
  private static double standIn(WideInt bits, FloatFormat format) {
    if (format.isNaN(bits) || format.isInfinite(bits) || format.isZero(bits)) {
      return format.toDouble(bits);
    }
    WideInt magnitude = format.abs(bits);
    int order = SoftFloat.compare(magnitude, format.one(), format);
    double value = order < 0 ? 0.5 : 1;
    if (order > 0) {
      double parity =
          format.toDouble(SoftFloat.remainder(magnitude, format.wideFromDouble(2), format));
      value = format.isZero(SoftFloat.fractionalPart(magnitude, format)) ? 2 + parity : 2.5;
    }
    return bits.isNegative() ? -value : value;
  }
}
