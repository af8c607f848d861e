package dev.assay.arith;

import static dev.assay.arith.ExactFloat.decode;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import java.math.BigInteger;

/**
 * IEEE 754 arithmetic in any format. This class deals with NaNs and infinities; finite operands go
 * through {@link ExactFloat} and are rounded once. A NaN result is the first NaN operand made
 * quiet, or else the preferred NaN.
 */
public final class SoftFloat {
  /** Scaling by more than this overflows or underflows every format. */
  private static final int MAX_SCALE = 1 << 16;

  private SoftFloat() {}

  @TruffleBoundary
  static WideInt add(WideInt a, WideInt b, FloatFormat format) {
    if (format.isNaN(a) || format.isNaN(b)) {
      return propagate(a, b, format);
    }
    if (format.isInfinite(a)) {
      return b.equals(format.negate(a)) ? format.nan() : a;
    }
    return format.isInfinite(b) ? b : decode(a, format).add(decode(b, format)).round(format);
  }

  @TruffleBoundary
  static WideInt subtract(WideInt a, WideInt b, FloatFormat format) {
    return add(a, format.isNaN(b) ? b : format.negate(b), format);
  }

  @TruffleBoundary
  static WideInt multiply(WideInt a, WideInt b, FloatFormat format) {
    if (format.isNaN(a) || format.isNaN(b)) {
      return propagate(a, b, format);
    }
    if (format.isInfinite(a) || format.isInfinite(b)) {
      return format.isZero(a) || format.isZero(b)
          ? format.nan()
          : format.infinity(a.isNegative() != b.isNegative());
    }
    return decode(a, format).multiply(decode(b, format)).round(format);
  }

  @TruffleBoundary
  static WideInt divide(WideInt a, WideInt b, FloatFormat format) {
    if (format.isNaN(a) || format.isNaN(b)) {
      return propagate(a, b, format);
    }
    boolean negative = a.isNegative() != b.isNegative();
    if (format.isInfinite(b)) {
      return format.isInfinite(a) ? format.nan() : format.zero(negative);
    }
    if (format.isInfinite(a) || format.isZero(b)) {
      return format.isZero(a) ? format.nan() : format.infinity(negative);
    }
    return decode(a, format).divide(decode(b, format), format.precision()).round(format);
  }

  @TruffleBoundary
  static WideInt remainder(WideInt a, WideInt b, FloatFormat format) {
    if (format.isNaN(a) || format.isNaN(b)) {
      return propagate(a, b, format);
    }
    if (format.isInfinite(a) || format.isZero(b)) {
      return format.nan();
    }
    return format.isInfinite(b) ? a : decode(a, format).remainder(decode(b, format)).round(format);
  }

  /** The operation, rounded up, down or toward zero: the nearest result, or else its neighbour. */
  @TruffleBoundary
  public static WideInt directed(
      FloatOp op, WideInt a, WideInt b, FloatFormat format, Rounding rounding) {
    WideInt nearest = op.apply(a, b, format);
    if (op == FloatOp.FREM
        || !isFinite(a, format)
        || !isFinite(b, format)
        || (op == FloatOp.FDIV && format.isZero(b))) {
      return nearest;
    }
    boolean sums = op == FloatOp.FADD || op == FloatOp.FSUB;
    if (sums && format.isZero(nearest) && rounding == Rounding.DOWNWARD) {
      return format.negate(op.apply(format.negate(a), format.negate(b), format));
    }
    ExactFloat x = decode(a, format);
    ExactFloat y = decode(op == FloatOp.FSUB ? format.negate(b) : b, format);
    ExactFloat exact =
        sums ? x.add(y) : op == FloatOp.FMUL ? x.multiply(y) : x.divide(y, format.precision());
    int order =
        format.isInfinite(nearest)
            ? (nearest.isNegative() ? 1 : -1)
            : exact.compare(decode(nearest, format));
    boolean upward =
        rounding == Rounding.UPWARD || (rounding == Rounding.TOWARD_ZERO && nearest.isNegative());
    return (upward ? order > 0 : order < 0)
        ? nextAfter(nearest, format.infinity(!upward), format)
        : nearest;
  }

  /** The integer nearest to {@code a / b}, with ties to even; zero unless that is finite. */
  @TruffleBoundary
  public static BigInteger nearestQuotient(WideInt a, WideInt b, FloatFormat format) {
    if (!isFinite(a, format) || !isFinite(b, format) || format.isZero(b)) {
      return BigInteger.ZERO;
    }
    ExactFloat x = decode(a, format);
    ExactFloat y = decode(b, format);
    return x.divide(y, Math.max(0, x.magnitude() - y.magnitude()) + 2)
        .toInteger(Rounding.NEAREST_EVEN);
  }

  /** The remainder of IEEE 754, whose quotient is rounded to nearest. */
  @TruffleBoundary
  public static WideInt nearestRemainder(WideInt a, WideInt b, FloatFormat format) {
    BigInteger quotient = nearestQuotient(a, b, format);
    if (quotient.signum() == 0) {
      return remainder(a, b, format);
    }
    ExactFloat rest =
        decode(a, format).add(decode(b, format).multiply(ExactFloat.of(quotient.negate())));
    return rest.isZero() ? format.zero(a.isNegative()) : rest.round(format);
  }

