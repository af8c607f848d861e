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
      case "wcsnlen" -> a -> length(a.pointer(0), a.unsigned(1));
      case "wcsncpy" -> returningFirst(a -> copyPadded(a.pointer(0), a.pointer(1), a.unsigned(2)));
      case "wcsncat" ->
          returningFirst(a -> append(search(a.pointer(0), 0, -1), a.pointer(1), a.unsigned(2)));
      case "wcsdup" -> a -> duplicate(a.pointer(0));
      case "wcsstr" -> a -> substring(a.pointer(0), a.pointer(1));
      case "wcscpy" -> returningFirst(a -> copy(a.pointer(0), a.pointer(1)));
      case "wcscat" -> returningFirst(a -> copy(search(a.pointer(0), 0, -1), a.pointer(1)));
      case "wcschr" -> a -> search(a.pointer(0), a.integer(1), length(a.pointer(0)) + 1);
      case "wcsrchr" -> a -> searchBackward(a.pointer(0), a.integer(1));
      case "mbstowcs" -> a -> convert(a.pointer(0), UNIT, a.pointer(1), 1, a.unsigned(2));
      case "wcstombs" -> a -> convert(a.pointer(0), 1, a.pointer(1), UNIT, a.unsigned(2));
      case "mbtowc", "mbrtowc" -> a -> decodeOne(a.pointer(0), a.pointer(1));
      case "mblen", "mbrlen" -> a -> decodeOne(Pointer.NULL, a.pointer(0));
      case "wctomb", "wcrtomb" ->
          a ->
              a.pointer(0).isNull()
                  ? (name.equals("wctomb") ? 0 : 1)
                  : encodeOne(a.pointer(0), a.unsigned(1));
      case "mbsinit" -> _ -> 1;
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

  private long decodeOne(Pointer wide, Pointer narrow) {
    return narrow.isNull()
        ? 0
        : convert(wide.isNull() ? Guest.scratch(UNIT, "of mbtowc") : wide, UNIT, narrow, 1, 1);
  }

  private int encodeOne(Pointer narrow, long wide) {
    if (wide > MAX_ASCII) {
      return guest.fail(Errno.EILSEQ);
    }
    guest.store(narrow, 8, wide);
    return 1;
  }

  private void copyPadded(Pointer to, Pointer from, long size) {
    long length = length(from, size);
    guest.memory().copy(to, from, UNIT * length, false);
    fill(to.plus(UNIT * length), 0, size - length);
  }

  private void append(Pointer end, Pointer from, long limit) {
    long length = length(from, limit);
    guest.memory().copy(end, from, UNIT * length, false);
    guest.storeInt(end.plus(UNIT * length), 0);
  }

  private Pointer duplicate(Pointer text) {
    Pointer block = guest.allocate(UNIT * (length(text) + 1));
    if (!block.isNull()) {
      copy(block, text);
    }
    return block;
  }

  private Pointer substring(Pointer text, Pointer wanted) {
    long length = length(wanted);
    for (Pointer place = text; ; place = place.plus(UNIT)) {
      if (compare(place, wanted, length, true) == 0) {
        return place;
      }
      if (guest.loadInt(place) == 0) {
        return Pointer.NULL;
      }
    }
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
    return length(start, -1);
  }

  private long length(Pointer start, long limit) {
    Pointer end = search(start, 0, limit);
    return end.isNull() ? limit : (end.offset() - start.offset()) / UNIT;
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
