package dev.assay.builtins.format;

import dev.assay.arith.NarrowInt;

/**
 * An integer as {@code strtol} reads it.
 *
 * @param length the bytes that it took up, white space included; zero if there was no number
 * @param magnitude unsigned, and meaningless if it is {@code huge}, that is over 64 bits
 */
public record ParsedInteger(int length, boolean negative, long magnitude, boolean huge) {
  /** Base 0 takes the base from the prefix. C23 added {@code 0b} to the prefixes. */
  public static ParsedInteger parse(Lookahead input, int base, boolean binaryPrefix) {
    int index = input.skipSpace(0);
    boolean negative = input.at(index) == '-';
    if (negative || input.at(index) == '+') {
      index++;
    }
    int radix = base;
    if (hasPrefix(input, index, 'x', 16, base)
        || (binaryPrefix && hasPrefix(input, index, 'b', 2, base))) {
      radix = CharacterClass.toLower(input.at(index + 1)) == 'x' ? 16 : 2;
      index += 2;
    } else if (base == 0) {
      radix = input.at(index) == '0' ? 8 : 10;
    }
    int start = index;
    long magnitude = 0;
    boolean huge = false;
    for (; CharacterClass.digitValue(input.at(index)) < radix; index++) {
      long scaled = magnitude * radix;
      long next = scaled + CharacterClass.digitValue(input.at(index));
      huge |=
          Math.unsignedMultiplyHigh(magnitude, radix) != 0
              || Long.compareUnsigned(next, scaled) < 0;
      magnitude = next;
    }
    return new ParsedInteger(index == start ? 0 : index, negative, magnitude, huge);
  }

  public boolean overflows(int width, boolean signed) {
    return huge || Long.compareUnsigned(magnitude, limit(width, signed)) > 0;
  }

  /** The value, or on overflow the nearest limit of the type. */
  public long value(int width, boolean signed) {
    if (overflows(width, signed)) {
      return limit(width, signed);
    }
    return NarrowInt.truncate(negative ? -magnitude : magnitude, width);
  }

  private long limit(int width, boolean signed) {
    return signed ? NarrowInt.signedMax(width) + (negative ? 1 : 0) : NarrowInt.mask(width);
  }

  private static boolean hasPrefix(Lookahead input, int index, char letter, int radix, int base) {
    return (base == 0 || base == radix)
        && input.at(index) == '0'
        && CharacterClass.toLower(input.at(index + 1)) == letter
        && CharacterClass.digitValue(input.at(index + 2)) < radix;
  }
}
