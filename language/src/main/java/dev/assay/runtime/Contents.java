package dev.assay.runtime;

import static java.util.Objects.requireNonNull;

import com.oracle.truffle.api.memory.ByteArraySupport;
import dev.assay.arith.NarrowInt;
import dev.assay.arith.WideInt;
import dev.assay.ir.PointerType;
import dev.assay.ir.SpecialType;
import dev.assay.ir.TargetType;
import dev.assay.ir.Type;
import dev.assay.ir.VectorType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns values into an object's bytes and back, with no checks: callers keep within the object.
 *
 * <p>Reading a pointer's bytes as an integer acts as {@code ptrtoint}, and reading plain bytes as a
 * pointer acts as {@code inttoptr}, because optimizers copy memory through integers.
 */
public final class Contents {
  private static final ByteArraySupport WORDS = ByteArraySupport.littleEndian();
  private static final long LOW_BITS = 0x0101010101010101L;
  private static final byte[] UNTOUCHED_BYTES = new byte[512];

  private final Machine machine;
  private final Geometry geometry;
  private final boolean bigEndian;
  private final int wordBytes;

  Contents(Machine machine, Geometry geometry) {
    this.machine = machine;
    this.geometry = geometry;
    this.bigEndian = geometry.layout().isBigEndian();
    this.wordBytes = geometry.layout().pointerBits(0) / 8;
  }

  /** Whether a pointer of this many bytes at this offset fills one of the object's words. */
  public boolean isWord(long offset, int bytes) {
    return !bigEndian
        && bytes == wordBytes
        && (bytes == 8 || bytes == 4)
        && (offset & (bytes - 1)) == 0;
  }

  public Object read(Allocation object, long offset, Type type) {
    if (isPacked(type)) {
      return readPacked(object, (int) offset, (VectorType) type);
    }
    if (Geometry.isComposite(type)) {
      Object[] elements = new Object[geometry.count(type)];
      Arrays.setAll(
          elements, i -> read(object, offset + geometry.offsetOf(type, i), type.elementType(i)));
      return elements;
    }
    int width = widthInMemory(type);
    if (type instanceof PointerType) {
      return readPointer(object, (int) offset, width);
    }
    return readBits(object, (int) offset, width);
  }

  public void write(Allocation object, long offset, Type type, Object value) {
    if (!(value instanceof Object[] elements)) {
      writeScalar(object, (int) offset, widthInMemory(type), value);
    } else if (isPacked(type)) {
      int width = elements.length * geometry.bits(type.scalar());
      boolean plain = Values.firstIrregular(value) == null;
      writeScalar(object, (int) offset, width, plain ? pack(elements, width) : value);
    } else {
      if (type.isAggregate()) {
        // The padding of a stored aggregate becomes undef.
        Arrays.fill(
            object.states(),
            (int) offset,
            (int) (offset + geometry.storeSize(type)),
            Allocation.UNDEF);
      }
      for (int i = 0; i < elements.length; i++) {
        write(object, offset + geometry.offsetOf(type, i), type.elementType(i), elements[i]);
      }
    }
  }

  /**
   * One byte as it is stored, with no side effect: a {@link Long}, a {@link Fragment}, or null when
   * it is undef.
   */
  public @Nullable Object peek(Allocation object, int offset) {
    return switch (object.state(offset)) {
      case Allocation.PLAIN -> (Object) (object.data[offset] & 0xffL);
      case Allocation.POINTER ->
          new Fragment(wordAt(object, offset), 8 * wordBytes, offset % wordBytes);
      case Allocation.FRAGMENT -> object.fragments().get(offset);
      default -> null;
    };
  }

  /** Sets one byte to what {@link #peek} gave. */
  public void poke(Allocation object, int offset, @Nullable Object stored) {
    if (stored instanceof Long bits) {
      fill(object, offset, 1, bits.byteValue());
    } else if (stored instanceof Fragment fragment) {
      object.states()[offset] = Allocation.FRAGMENT;
      object.fragments().put(offset, fragment);
    } else {
      object.states()[offset] = Allocation.UNDEF;
    }
  }

