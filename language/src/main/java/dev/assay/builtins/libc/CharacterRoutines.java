package dev.assay.builtins.libc;

import dev.assay.builtins.abi.Arguments;
import dev.assay.builtins.abi.Guest;
import dev.assay.builtins.abi.Routine;
import dev.assay.builtins.abi.Routines;
import dev.assay.builtins.format.CharacterClass;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Violation;
import java.util.List;
import java.util.Locale;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** {@code ctype.h} and {@code locale.h}. The only locale is C. */
public final class CharacterRoutines implements Routines {
  /** glibc's tables start here, so that a negative {@code char} is a valid index. */
  private static final int FIRST = -128;

  private static final int ENTRIES = 256 - FIRST;

  private final Guest guest;

  public CharacterRoutines(Guest guest) {
    this.guest = guest;
  }

  @Override
  public @Nullable Routine find(String name) {
    return switch (name) {
      case "tolower" -> a -> CharacterClass.toLower(character(a));
      case "toupper" -> a -> CharacterClass.toUpper(character(a));
      case "isascii" -> a -> (a.integer(0) & ~0x7f) == 0;
      case "toascii" -> a -> a.integer(0) & 0x7f;
      case "__ctype_b_loc" -> _ -> classTable();
      case "towlower" -> a -> CharacterClass.toLower(a.integer(0));
      case "towupper" -> a -> CharacterClass.toUpper(a.integer(0));
      case "__ctype_tolower_loc" ->
          _ -> table("__ctype_tolower_loc", 32, c -> CharacterClass.toLower(c < -1 ? c & 0xff : c));
      case "__ctype_toupper_loc" ->
          _ -> table("__ctype_toupper_loc", 32, c -> CharacterClass.toUpper(c < -1 ? c & 0xff : c));
      case "__ctype_get_mb_cur_max" -> _ -> 1;
      case "setlocale" -> a -> selectLocale(a.pointer(1));
      case "localeconv" -> _ -> conventions();
      default -> name.startsWith("is") ? classTest(name.substring(2)) : null;
    };
  }

  /** The address of a pointer to the classes of each character. */
  public Pointer classTable() {
    return table("__ctype_b_loc", 16, this::classBits);
  }

  private @Nullable Routine classTest(String name) {
    for (CharacterClass kind : CharacterClass.values()) {
      String lower = kind.name().toLowerCase(Locale.ROOT);
      if (lower.equals(name)) {
        int bit = bit(kind);
        return a -> kind.contains(character(a)) ? bit : 0;
      }
      if (name.startsWith("w") && lower.equals(name.substring(1))) {
        return a -> kind.contains(a.integer(0));
      }
    }
    return null;
  }

  private static int character(Arguments arguments) {
    int c = arguments.integer(0);
    if (c < FIRST || c > 255) {
      throw Fault.undefined(
          Violation.LIBRARY, arguments.call().name() + " of " + c + ", which is not a character");
    }
    return c;
  }

  private int classBits(int c) {
    int bits = 0;
    for (CharacterClass kind : CharacterClass.values()) {
      bits |= kind.contains(c) ? bit(kind) : 0;
    }
    return bits;
  }

  /** The headers number the bits so that the table's bytes are the same in both byte orders. */
  private int bit(CharacterClass kind) {
    int position = List.of(CharacterClass.values()).indexOf(kind);
    return 1 << (guest.machine().layout().isBigEndian() ? position : position ^ 8);
  }

  private Pointer table(String name, int bits, IntUnaryOperator entry) {
    return guest.object(
        name,
        guest.platform().wordBytes(),
        location -> {
          Pointer zero =
              guest.object("behind " + name, ENTRIES * bits / 8).plus((long) -FIRST * bits / 8);
          for (int c = FIRST; c < 256; c++) {
            guest.store(zero.plus((long) c * bits / 8), bits, entry.applyAsInt(c));
          }
          zero.object().makeConstant();
          guest.storePointer(location, zero);
        });
  }

  private Pointer selectLocale(Pointer name) {
    return name.isNull() || List.of("", "C", "POSIX").contains(guest.string(name))
        ? guest.literal("C")
        : Pointer.NULL;
  }

  /**
   * A {@code struct lconv}: ten strings, of which only the decimal point is set, then 14 unset
   * bytes.
   */
  private Pointer conventions() {
    return guest.object(
        "of localeconv",
        10 * guest.platform().wordBytes() + 16,
        conventions -> {
          for (int i = 0; i < 10; i++) {
            guest.storePointer(guest.word(conventions, i), guest.literal(i == 0 ? "." : ""));
          }
          guest.memory().fill(guest.word(conventions, 10), 127L, 14);
        });
  }
}
