package dev.assay.builtins.libc;

import static dev.assay.builtins.abi.Routine.returningFirst;

import dev.assay.builtins.abi.Errno;
import dev.assay.builtins.abi.Guest;
import dev.assay.builtins.abi.Routine;
import dev.assay.builtins.abi.Routines;
import dev.assay.runtime.Pointer;
import org.jspecify.annotations.Nullable;

/** {@code wchar.h}. In the C locale, only ASCII has a multibyte form. */
public final class WideRoutines implements Routines {
  private static final int UNIT = 4;
  private static final int MAX_ASCII = 0x7f;

  private final Guest guest;

  public WideRoutines(Guest guest) {
    this.guest = guest;
  }

  @Override
  public @Nullable Routine find(String name) {
    return switch (name) {
      case "wmemcpy", "wmemmove" ->
          returningFirst(
              a ->
                  guest
                      .memory()
                      .copy(
                          a.pointer(0),
                          a.pointer(1),
                          Guest.product(a.unsigned(2), UNIT),
                          name.equals("wmemmove")));
      case "wmemset" -> returningFirst(a -> fill(a.pointer(0), a.integer(1), a.unsigned(2)));
      case "wmemchr" -> a -> search(a.pointer(0), a.integer(1), a.unsigned(2));
      case "wmemcmp" -> a -> compare(a.pointer(0), a.pointer(1), a.unsigned(2), false);
      case "wcscmp" -> a -> compare(a.pointer(0), a.pointer(1), -1, true);
      case "wcsncmp" -> a -> compare(a.pointer(0), a.pointer(1), a.unsigned(2), true);
      case "wcslen" -> a -> length(a.pointer(0));
      case "wcscpy" -> returningFirst(a -> copy(a.pointer(0), a.pointer(1)));
      case "wcscat" -> returningFirst(a -> copy(search(a.pointer(0), 0, -1), a.pointer(1)));
      case "wcschr" -> a -> search(a.pointer(0), a.integer(1), length(a.pointer(0)) + 1);
      case "wcsrchr" -> a -> searchBackward(a.pointer(0), a.integer(1));
      case "mbstowcs" -> a -> convert(a.pointer(0), UNIT, a.pointer(1), 1, a.unsigned(2));
      case "wcstombs" -> a -> convert(a.pointer(0), 1, a.pointer(1), UNIT, a.unsigned(2));
      case "mbtowc", "mbrtowc" ->
          a ->
              a.pointer(1).isNull()
                  ? 0
                  : convert(
                      a.pointer(0).isNull() ? guest.object("of mbtowc", UNIT) : a.pointer(0),
                      UNIT,
                      a.pointer(1),
                      1,
                      1);
      case "btowc", "wctob" -> a -> a.unsigned(0) <= MAX_ASCII ? a.integer(0) : -1;
      default -> null;
    };
  }

  private long convert(Pointer to, int toSize, Pointer from, int fromSize, long limit) {
    long count = 0;
    for (; to.isNull() || count != limit; count++) {
      long next = guest.load(from.plus(count * fromSize), 8 * fromSize);
      if (next > MAX_ASCII) {
        return guest.fail(Errno.EILSEQ);
      }
      if (!to.isNull()) {
        guest.store(to.plus(count * toSize), 8 * toSize, next);
      }
      if (next == 0) {
        break;
      }
    }
    return count;
  }

  private void copy(Pointer to, Pointer from) {
    guest.memory().copy(to, from, UNIT * (length(from) + 1), false);
  }

  private void fill(Pointer start, int value, long count) {
    for (long i = 0; i != count; i++) {
      guest.storeInt(start.plus(UNIT * i), value);
    }
  }

  private Pointer search(Pointer start, int wanted, long count) {
    for (long i = 0; i != count; i++) {
      if (guest.loadInt(start.plus(UNIT * i)) == wanted) {
        return start.plus(UNIT * i);
      }
    }
    return Pointer.NULL;
  }

  private Pointer searchBackward(Pointer start, int wanted) {
    for (long i = length(start); i >= 0; i--) {
      if (guest.loadInt(start.plus(UNIT * i)) == wanted) {
        return start.plus(UNIT * i);
      }
    }
    return Pointer.NULL;
  }

  private long length(Pointer start) {
    return (search(start, 0, -1).offset() - start.offset()) / UNIT;
  }

  private int compare(Pointer left, Pointer right, long count, boolean terminated) {
    for (long i = 0; i != count; i++) {
      int x = guest.loadInt(left.plus(UNIT * i));
      int order = Integer.compare(x, guest.loadInt(right.plus(UNIT * i)));
      if (order != 0 || (terminated && x == 0)) {
        return order;
      }
    }
    return 0;
  }
}
