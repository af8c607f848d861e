package dev.assay.arith;

import java.math.BigInteger;

/**
 * A finite binary number, {@code significand * 2^exponent} with a sign. Operations on it are exact,
 * so that a result is rounded only once, by {@link #round}.
 */
public record ExactFloat(boolean negative, BigInteger significand, int exponent) {
  /** The value of {@code bits}, which must be neither infinite nor NaN. */
  public static ExactFloat decode(WideInt bits, FloatFormat format) {
    int field = format.exponentField(bits);
    BigInteger fraction = bits.trunc(format.fractionBits()).unsignedValue();
    int top = format.precision() - 1;
    return new ExactFloat(
        bits.isNegative(),
        field == 0 ? fraction : fraction.setBit(top),
        Math.max(field, 1) - format.maxExponent() - top);
  }

  public static ExactFloat of(BigInteger value) {
    return new ExactFloat(value.signum() < 0, value.abs(), 0);
  }

  public boolean isZero() {
    return significand.signum() == 0;
  }

  /** The exponent of the leading bit. */
  public int magnitude() {
    return exponent + significand.bitLength() - 1;
  }

  public ExactFloat scale(int power) {
    return new ExactFloat(negative, significand, exponent + power);
  }

  ExactFloat add(ExactFloat other) {
    int common = Math.min(exponent, other.exponent);
    BigInteger sum = inUnitsOf(common).add(other.inUnitsOf(common));
    boolean sign = sum.signum() == 0 ? negative && other.negative : sum.signum() < 0;
    return new ExactFloat(sign, sum.abs(), common);
  }

  ExactFloat multiply(ExactFloat other) {
    return new ExactFloat(
        negative != other.negative,
        significand.multiply(other.significand),
        exponent + other.exponent);
  }

  /** A stand-in for the quotient, which rounds as it does to {@code precision} bits or fewer. */
  public ExactFloat divide(ExactFloat divisor, int precision) {
    int shift =
        Math.max(0, precision + 2 + divisor.significand.bitLength() - significand.bitLength());
    BigInteger[] result = significand.shiftLeft(shift).divideAndRemainder(divisor.significand);
    return inexact(negative != divisor.negative, result, exponent - divisor.exponent - shift);
  }

  /** A stand-in for the square root, which rounds as it does to {@code precision} bits or fewer. */
  ExactFloat squareRoot(int precision) {
    int shift = 2 * (precision + 2) + (exponent & 1);
    return inexact(
        negative, significand.shiftLeft(shift).sqrtAndRemainder(), (exponent - shift) / 2);
  }

  /** The remainder of a division that rounds toward zero, as C's {@code fmod}. */
  ExactFloat remainder(ExactFloat divisor) {
    int common = Math.min(exponent, divisor.exponent);
    return new ExactFloat(
        negative, inUnitsOf(common).remainder(divisor.inUnitsOf(common)).abs(), common);
  }

  int compare(ExactFloat other) {
    int common = Math.min(exponent, other.exponent);
    return inUnitsOf(common).compareTo(other.inUnitsOf(common));
  }

  /** The value rounded to a multiple of {@code 2^unit}, with that as its exponent. */
  public ExactFloat quantize(int unit, Rounding rounding) {
    int dropped = unit - exponent;
    BigInteger kept = significand.shiftRight(dropped);
    int lowest = significand.getLowestSetBit();
    if (lowest >= 0 && lowest < dropped) {
      boolean half = significand.testBit(dropped - 1);
      if (rounding.goesAwayFromZero(negative, kept.testBit(0), half, lowest < dropped - 1)) {
        kept = kept.add(BigInteger.ONE);
      }
    }
    return new ExactFloat(negative, kept, unit);
  }

  public BigInteger toInteger(Rounding rounding) {
    return quantize(0, rounding).inUnitsOf(0);
  }

  /** The nearest value of {@code format}, with ties to even. */
  public WideInt round(FloatFormat format) {
    if (isZero()) {
      return format.zero(negative);
    }
    int top = format.precision() - 1;
    int unit = Math.max(magnitude(), format.minExponent()) - top;
    ExactFloat rounded = quantize(unit, Rounding.NEAREST_EVEN);
    if (rounded.magnitude() > format.maxExponent()) {
      return format.infinity(negative);
    }
    int length = rounded.significand.bitLength();
    // Rounding up can carry into one more bit, and then all the others are zero.
    BigInteger digits = rounded.significand.shiftRight(Math.max(0, length - format.precision()));
    int field = length <= top ? 0 : rounded.magnitude() + format.maxExponent();
    return WideInt.of(format.width(), field)
        .shl(format.fractionBits())
        .insert(0, WideInt.of(format.fractionBits(), digits))
        .or(format.zero(negative));
  }

  private BigInteger inUnitsOf(int unit) {
    BigInteger scaled = significand.shiftLeft(exponent - unit);
    return negative ? scaled.negate() : scaled;
  }

  /** Appends a bit that says whether anything was left over, which is all that rounding needs. */
  private static ExactFloat inexact(boolean negative, BigInteger[] withRemainder, int exponent) {
    BigInteger digits = withRemainder[0].shiftLeft(1);
    return new ExactFloat(
        negative, withRemainder[1].signum() == 0 ? digits : digits.setBit(0), exponent - 1);
  }
}
