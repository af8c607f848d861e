package dev.assay.text;

import dev.assay.arith.FloatFormat;
import dev.assay.arith.WideInt;
import dev.assay.ir.FloatConstant;
import dev.assay.ir.FloatType;
import java.math.BigInteger;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Reads the text of a floating-point constant, which must be exact in its type. */
final class FloatLiteral {
  private static final int DOUBLE_FRACTION_BITS = 52;

  private FloatLiteral() {}

  /** Takes the current token. */
  static FloatConstant parse(Tokens tokens, FloatType type) {
    String text = tokens.spelling();
    WideInt bits =
        text.startsWith("0x")
            ? hexadecimal(tokens, text, type.format())
            : fromDouble(Double.doubleToRawLongBits(Double.parseDouble(text)), type.format());
    if (bits == null) {
      throw tokens.error("this is not exactly a value of type " + type);
    }
    tokens.advance();
    return new FloatConstant(type, bits);
  }

  private static @Nullable WideInt hexadecimal(Tokens tokens, String text, FloatFormat wanted) {
    FloatFormat format =
        switch (text.charAt(2)) {
          case 'H' -> FloatFormat.HALF;
          case 'R' -> FloatFormat.BFLOAT;
          case 'K' -> FloatFormat.X86_FP80;
          case 'L' -> FloatFormat.FP128;
          case 'M' -> FloatFormat.PPC_FP128;
          default -> FloatFormat.DOUBLE;
        };
    String digits = text.substring(format == FloatFormat.DOUBLE ? 2 : 3);
    if (digits.isEmpty()
        || !digits.chars().allMatch(HexFormat::isHexDigit)
        || new BigInteger(digits, 16).bitLength() > format.width()
        || (format.width() > 64 && digits.length() > format.width() / 4)) {
      throw tokens.expected("at most " + format.width() / 4 + " hexadecimal digits");
    }
    if (format == FloatFormat.DOUBLE) {
      return fromDouble(word(digits), wanted);
    }
    if (format != wanted) {
      return null;
    }
    if (format == FloatFormat.X86_FP80) {
      int split = Math.min(4, digits.length());
      return WideInt.ofWords(80, word(digits.substring(split)), word(digits.substring(0, split)));
    }
    // The 128-bit formats give their low word first.
    int split = digits.length() >= 16 ? 16 : 0;
    return format.width() == 128
        ? WideInt.ofWords(128, word(digits.substring(0, split)), word(digits.substring(split)))
        : WideInt.ofUnsigned(16, word(digits));
  }

  private static long word(String digits) {
    return digits.isEmpty() ? 0 : Long.parseUnsignedLong(digits, 16);
  }

  private static @Nullable WideInt fromDouble(long bits, FloatFormat format) {
    if (format.width() >= 64) {
      return format == FloatFormat.DOUBLE ? WideInt.ofUnsigned(64, bits) : null;
    }
    double value = Double.longBitsToDouble(bits);
    if (Double.isNaN(value)) {
      int dropped = DOUBLE_FRACTION_BITS - format.fractionBits();
      long payload = bits & ((1L << DOUBLE_FRACTION_BITS) - 1);
      return Long.numberOfTrailingZeros(payload) < dropped
          ? null
          : format.infinity(bits < 0).or(WideInt.ofUnsigned(format.width(), payload >>> dropped));
    }
    WideInt narrow = format.wideFromDouble(value);
    return format.toDouble(narrow) == value ? narrow : null;
  }
}
