package dev.assay.builtins.libc;

import static dev.assay.builtins.abi.Routine.action;
import static dev.assay.builtins.abi.Routine.returningFirst;

import dev.assay.builtins.abi.Guest;
import dev.assay.builtins.abi.Routine;
import dev.assay.builtins.abi.Routines;
import dev.assay.ir.Type;
import dev.assay.runtime.Contents;
import dev.assay.runtime.Memory;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Uncertain;
import org.jspecify.annotations.Nullable;

/** The functions of {@code string.h} that take a count and need no terminator. */
public final class MemoryRoutines implements Routines {
  private final Guest guest;
  private final Memory memory;

  public MemoryRoutines(Guest guest) {
    this.guest = guest;
    this.memory = guest.memory();
  }

  @Override
  public @Nullable Routine find(String name) {
    return switch (name) {
      case "memcpy" ->
          returningFirst(a -> memory.copy(a.pointer(0), a.pointer(1), a.unsigned(2), false));
      case "memmove" ->
          returningFirst(a -> memory.copy(a.pointer(0), a.pointer(1), a.unsigned(2), true));
      case "mempcpy" -> a -> copyToEnd(a.pointer(0), a.pointer(1), a.unsigned(2));
      case "memccpy" -> a -> copyThrough(a.pointer(0), a.pointer(1), a.character(2), a.unsigned(3));
      case "bcopy" -> action(a -> memory.copy(a.pointer(1), a.pointer(0), a.unsigned(2), true));
      case "memset" ->
          returningFirst(a -> memory.fill(a.pointer(0), (long) a.character(1), a.unsigned(2)));
      case "bzero", "explicit_bzero" -> action(a -> guest.clear(a.pointer(0), a.unsigned(1)));
      case "memcmp", "bcmp" -> a -> compare(a.pointer(0), a.pointer(1), a.unsigned(2));
      case "memchr" -> a -> search(a.pointer(0), a.character(1), a.unsigned(2));
      case "rawmemchr" -> a -> search(a.pointer(0), a.character(1), -1);
      case "memrchr" -> a -> searchBackward(a.pointer(0), a.character(1), a.unsigned(2));
      case "memmem" ->
          a ->
              StringRoutines.at(
                  a.pointer(0),
                  guest
                      .bytes(a.pointer(0), a.unsigned(1))
                      .indexOf(guest.bytes(a.pointer(2), a.unsigned(3))));
      default -> null;
    };
  }

  private Pointer copyToEnd(Pointer destination, Pointer source, long count) {
    memory.copy(destination, source, count, false);
    return destination.plus(count);
  }

  private Pointer copyThrough(Pointer destination, Pointer source, char last, long count) {
    Pointer found = search(source, last, count);
    Pointer end =
        copyToEnd(
            destination, source, found.isNull() ? count : found.offset() - source.offset() + 1);
    return found.isNull() ? found : end;
  }

  /**
   * Both ranges must be whole. An undefined byte ahead of the first difference makes the result
   * undef.
   */
  private Object compare(Pointer left, Pointer right, long count) {
    Pointer a = memory.check(left, count, 1, false);
    Pointer b = memory.check(right, count, 1, false);
    int same =
        memory.hasMonitors() || count == 0
            ? 0
            : Contents.equalRun(
                a.object(), (int) a.offset(), b.object(), (int) b.offset(), (int) count);
    for (int i = same; i < count; i++) {
      if (isUndef(a.plus(i)) || isUndef(b.plus(i))) {
        return guest.machine().geometry().undef(Type.I32, guest.machine().current());
      }
      int difference = memory.readByte(a, i) - memory.readByte(b, i);
      if (difference != 0) {
        return difference;
      }
    }
    return 0;
  }

  private boolean isUndef(Pointer place) {
    return !guest.isPlain(place, 1)
        && memory.load(place, Type.I8, 1) instanceof Uncertain some
        && some.isUndef();
  }

  private Pointer search(Pointer start, char wanted, long count) {
    long index = memory.search(start, wanted, count);
    return index == count ? Pointer.NULL : start.plus(index);
  }

  private Pointer searchBackward(Pointer start, char wanted, long count) {
    for (long i = count; i != 0; i--) {
      if (memory.readByte(start, i - 1) == wanted) {
        return start.plus(i - 1);
      }
    }
    return Pointer.NULL;
  }
}
