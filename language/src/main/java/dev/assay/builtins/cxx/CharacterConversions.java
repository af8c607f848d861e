package dev.assay.builtins.cxx;

import dev.assay.arith.FloatFormat;
import dev.assay.arith.WideInt;
import dev.assay.builtins.abi.Arguments;
import dev.assay.builtins.abi.Errno;
import dev.assay.builtins.abi.Guest;
import dev.assay.builtins.abi.Routine;
import dev.assay.builtins.abi.Routines;
import dev.assay.builtins.format.CharacterClass;
import dev.assay.builtins.format.Field;
import dev.assay.builtins.format.Lookahead;
import dev.assay.builtins.format.ParsedFloat;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Pointer;
import org.jspecify.annotations.Nullable;

/** {@code std::to_chars} and {@code std::from_chars} on floating-point values. */
final class CharacterConversions implements Routines {
  // The values of std::chars_format.
  private static final int SHORTER = 0;
  private static final int SCIENTIFIC = 1;
  private static final int FIXED = 2;
  private static final int GENERAL = 3;

  private static final int MAX_PRECISION = 1 << 24;

  private final Guest guest;

  CharacterConversions(Guest guest) {
    this.guest = guest;
  }

  @Override
  public @Nullable Routine find(String name) {
    String reading = "_ZSt10from_charsPKcS0_R";
    if (name.startsWith(reading)) {
      FloatFormat format =
          name.startsWith("f", reading.length())
              ? FloatFormat.FLOAT
              : name.startsWith("d", reading.length())
                  ? FloatFormat.DOUBLE
                  : guest.platform().longDouble();
      return a -> read(a.pointer(0), a.pointer(1), a.pointer(2), format, style(a));
    }
    return name.startsWith("_ZSt8to_charsPcS_") ? this::write : null;
  }

  private Object[] write(Arguments arguments) {
    FloatFormat format = arguments.format(2);
    WideInt bits = arguments.floating(2, format);
    int style = style(arguments);
    String text =
        arguments.count() > 4
            ? spell(
                bits,
                format,
                Math.min(arguments.integer(4), MAX_PRECISION),
                style == SCIENTIFIC ? 'e' : style == FIXED ? 'f' : 'g')
            : shortest(bits, format, style);
    if (text.length() > arguments.pointer(1).address() - arguments.pointer(0).address()) {
      return result(arguments.pointer(1), Errno.EOVERFLOW);
    }
    guest.write(arguments.pointer(0), text);
    return result(arguments.pointer(0).plus(text.length()), Errno.NONE);
  }

  /** With the fewest digits that read back as the same value. */
  private static String shortest(WideInt bits, FloatFormat format, int style) {
    int places = 0;
    String scientific = spell(bits, format, places, 'e');
    if (format.isNaN(bits) || format.isInfinite(bits)) {
      return scientific;
    }
    while (!ParsedFloat.parse(Lookahead.of(scientific), format).bits().equals(bits)) {
      scientific = spell(bits, format, ++places, 'e');
    }
    int exponent = Integer.parseInt(scientific.substring(scientific.indexOf('e') + 1));
    String fixed = spell(bits, format, Math.max(0, places - exponent), 'f');
    return switch (style) {
      case SCIENTIFIC -> scientific;
      case FIXED -> fixed;
      case GENERAL -> exponent >= -4 && exponent < 6 ? fixed : scientific;
      default -> fixed.length() <= scientific.length() ? fixed : scientific;
    };
  }

  /** Unlike {@code strtod}, it takes no space, plus sign or hexadecimal prefix. */
  private Object[] read(Pointer start, Pointer end, Pointer place, FloatFormat format, int style) {
    Lookahead text =
        index -> {
          int next =
              index < end.address() - start.address()
                  ? guest.memory().readByte(start, index)
                  : Lookahead.END;
          boolean refused =
              (index == 0 && (next == '+' || CharacterClass.SPACE.contains(next)))
                  || (style == FIXED ? "xXeE" : "xX").indexOf(next) >= 0;
          return refused ? Lookahead.END : next;
        };
    ParsedFloat parsed = ParsedFloat.parse(text, format);
    if (parsed.length() == 0
        || (style == SCIENTIFIC && text.text(0, parsed.length()).matches("[-.0-9]*"))) {
      return result(start, Errno.EINVAL);
    }
    if (parsed.outOfRange() && (format.isZero(parsed.bits()) || format.isInfinite(parsed.bits()))) {
      return result(start.plus(parsed.length()), Errno.ERANGE);
    }
    guest.storeFloat(place, format, parsed.bits());
    return result(start.plus(parsed.length()), Errno.NONE);
  }

  private static int style(Arguments arguments) {
    int style = arguments.count() > 3 ? arguments.integer(3) : SHORTER;
    if (style > GENERAL) {
      throw Fault.unsupported("std::chars_format::hex");
    }
    return style;
  }

  private static String spell(WideInt bits, FloatFormat format, int precision, char specifier) {
    return new Field("", 0, precision, specifier).floating(bits, format);
  }

  private static Object[] result(Pointer end, Errno error) {
    return new Object[] {end, (long) error.number()};
  }
}