  /** Whether nothing has written this byte since the object's lifetime began. */
  public static boolean isUntouched(Allocation object, int offset) {
    return object.state(offset) == Allocation.UNTOUCHED;
  }

  /** How many of the {@code count} bytes from {@code offset} are plain before one is not. */
  public static int plainRun(Allocation object, int offset, int count) {
    byte[] states = object.states;
    if (states == null) {
      return count;
    }
    int run = 0;
    while (run <= count - Long.BYTES && WORDS.getLong(states, offset + run) == Allocation.PLAIN) {
      run += Long.BYTES;
    }
    while (run < count && states[offset + run] == Allocation.PLAIN) {
      run++;
    }
    return run;
  }

  /** As {@link #plainRun}, but it also ends at a byte with this value. */
  static int plainRunBefore(byte value, Allocation object, int offset, int count) {
    return plainRun(object, offset, runBefore(value, object.data, offset, count));
  }

  private static int runBefore(byte value, byte[] data, int offset, int count) {
    long pattern = (value & 0xffL) * LOW_BITS;
    int run = 0;
    for (; run <= count - Long.BYTES; run += Long.BYTES) {
      long difference = WORDS.getLong(data, offset + run) ^ pattern;
      // Only a byte of zero, or one above it, borrows its way to a high bit that it did not have.
      if (((difference - LOW_BITS) & ~difference & (LOW_BITS << 7)) != 0) {
        break;
      }
    }
    while (run < count && data[offset + run] != value) {
      run++;
    }
    return run;
  }

  /** How many of the first {@code count} bytes of two objects are plain and equal. */
  public static int equalRun(Allocation a, int x, Allocation b, int y, int count) {
    int mismatch = Arrays.mismatch(a.data, x, x + count, b.data, y, y + count);
    return plainRun(b, y, plainRun(a, x, mismatch < 0 ? count : mismatch));
  }

  /** Gives an untouched byte a plain value. */
  public static void supplyByte(Allocation object, int offset, byte value) {
    object.data[offset] = value;
    requireNonNull(object.states)[offset] = Allocation.PLAIN;
  }

  /** Makes bytes untouched again, so that the object's backing supplies them anew. */
  public static void forget(Allocation object, int from, int to) {
    Arrays.fill(object.states(), from, to, Allocation.UNTOUCHED);
  }

  /** How many of the {@code count} bytes are untouched in both objects, or plain and equal. */
  public static int alikeRun(Allocation a, int atA, Allocation b, int atB, int count) {
    int run = 0;
    while (run < count) {
      byte state = a.state(atA + run);
      if (state != b.state(atB + run)
          || (state == Allocation.PLAIN
              ? a.data[atA + run] != b.data[atB + run]
              : state != Allocation.UNTOUCHED)) {
        break;
      }
      run +=
          state == Allocation.PLAIN
              ? 1
              : untouchedRun(
                  b,
                  atB + run,
                  untouchedRun(a, atA + run, Math.min(count - run, UNTOUCHED_BYTES.length)));
    }
    return run;
  }

  /** How many of the {@code count} bytes from {@code offset} are untouched before one is not. */
  public static int untouchedRun(Allocation object, int offset, int count) {
    byte[] states = object.states;
    int run = 0;
    while (states != null && run < count) {
      int step = Math.min(count - run, UNTOUCHED_BYTES.length);
      int other =
          Arrays.mismatch(states, offset + run, offset + run + step, UNTOUCHED_BYTES, 0, step);
      if (other >= 0) {
        return run + other;
      }
      run += step;
    }
    return run;
  }

  /** The pointers that are stored in the object's words. */
  public List<Pointer> pointersIn(Allocation object) {
    List<Pointer> found = new ArrayList<>();
    for (int offset = 0;
        object.targets != null && offset + wordBytes <= object.size();
        offset += wordBytes) {
      if (object.state(offset) == Allocation.POINTER) {
        found.add(wordAt(object, offset));
      }
    }
    return found;
  }

