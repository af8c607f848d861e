package dev.assay.builtins.format;

import dev.assay.arith.ExactFloat;
import dev.assay.arith.FloatFormat;
import dev.assay.arith.WideInt;
import java.util.Locale;

/**
 * How {@code printf} lays out one value.
 *
 * @param flags any of the characters {@code -+ #0}
 * @param precision negative when none was given
 */
public record Field(String flags, int width, int precision, char specifier) {
  /** A signed value must be sign-extended, and an unsigned one zero-extended. */
  public String integer(long value) {
    boolean signed = specifier == 'd' || specifier == 'i';
    boolean negative = signed && value < 0;
    int radix =
        switch (specifier) {
          case 'x', 'X', 'p' -> 16;
          case 'o' -> 8;
          case 'b', 'B' -> 2;
          default -> 10;
        };
    String digits =
        value == 0 && precision == 0 ? "" : Long.toUnsignedString(negative ? -value : value, radix);
    if (precision > digits.length()) {
      digits = "0".repeat(precision - digits.length()) + digits;
    }
    String prefix = signed || specifier == 'p' ? sign(negative) : "";
    if (has('#') && radix == 8 && !digits.startsWith("0")) {
      digits = "0" + digits;
    } else if ((has('#') || specifier == 'p') && value != 0 && (radix == 16 || radix == 2)) {
      prefix += radix == 16 ? "0x" : "0b";
    }
    return cased(pad(prefix, digits, has('0') && precision < 0));
  }

  public String floating(WideInt bits, FloatFormat format) {
    String sign = sign(bits.isNegative());
    if (format.isNaN(bits) || format.isInfinite(bits)) {
      return cased(pad(sign, format.isNaN(bits) ? "nan" : "inf", false));
    }
    FloatDigits digits = new FloatDigits(ExactFloat.decode(format.abs(bits), format), has('#'));
    int places = precision < 0 ? 6 : precision;
    return cased(
        switch (specifier) {
          case 'f', 'F' -> pad(sign, digits.fixed(places), has('0'));
          case 'e', 'E' -> pad(sign, digits.scientific(places), has('0'));
          case 'a', 'A' -> pad(sign + "0x", digits.hexadecimal(precision, format), has('0'));
          default -> pad(sign, digits.general(places), has('0'));
        });
  }

  public String text(String text) {
    return pad("", text, false);
  }

  private boolean has(char flag) {
    return flags.indexOf(flag) >= 0;
  }

  private String sign(boolean negative) {
    return negative ? "-" : has('+') ? "+" : has(' ') ? " " : "";
  }

  private String cased(String text) {
    return CharacterClass.UPPER.contains(specifier) ? text.toUpperCase(Locale.ROOT) : text;
  }

  private String pad(String prefix, String body, boolean withZeros) {
    int missing = width - prefix.length() - body.length();
    if (missing <= 0) {
      return prefix.isEmpty() ? body : prefix.concat(body);
    }
    if (has('-')) {
      return prefix + body + " ".repeat(missing);
    }
    return withZeros ? prefix + "0".repeat(missing) + body : " ".repeat(missing) + prefix + body;
  }
}
