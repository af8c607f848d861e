package dev.assay.builtins.cxx;

import dev.assay.builtins.abi.Guest;
import dev.assay.runtime.Allocation;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Unwind;

/**
 * The storage of a {@code std::string}: a pointer, a length, and then either 16 bytes of text or
 * the capacity of a block on the heap.
 */
final class StringStorage {
  static final String CLASS = "St7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE";
  static final long MAX_SIZE = Long.MAX_VALUE / 2;
  static final int LENGTH = 8;
  static final int LOCAL = 16;
  private static final int LOCAL_CAPACITY = 15;

  private final Guest guest;
  private final FreeStore store;
  private final StandardExceptions standard;

  StringStorage(Guest guest, FreeStore store, StandardExceptions standard) {
    this.guest = guest;
    this.store = store;
    this.standard = standard;
  }

  Pointer data(Pointer string) {
    return guest.loadPointer(string);
  }

  long length(Pointer string) {
    return guest.loadWord(string.plus(LENGTH));
  }

  boolean isLocal(Pointer string) {
    return data(string).address() == string.address() + LOCAL;
  }

  long capacity(Pointer string) {
    return isLocal(string) ? LOCAL_CAPACITY : guest.loadWord(string.plus(LOCAL));
  }

  String text(Pointer string) {
    return text(data(string), length(string));
  }

  String text(Pointer start, long count) {
    return Guest.text(guest.frozenBytes(start, count));
  }

  /** As {@code substr}, which throws if the position is past the end. */
  String part(Pointer string, long position, long count, String function) {
    return text(
        data(string).plus(checked(string, position, function)), limit(string, position, count));
  }

  String repeat(char c, long count) {
    checkLength(count, "basic_string::_M_replace_aux");
    if (count > Math.min(Allocation.MAX_SIZE, guest.machine().settings().limits().heapBytes())) {
      throw standard.raise(ExceptionClass.BAD_ALLOC, "");
    }
    return String.valueOf(c).repeat((int) count);
  }

  void construct(Pointer string, String text) {
    guest.storePointer(string, string.plus(LOCAL));
    if (text.length() > LOCAL_CAPACITY) {
      adopt(string, allocate(text.length()), text.length());
    }
    guest.write(data(string), text);
    setLength(string, text.length());
  }

  /** Leaves the source empty. */
  void constructByMove(Pointer string, Pointer source) {
    if (isLocal(source)) {
      construct(string, text(source));
    } else {
      adopt(string, data(source), capacity(source));
      guest.storeWord(string.plus(LENGTH), length(source));
    }
    construct(source, "");
  }

  void dispose(Pointer string) {
    if (!isLocal(string)) {
      release(data(string));
    }
  }

  void setLength(Pointer string, long length) {
    guest.storeWord(string.plus(LENGTH), length);
    guest.store(data(string).plus(length), 8, 0);
  }

  void assign(Pointer string, String text) {
    splice(string, 0, length(string), text);
  }

  void append(Pointer string, String text) {
    splice(string, length(string), 0, text);
  }

  /** Puts the text in the place of {@code removed} characters. */
  void splice(Pointer string, long position, long removed, String text) {
    long length = length(string);
    long newLength = length - removed + text.length();
    if (newLength > capacity(string)) {
      regrow(string, position, removed, text.length());
    } else if (removed != text.length()) {
      Pointer gap = data(string).plus(position);
      guest
          .memory()
          .copy(gap.plus(text.length()), gap.plus(removed), length - position - removed, true);
    }
    guest.write(data(string).plus(position), text);
    setLength(string, newLength);
  }

  /** Moves to a new block, with a gap of {@code added} characters in the place of others. */
  void regrow(Pointer string, long position, long removed, long added) {
    long tail = length(string) - position - removed;
    long capacity = grownCapacity(position + added + tail, capacity(string));
    Pointer block = allocate(capacity);
    guest.memory().copy(block, data(string), position, false);
    guest
        .memory()
        .copy(block.plus(position + added), data(string).plus(position + removed), tail, false);
    dispose(string);
    adopt(string, block, capacity);
  }

  void reserve(Pointer string, long capacity) {
    checkLength(capacity, "basic_string::_M_create");
    if (capacity > capacity(string)) {
      long length = length(string);
      regrow(string, length, 0, capacity - length);
      setLength(string, length);
    }
  }

  long grownCapacity(long wanted, long old) {
    checkLength(wanted, "basic_string::_M_create");
    return wanted > old ? Math.max(wanted, 2 * old) : wanted;
  }

  Pointer allocate(long capacity) {
    return store.allocate(capacity + 1);
  }

  void release(Pointer block) {
    store.free(block);
  }

  /** The position, which must not be past the end. */
  long checked(Pointer string, long position, String function) {
    if (Long.compareUnsigned(position, length(string)) > 0) {
      throw outOfRange(string, function + ": __pos", position, ">");
    }
    return position;
  }

  Unwind outOfRange(Pointer string, String what, long index, String relation) {
    return standard.raise(
        ExceptionClass.OUT_OF_RANGE,
        what
            + " (which is "
            + Long.toUnsignedString(index)
            + ") "
            + relation
            + " this->size() (which is "
            + length(string)
            + ")");
  }

  /** The count, cut down to what follows the position. */
  long limit(Pointer string, long position, long count) {
    long rest = length(string) - position;
    return count < 0 ? rest : Math.min(count, rest);
  }

  void checkLength(long length, String function) {
    if (length < 0 || length > MAX_SIZE) {
      throw standard.raise(ExceptionClass.LENGTH_ERROR, function);
    }
  }

  private void adopt(Pointer string, Pointer block, long capacity) {
    guest.storePointer(string, block);
    guest.storeWord(string.plus(LOCAL), capacity);
  }
}
