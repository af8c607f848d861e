package dev.assay.builtins.libc;

import static dev.assay.builtins.abi.Routine.returningFirst;

import dev.assay.builtins.abi.Errno;
import dev.assay.builtins.abi.Guest;
import dev.assay.builtins.abi.Routine;
import dev.assay.builtins.abi.Routines;
import dev.assay.builtins.format.CharacterClass;
import dev.assay.runtime.Memory;
import dev.assay.runtime.Pointer;
import org.jspecify.annotations.Nullable;

/** The functions on strings that end in a zero byte. Each reads no further than it has to. */
public final class StringRoutines implements Routines {
  private final Guest guest;
  private final Memory memory;

  public StringRoutines(Guest guest) {
    this.guest = guest;
    this.memory = guest.memory();
  }

  @Override
  public @Nullable Routine find(String name) {
    return switch (name) {
      case "strlen" -> a -> length(a.pointer(0), -1);
      case "strnlen" -> a -> length(a.pointer(0), a.unsigned(1));
      case "strcpy" -> returningFirst(a -> copy(a.pointer(0), a.pointer(1)));
      case "stpcpy" -> a -> copy(a.pointer(0), a.pointer(1));
      case "strncpy" -> returningFirst(a -> copyPadded(a.pointer(0), a.pointer(1), a.unsigned(2)));
      case "stpncpy" -> a -> copyPadded(a.pointer(0), a.pointer(1), a.unsigned(2));
      case "strlcpy" -> a -> copyTruncated(a.pointer(0), a.pointer(1), a.unsigned(2));
      case "strxfrm" -> a -> copyTruncated(a.pointer(0), a.pointer(1), a.unsigned(2));
      case "strlcat" -> a -> appendTruncated(a.pointer(0), a.pointer(1), a.unsigned(2));
      case "strcat" -> returningFirst(a -> copy(end(a.pointer(0)), a.pointer(1)));
      case "strncat" ->
          returningFirst(
              a -> guest.writeString(end(a.pointer(0)), guest.string(a.pointer(1), a.unsigned(2))));
      case "strdup", "__strdup" -> a -> guest.duplicate(guest.string(a.pointer(0)));
      case "strndup" -> a -> guest.duplicate(guest.string(a.pointer(0), a.unsigned(1)));
      case "strcmp", "strcoll" -> a -> compare(a.pointer(0), a.pointer(1), -1, false);
      case "strncmp" -> a -> compare(a.pointer(0), a.pointer(1), a.unsigned(2), false);
      case "strcasecmp" -> a -> compare(a.pointer(0), a.pointer(1), -1, true);
      case "strncasecmp" -> a -> compare(a.pointer(0), a.pointer(1), a.unsigned(2), true);
      case "strchr", "index" -> a -> firstOf(a.pointer(0), String.valueOf(a.character(1)));
      case "strchrnul" ->
          a -> a.pointer(0).plus(span(a.pointer(0), String.valueOf(a.character(1)), false));
      case "strrchr", "rindex" ->
          a -> at(a.pointer(0), (guest.string(a.pointer(0)) + '\0').lastIndexOf(a.character(1)));
      case "strpbrk" -> a -> firstOf(a.pointer(0), guest.string(a.pointer(1)));
      case "strspn" -> a -> span(a.pointer(0), guest.string(a.pointer(1)), true);
      case "strcspn" -> a -> span(a.pointer(0), guest.string(a.pointer(1)), false);
      case "strstr" -> a -> substring(a.pointer(0), a.pointer(1), false);
      case "strcasestr" -> a -> substring(a.pointer(0), a.pointer(1), true);
      case "strtok" ->
          a ->
              token(
                  a.pointer(0),
                  a.pointer(1),
                  guest.object("strtok's position", guest.platform().wordBytes()));
      case "strtok_r" -> a -> token(a.pointer(0), a.pointer(1), a.pointer(2));
      case "strsep" -> a -> separate(a.pointer(0), a.pointer(1));
      case "strerror", "strerror_r" -> a -> guest.literal(Errno.describe(a.integer(0)));
      case "__xpg_strerror_r" -> a -> describeError(a.integer(0), a.pointer(1), a.unsigned(2));
      case "__errno_location", "__error" -> _ -> guest.errno();
      default -> null;
    };
  }

