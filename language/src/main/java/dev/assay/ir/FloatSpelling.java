package dev.assay.ir;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.HexFormat;
import java.util.Locale;

/** Spells floating-point constants: in decimal when six digits are exact, otherwise as bits. */
final class FloatSpelling {
  private static final MathContext SIX_DIGITS = new MathContext(6, RoundingMode.HALF_UP);

  private FloatSpelling() {}

  static String of(FloatConstant constant) {
    long low = constant.bits().low();
    return switch (constant.format()) {
      case HALF -> "0xH" + hex(low, 4);
      case BFLOAT -> "0xR" + hex(low, 4);
      case FLOAT -> ofDouble(widen((int) low));
      case DOUBLE -> ofDouble(low);
      case X86_FP80 -> "0xK" + hex(constant.bits().high(), 4) + hex(low, 16);
      case FP128 -> "0xL" + hex(low, 16) + hex(constant.bits().high(), 16);
      case PPC_FP128 -> "0xM" + hex(low, 16) + hex(constant.bits().high(), 16);
    };
  }

  /** A conversion by the processor would quiet a signalling NaN. */
  private static long widen(int bits) {
    float value = Float.intBitsToFloat(bits);
    return Float.isNaN(value)
        ? ((long) (bits >>> 31) << 63) | (0x7ffL << 52) | ((bits & 0x7fffffL) << 29)
        : Double.doubleToRawLongBits(value);
  }

  private static String ofDouble(long bits) {
    double magnitude = Math.abs(Double.longBitsToDouble(bits));
    if (Double.isFinite(magnitude)) {
      BigDecimal rounded = new BigDecimal(magnitude).round(SIX_DIGITS);
      if (rounded.doubleValue() == magnitude) {
        String digits = rounded.unscaledValue() + "000000";
        int exponent = rounded.precision() - rounded.scale() - 1;
        return (bits < 0 ? "-" : "")
            + digits.charAt(0)
            + "."
            + digits.substring(1, 7)
            + (exponent < 0 ? "e-" : "e+")
            + (Math.abs(exponent) < 10 ? "0" : "")
            + Math.abs(exponent);
      }
    }
    return "0x" + Long.toHexString(bits).toUpperCase(Locale.ROOT);
  }

  private static String hex(long bits, int digits) {
    return HexFormat.of().withUpperCase().toHexDigits(bits, digits);
  }
}
