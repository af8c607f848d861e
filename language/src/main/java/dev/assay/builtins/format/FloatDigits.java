package dev.assay.builtins.format;

import dev.assay.arith.ExactFloat;
import dev.assay.arith.FloatFormat;
import dev.assay.arith.Rounding;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;

/**
 * The magnitude of a finite number in the notations of {@code printf}, rounded from its exact
 * value.
 *
 * @param keepPoint the {@code #} flag: write the point, and in {@code %g} the zeros, regardless
 */
record FloatDigits(ExactFloat value, boolean keepPoint) {
  String fixed(int precision) {
    String text = decimal().setScale(precision, RoundingMode.HALF_EVEN).toPlainString();
    return precision == 0 && keepPoint ? text + "." : text;
  }

  String scientific(int precision) {
    BigDecimal rounded = significant(precision + 1);
    String digits = rounded.unscaledValue().toString();
    int exponent = exponentOf(rounded);
    return withPoint(digits + "0".repeat(precision + 1 - digits.length()), 1)
        + (exponent < 0 ? "e-" : "e+")
        + (Math.abs(exponent) < 10 ? "0" : "")
        + Math.abs(exponent);
  }

  String general(int precision) {
    int digits = Math.max(precision, 1);
    BigDecimal rounded = significant(digits);
    int exponent = exponentOf(rounded);
    int shown = keepPoint ? digits : rounded.stripTrailingZeros().precision();
    return exponent < -4 || exponent >= digits
        ? scientific(shown - 1)
        : fixed(Math.max(0, shown - 1 - exponent));
  }

  /** Without the {@code 0x}. A negative precision asks for as many digits as the value has. */
  String hexadecimal(int precision, FloatFormat format) {
    // The leading digit holds what whole digits leave over: one bit, or four for x86_fp80.
    int available = (format.precision() - 1) / 4;
    int exponent = value.isZero() ? 0 : value.exponent() + 4 * available;
    int needed =
        value.isZero() ? 0 : Math.max(0, available - value.significand().getLowestSetBit() / 4);
    int shown = precision < 0 ? needed : precision;
    String digits =
        value.quantize(exponent - 4 * shown, Rounding.NEAREST_EVEN).significand().toString(16);
    if (digits.length() > shown + 1) {
      digits = digits.substring(0, shown + 1);
      exponent += 4;
    }
    return withPoint("0".repeat(shown + 1 - digits.length()) + digits, 1)
        + (exponent < 0 ? "p" : "p+")
        + exponent;
  }

  private String withPoint(String digits, int position) {
    return digits.length() == position && !keepPoint
        ? digits
        : digits.substring(0, position) + "." + digits.substring(position);
  }

  private BigDecimal significant(int digits) {
    return decimal().round(new MathContext(digits, RoundingMode.HALF_EVEN));
  }

  private static int exponentOf(BigDecimal number) {
    return number.signum() == 0 ? 0 : number.precision() - number.scale() - 1;
  }

  private BigDecimal decimal() {
    if (value.isZero()) {
      return BigDecimal.ZERO;
    }
    int zeros = value.significand().getLowestSetBit();
    BigInteger odd = value.significand().shiftRight(zeros);
    int exponent = value.exponent() + zeros;
    return exponent >= 0
        ? new BigDecimal(odd.shiftLeft(exponent))
        : new BigDecimal(odd.multiply(BigInteger.valueOf(5).pow(-exponent)), -exponent);
  }
}