  static Pointer at(Pointer start, int index) {
    return index < 0 ? Pointer.NULL : start.plus(index);
  }

  private long length(Pointer start, long limit) {
    return memory.search(start, 0, limit);
  }

  private Pointer end(Pointer start) {
    return start.plus(length(start, -1));
  }

  private Pointer copy(Pointer destination, Pointer source) {
    long length = length(source, -1);
    memory.copy(destination, source, length + 1, false);
    return destination.plus(length);
  }

  private Pointer copyPadded(Pointer destination, Pointer source, long size) {
    long length = length(source, size);
    memory.copy(destination, source, length, false);
    guest.clear(destination.plus(length), size - length);
    return destination.plus(length);
  }

  private long copyTruncated(Pointer destination, Pointer source, long size) {
    if (size != 0) {
      guest.writeString(destination, guest.string(source, size - 1));
    }
    return length(source, -1);
  }

  private long appendTruncated(Pointer destination, Pointer source, long size) {
    long used = length(destination, size);
    return used + copyTruncated(destination.plus(used), source, size - used);
  }

  private int describeError(int number, Pointer buffer, long size) {
    return copyTruncated(buffer, guest.literal(Errno.describe(number)), size) < size
        ? 0
        : Errno.ERANGE.number();
  }

  private int compare(Pointer left, Pointer right, long limit, boolean ignoreCase) {
    for (long i = memory.commonPrefix(left, right); Long.compareUnsigned(i, limit) < 0; i++) {
      int x = memory.readByte(left, i);
      int y = memory.readByte(right, i);
      int difference = ignoreCase ? CharacterClass.toLower(x) - CharacterClass.toLower(y) : x - y;
      if (difference != 0 || x == 0) {
        return difference;
      }
    }
    return 0;
  }

  /** How many leading bytes are all inside the set, or all outside it. */
  private long span(Pointer start, String set, boolean inside) {
    for (long i = 0; ; i++) {
      int next = memory.readByte(start, i);
      if (next == 0 || (set.indexOf(next) >= 0) != inside) {
        return i;
      }
    }
  }

  private Pointer firstOf(Pointer start, String set) {
    Pointer found = start.plus(span(start, set, false));
    return set.indexOf(memory.readByte(found, 0)) >= 0 ? found : Pointer.NULL;
  }

  private Pointer substring(Pointer text, Pointer wanted, boolean ignoreCase) {
    long length = length(wanted, -1);
    int first = memory.readByte(wanted, 0);
    for (Pointer place = text; ; place = place.plus(1)) {
      boolean candidate = ignoreCase || length == 0 || memory.readByte(place, 0) == first;
      if (candidate && compare(place, wanted, length, ignoreCase) == 0) {
        return place;
      }
      if (memory.readByte(place, 0) == 0) {
        return Pointer.NULL;
      }
    }
  }

  private Pointer token(Pointer text, Pointer delimiters, Pointer position) {
    String set = guest.string(delimiters);
    Pointer rest = text.isNull() ? guest.loadPointer(position) : text;
    Pointer start = rest.plus(span(rest, set, true));
    Pointer next = cut(start, set);
    guest.storePointer(position, next.isNull() ? end(start) : next);
    return memory.readByte(start, 0) == 0 ? Pointer.NULL : start;
  }

  private Pointer separate(Pointer position, Pointer delimiters) {
    Pointer start = guest.loadPointer(position);
    if (!start.isNull()) {
      guest.storePointer(position, cut(start, guest.string(delimiters)));
    }
    return start;
  }

  /** Ends the string at its first delimiter, and gives what follows; null if it has none. */
  private Pointer cut(Pointer start, String set) {
    Pointer delimiter = firstOf(start, set);
    if (delimiter.isNull()) {
      return delimiter;
    }
    guest.store(delimiter, 8, 0);
    return delimiter.plus(1);
  }
}