  /** The neighbour of {@code a} in the direction of {@code toward}. */
  @TruffleBoundary
  public static WideInt nextAfter(WideInt a, WideInt toward, FloatFormat format) {
    if (format.isNaN(a) || format.isNaN(toward)) {
      return propagate(a, toward, format);
    }
    int order = compare(toward, a, format);
    if (order == 0) {
      return toward;
    }
    // A nudge too small to reach the neighbour, and then a rounding that goes all the way there.
    int least = format.minExponent() - format.precision();
    ExactFloat nudged = decode(a, format).add(new ExactFloat(order < 0, BigInteger.ONE, least));
    int unit = Math.max(nudged.magnitude() - format.precision(), least) + 1;
    return nudged.quantize(unit, order < 0 ? Rounding.DOWNWARD : Rounding.UPWARD).round(format);
  }

  /** {@code a * b + c}, rounded once. */
  @TruffleBoundary
  static WideInt fusedMultiplyAdd(WideInt a, WideInt b, WideInt c, FloatFormat format) {
    if (!isFinite(a, format) || !isFinite(b, format)) {
      return add(multiply(a, b, format), c, format);
    }
    if (!isFinite(c, format)) {
      return add(format.zero(false), c, format);
    }
    return decode(a, format).multiply(decode(b, format)).add(decode(c, format)).round(format);
  }

  @TruffleBoundary
  static WideInt squareRoot(WideInt a, FloatFormat format) {
    if (format.isNaN(a)) {
      return format.quiet(a);
    }
    if (a.isNegative()) {
      return format.isZero(a) ? a : format.nan();
    }
    return format.isInfinite(a)
        ? a
        : decode(a, format).squareRoot(format.precision()).round(format);
  }

  @TruffleBoundary
  public static WideInt roundToIntegral(WideInt a, FloatFormat format, Rounding rounding) {
    return isFinite(a, format)
        ? decode(a, format).quantize(0, rounding).round(format)
        : convert(a, format, format);
  }

  /** {@code a * 2^power}, as {@code ldexp}. */
  @TruffleBoundary
  public static WideInt scale(WideInt a, long power, FloatFormat format) {
    return isFinite(a, format)
        ? decode(a, format).scale(Math.clamp(power, -MAX_SCALE, MAX_SCALE)).round(format)
        : convert(a, format, format);
  }

  /** The exponent that {@code frexp} gives: 0 for zeros, infinities and NaNs. */
  @TruffleBoundary
  public static int exponent(WideInt a, FloatFormat format) {
    return isFinite(a, format) && !format.isZero(a) ? decode(a, format).magnitude() + 1 : 0;
  }

  /** The fraction that {@code frexp} gives, at least a half and less than one in magnitude. */
  public static WideInt fraction(WideInt a, FloatFormat format) {
    return scale(a, -exponent(a, format), format);
  }

  /** What {@code modf} leaves after the integral part, with the sign of {@code a}. */
  @TruffleBoundary
  public static WideInt fractionalPart(WideInt a, FloatFormat format) {
    return format.isInfinite(a) ? format.zero(a.isNegative()) : remainder(a, format.one(), format);
  }

  /** Orders two values that are not NaN. The two zeros are equal. */
  @TruffleBoundary
  static int compare(WideInt a, WideInt b, FloatFormat format) {
    // An infinity decodes as the power of two past the largest finite value, which orders well.
    return decode(a, format).compare(decode(b, format));
  }

  @TruffleBoundary
  public static WideInt convert(WideInt a, FloatFormat from, FloatFormat to) {
    if (from.isNaN(a)) {
      int change = to.precision() - from.precision();
      WideInt payload = a.trunc(from.precision() - 1).zext(128);
      WideInt aligned = change >= 0 ? payload.shl(change) : payload.lshr(-change);
      return to.quiet(aligned.trunc(to.width()).or(to.zero(a.isNegative())));
    }
    return from.isInfinite(a) ? to.infinity(a.isNegative()) : decode(a, from).round(to);
  }

  @TruffleBoundary
  public static WideInt fromInteger(WideInt a, boolean signed, FloatFormat to) {
    return ExactFloat.of(signed ? a.signedValue() : a.unsignedValue()).round(to);
  }

  /** Whether {@code a} is finite and rounds to a value that {@code width} bits can hold. */
  @TruffleBoundary
  public static boolean fitsInteger(
      WideInt a, FloatFormat from, int width, boolean signed, Rounding rounding) {
    return isFinite(a, from) && fits(decode(a, from).toInteger(rounding), width, signed);
  }

  /** The rounded value, saturated to {@code width} bits. NaN gives zero. */
  @TruffleBoundary
  public static WideInt toInteger(
      WideInt a, FloatFormat from, int width, boolean signed, Rounding rounding) {
    if (from.isNaN(a)) {
      return WideInt.zero(width);
    }
    if (!from.isInfinite(a)) {
      BigInteger value = decode(a, from).toInteger(rounding);
      if (fits(value, width, signed)) {
        return WideInt.of(width, value);
      }
    }
    WideInt least = signed ? WideInt.signedMin(width) : WideInt.zero(width);
    return a.isNegative() ? least : least.not();
  }

  private static boolean fits(BigInteger value, int width, boolean signed) {
    return signed ? value.bitLength() < width : value.signum() >= 0 && value.bitLength() <= width;
  }

  private static boolean isFinite(WideInt a, FloatFormat format) {
    return !format.isNaN(a) && !format.isInfinite(a);
  }

  private static WideInt propagate(WideInt a, WideInt b, FloatFormat format) {
    return format.quiet(format.isNaN(a) ? a : b);
  }
}
