package dev.assay.builtins.format;

import dev.assay.arith.ExactFloat;
import dev.assay.arith.FloatClass;
import dev.assay.arith.FloatFormat;
import dev.assay.arith.NarrowInt;
import dev.assay.arith.WideInt;
import java.math.BigInteger;

/**
 * A floating-point number as {@code strtod} reads it, correctly rounded.
 *
 * @param length the bytes that it took up, white space included; zero if there was no number
 * @param outOfRange whether it overflowed, or lost digits by underflow
 */
public record ParsedFloat(int length, WideInt bits, boolean outOfRange) {
  /** A power of two, and so of ten, that takes 1 out of the range of every format. */
  private static final int MAX_POWER = 17_000;

  public static ParsedFloat parse(Lookahead input, FloatFormat format) {
    int index = input.skipSpace(0);
    boolean negative = input.at(index) == '-';
    if (negative || input.at(index) == '+') {
      index++;
    }
    if (input.hasWord(index, "inf")) {
      int length = input.hasWord(index, "infinity") ? 8 : 3;
      return new ParsedFloat(index + length, format.infinity(negative), false);
    }
    if (input.hasWord(index, "nan")) {
      int end = skipPayload(input, index + 3);
      String payload = end > index + 3 ? input.text(index + 4, end - 1) : "";
      return new ParsedFloat(end, nan(payload, format).or(format.zero(negative)), false);
    }
    boolean hex = input.hasWord(index, "0x") && startsNumber(input, index + 2, 16);
    if (!hex && !startsNumber(input, index, 10)) {
      return new ParsedFloat(0, format.zero(false), false);
    }
    return number(input, hex ? index + 2 : index, hex ? 16 : 10, negative, format);
  }

  /** A quiet NaN, whose low bits are the text's if that is a number. */
  public static WideInt nan(String payload, FloatFormat format) {
    ParsedInteger number = ParsedInteger.parse(Lookahead.of(payload), 0, false);
    long bits = number.length() == payload.length() ? number.value(Long.SIZE, false) : 0;
    return format
        .nan()
        .or(
            WideInt.of(
                format.width(),
                NarrowInt.truncate(bits, Math.min(Long.SIZE, format.precision() - 2))));
  }

  private static ParsedFloat number(
      Lookahead input, int start, int radix, boolean negative, FloatFormat format) {
    int end = skipDigits(input, start, radix);
    String digits = input.text(start, end);
    long power = 0;
    if (input.at(end) == '.') {
      int point = end + 1;
      end = skipDigits(input, point, radix);
      digits += input.text(point, end);
      power = (point - end) * (radix == 16 ? 4L : 1L);
    }
    if (input.hasWord(end, radix == 16 ? "p" : "e")
        && !CharacterClass.SPACE.contains(input.at(end + 1))) {
      ParsedInteger exponent =
          ParsedInteger.parse(input.window(end + 1, Integer.MAX_VALUE), 10, false);
      if (exponent.length() > 0) {
        end += 1 + exponent.length();
        power += (int) exponent.value(32, true);
      }
    }
    BigInteger significand = new BigInteger(digits, radix);
    int bounded = Math.clamp(power, -MAX_POWER - significand.bitLength(), MAX_POWER);
    ExactFloat value = new ExactFloat(negative, significand, 0);
    if (radix == 16) {
      value = value.scale(bounded);
    } else if (bounded >= 0) {
      value = new ExactFloat(negative, significand.multiply(BigInteger.TEN.pow(bounded)), 0);
    } else {
      value = value.divide(ExactFloat.of(BigInteger.TEN.pow(-bounded)), format.precision());
    }
    WideInt bits = value.round(format);
    return new ParsedFloat(end, bits, format.isInfinite(bits) || underflows(value, bits, format));
  }

  private static boolean underflows(ExactFloat value, WideInt bits, FloatFormat format) {
    boolean tiny = (FloatClass.of(bits, format) & (FloatClass.SUBNORMAL | FloatClass.ZERO)) != 0;
    int lowestBit = value.exponent() + value.significand().getLowestSetBit();
    return tiny && !value.isZero() && lowestBit <= format.minExponent() - format.precision();
  }

  private static boolean startsNumber(Lookahead input, int index, int radix) {
    return CharacterClass.digitValue(input.at(input.at(index) == '.' ? index + 1 : index)) < radix;
  }

  private static int skipDigits(Lookahead input, int start, int radix) {
    int index = start;
    while (CharacterClass.digitValue(input.at(index)) < radix) {
      index++;
    }
    return index;
  }

  private static int skipPayload(Lookahead input, int start) {
    if (input.at(start) != '(') {
      return start;
    }
    int index = start + 1;
    while (CharacterClass.ALNUM.contains(input.at(index)) || input.at(index) == '_') {
      index++;
    }
    return input.at(index) == ')' ? index + 1 : start;
  }
}