  /** The object's bytes, not to be changed. Only those that are plain mean anything. */
  public static byte[] bytes(Allocation object) {
    return object.data;
  }

  public static void writeBytes(Allocation object, int offset, byte[] bytes, int from, int count) {
    System.arraycopy(bytes, from, object.data, offset, count);
    markPlain(object, offset, count);
  }

  public static void fill(Allocation object, int offset, int count, byte value) {
    Arrays.fill(object.data, offset, offset + count, value);
    markPlain(object, offset, count);
  }

  /** Copies bytes with their states and provenance. The ranges may overlap. */
  public void copy(Allocation to, int at, Allocation from, int start, int count) {
    byte[] states = from.states;
    if (states == null || plainRun(from, start, count) == count) {
      writeBytes(to, at, from.data, start, count);
      return;
    }
    if (!copyWords(to, at, from, start, count)) {
      copyByteByByte(to, at, from, start, count);
    }
  }

  private static boolean holds(byte state, byte[] states, int start, int end) {
    return runBefore(state, states, start, end - start) < end - start;
  }

  private void copyByteByByte(Allocation to, int at, Allocation from, int start, int count) {
    byte[] states = from.states();
    // Whatever is not in the two arrays is collected first, since the copy may overwrite it.
    List<Runnable> repairs = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      int target = at + i;
      byte state = states[start + i];
      boolean whole =
          state == Allocation.POINTER
              && i + wordBytes <= count
              && isWord(target, wordBytes)
              && isWord(start + i, wordBytes);
      if (whole && from.holdsPointer(start + i, wordBytes)) {
        Pointer pointer = wordAt(from, start + i);
        repairs.add(() -> to.writePointer(target, wordBytes, pointer));
        i += wordBytes - 1;
      } else if (state == Allocation.POINTER
          || state == Allocation.FRAGMENT
          || (state == Allocation.UNTOUCHED && to.backing() != null)) {
        Object stored = peek(from, start + i);
        repairs.add(() -> poke(to, target, stored));
      }
    }
    System.arraycopy(from.data, start, to.data, at, count);
    System.arraycopy(states, start, to.states(), at, count);
    repairs.forEach(Runnable::run);
  }

  /**
   * The usual copy of a struct: no byte needs a table entry, and any pointers go from word to word.
   * Otherwise it does nothing, and says false.
   */
  public boolean copyWords(Allocation to, int at, Allocation from, int start, int count) {
    byte[] states = from.states();
    int end = start + count;
    // An untouched byte of an object with a backing stands for what that would supply.
    if ((from.hasFragments() && holds(Allocation.FRAGMENT, states, start, end))
        || ((to.backing() != null || from.backing() != null)
            && holds(Allocation.UNTOUCHED, states, start, end))) {
      return false;
    }
    boolean pointers = from.targets != null && holds(Allocation.POINTER, states, start, end);
    // A word that is copied only in part may hold what is left of a pointer anywhere in that part.
    boolean cutsPointer =
        pointers
            && (holds(
                    Allocation.POINTER,
                    states,
                    start,
                    Math.min(end, Math.ceilDiv(start, wordBytes) * wordBytes))
                || holds(
                    Allocation.POINTER, states, Math.max(start, end / wordBytes * wordBytes), end));
    if (pointers
        && (cutsPointer || from.holdsTags() || to.holdsTags() || !isWord(at - start, wordBytes))) {
      return false;
    }
    if (pointers) {
      to.preparePointers(wordBytes);
      int first = Math.ceilDiv(start, wordBytes);
      System.arraycopy(
          requireNonNull(from.targets),
          first,
          requireNonNull(to.targets),
          first + (at - start) / wordBytes,
          (start + count) / wordBytes - first);
    }
    System.arraycopy(from.data, start, to.data, at, count);
    System.arraycopy(states, start, to.states(), at, count);
    return true;
  }

  private static void markPlain(Allocation object, int offset, int count) {
    if (count == object.size() && count > 64) {
      object.dropStates();
    } else if (object.states != null) {
      Arrays.fill(object.states, offset, offset + count, Allocation.PLAIN);
    }
  }

  private void writeScalar(Allocation object, int offset, int width, Object value) {
    int count = Math.ceilDiv(width, 8);
    if (value instanceof Pointer pointer && isWord(offset, count)) {
      object.writePointer(offset, count, pointer);
    } else if (value instanceof Long bits) {
      writeNarrow(object, offset, count, bits);
      markPlain(object, offset, count);
    } else if (value instanceof WideInt) {
      WideInt bits = Values.bits(value, width).extend(8 * count, false);
      for (int i = 0; i < count; i++) {
        object.data[offset + i] = (byte) bits.extract(8 * significance(i, count), 8).low();
      }
      markPlain(object, offset, count);
    } else if (value instanceof Uncertain undef
        && undef.spread() == Uncertain.Spread.ALL
        && width % 8 == 0
        && !undef.mayBePoison()) {
      if (undef.value() instanceof Long bits
          && writePadded(object, offset, count, bits, undef.free().low())) {
        return;
      }
      for (int i = 0; i < count; i++) {
        // Most partly undef values are whole bytes of padding, which need no table entry.
        Object part = BitFields.extract(value, width, 8 * significance(i, count), 8);
        boolean mixed = part instanceof Uncertain some && !some.free().isAllOnes();
        poke(
            object,
            offset + i,
            mixed ? new Fragment(part, 8, 0) : part instanceof Long ? part : null);
      }
    } else {
      for (int i = 0; i < count; i++) {
        poke(object, offset + i, new Fragment(value, width, i));
      }
    }
  }

  private void writeNarrow(Allocation object, int offset, int count, long bits) {
    for (int i = 0; i < count; i++) {
      object.data[offset + i] = (byte) (bits >>> (8 * significance(i, count)));
    }
  }

  /** Writes a number, provided that each byte is wholly free or wholly fixed, as padding is. */
  private boolean writePadded(Allocation object, int offset, int count, long bits, long free) {
    if ((free & LOW_BITS) * 0xff != free) {
      return false;
    }
    writeNarrow(object, offset, count, bits);
    byte[] states = object.states();
    for (int i = 0; i < count; i++) {
      states[offset + i] =
          (free >>> (8 * significance(i, count)) & 1) != 0 ? Allocation.UNDEF : Allocation.PLAIN;
    }
    return true;
  }

  /** Up to eight bytes, provided that each is plain or undef; else null. */
  private @Nullable Object readNarrow(Allocation object, int offset, int width) {
    int count = Math.ceilDiv(width, 8);
    long bits = 0;
    long free = 0;
    for (int i = 0; i < count; i++) {
      byte state = object.state(offset + i);
      if (state == Allocation.PLAIN) {
        bits |= (object.data[offset + i] & 0xffL) << (8 * significance(i, count));
      } else if (state == Allocation.UNTOUCHED || state == Allocation.UNDEF) {
        free |= 0xffL << (8 * significance(i, count));
      } else {
        return null;
      }
    }
    Long value = NarrowInt.truncate(bits, width);
    return free == 0
        ? value
        : Uncertain.undef(
            value, WideInt.ofUnsigned(width, NarrowInt.truncate(free, width)), machine.current());
  }

  private Object readPointer(Allocation object, int offset, int width) {
    if (isWord(offset, width / 8) && object.holdsPointer(offset, width / 8)) {
      return wordAt(object, offset);
    }
    Object whole = wholeValue(object, offset, width);
    if (whole != null && Uncertain.valueOf(whole) instanceof Pointer) {
      return whole;
    }
    return machine.addresses().toPointer(readBits(object, offset, width), width);
  }

  private Object readBits(Allocation object, int offset, int width) {
    int count = Math.ceilDiv(width, 8);
    Object narrow = count <= Long.BYTES ? readNarrow(object, offset, width) : null;
    if (narrow != null) {
      return narrow;
    }
    Object whole =
        width == 8 * wordBytes && isWord(offset, count) && object.holdsPointer(offset, count)
            ? wordAt(object, offset)
            : wholeValue(object, offset, width);
    if (whole != null) {
      return asInteger(whole, width);
    }
    if (width > Long.SIZE && width % Long.SIZE == 0) {
      Object[] words = new Object[count / Long.BYTES];
      for (int i = 0; i < words.length; i++) {
        words[significance(i, words.length)] = readBits(object, offset + i * Long.BYTES, Long.SIZE);
      }
      return BitFields.join(words, Long.SIZE);
    }
    Object[] bytes = new Object[count];
    for (int i = 0; i < count; i++) {
      bytes[significance(i, count)] = byteValue(peek(object, offset + i));
    }
    return BitFields.extract(BitFields.join(bytes, 8), 8 * count, 0, width);
  }

  private Object readPacked(Allocation object, int offset, VectorType type) {
    int laneWidth = geometry.bits(type.element());
    int width = geometry.count(type) * laneWidth;
    if (wholeValue(object, offset, width) instanceof Object[] lanes
        && lanes.length == geometry.count(type)) {
      return lanes;
    }
    return BitFields.regroup(
        new Object[] {readBits(object, offset, width)}, width, laneWidth, bigEndian);
  }

  /** The value of this width whose fragments lie here, complete and in order. */
  private @Nullable Object wholeValue(Allocation object, int offset, int width) {
    Object value = null;
    for (int i = 0; i < Math.ceilDiv(width, 8); i++) {
      if (!(peek(object, offset + i) instanceof Fragment part)
          || part.index() != i
          || part.width() != width
          || (value != null && !value.equals(part.value()))) {
        return null;
      }
      value = part.value();
    }
    return value;
  }

  /** What {@link #peek} gave, as an {@code i8}. */
  public Object byteValue(@Nullable Object stored) {
    if (stored == null) {
      return geometry.undef(Type.I8, machine.current());
    }
    if (!(stored instanceof Fragment part)) {
      return stored;
    }
    int position = 8 * significance(part.index(), Math.ceilDiv(part.width(), 8));
    int count = Math.min(8, part.width() - position);
    Object bits =
        BitFields.extract(asInteger(part.value(), part.width()), part.width(), position, count);
    if (count == 8) {
      return bits;
    }
    Object[] padded = new Object[8];
    // The bits beyond the value are unspecified.
    Object padding =
        machine.choices().isTracking() ? geometry.undef(Type.I1, machine.current()) : (Object) 0L;
    Arrays.setAll(padded, i -> i < count ? BitFields.extract(bits, count, i, 1) : padding);
    return BitFields.join(padded, 1);
  }

  private Object asInteger(Object value, int width) {
    return value instanceof Object[] lanes
        ? pack(lanes, width)
        : machine.addresses().toInteger(value, width, true);
  }

  private Object pack(Object[] lanes, int width) {
    return BitFields.regroup(lanes, width / lanes.length, width, bigEndian)[0];
  }

  private Pointer wordAt(Allocation object, int offset) {
    return object.readPointer(offset & -wordBytes, wordBytes);
  }

  /** Which byte of a value, counted from the least significant, lies at this place in memory. */
  private int significance(int place, int count) {
    return bigEndian ? count - 1 - place : place;
  }

  private boolean isPacked(Type type) {
    return type instanceof VectorType vector && geometry.bits(vector.element()) % 8 != 0;
  }

  private int widthInMemory(Type scalar) {
    if (scalar instanceof TargetType || scalar instanceof SpecialType) {
      throw Fault.unsupported("values of type " + scalar + " in memory");
    }
    return geometry.bits(scalar);
  }
}
