package dev.assay.runtime;

import static java.util.Objects.requireNonNull;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.memory.ByteArraySupport;
import com.oracle.truffle.api.nodes.ExplodeLoop;
import dev.assay.arith.NarrowInt;
import dev.assay.ir.Alloca;
import dev.assay.ir.Instruction;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One object of guest memory: its bytes, the state of each, and the pointers stored in it.
 *
 * <p>The methods that nodes call answer only for the common case. Whatever they refuse goes to
 * {@link Memory}, which does it in full or says why it is undefined. An object that may not be read
 * or written shows an empty array to them, so one bounds check covers lifetime and permission too.
 */
public final class Allocation {
  public enum Kind {
    /** Not an object: null, or an address with no provenance. */
    NONE,
    /** Not an object: an address that is looked up among the exposed objects at each access. */
    WILDCARD,
    STACK,
    HEAP,
    GLOBAL,
    /** Code: a function or a block. */
    FUNCTION,
    /** Owned by the C library, such as {@code errno}. */
    LIBRARY,
    /** Made by the embedder as an input. */
    INPUT
  }

  /** Gives an object its content only when it is wanted. */
  public interface Backing {
    /** Called before a checked access to a {@linkplain Allocation#suspend suspended} object. */
    default void resume(Allocation object, boolean write) {}

    /**
     * Called before bytes that nothing has written are read, and may write them with {@link
     * Contents}. The type is null when the bytes are only being copied.
     */
    default void supply(Allocation object, long offset, long size, @Nullable Type type) {}

    /** Hears that the run needed bytes, or with size 0 an address, outside the object. */
    default void exceeded(Allocation object, long offset, long size) {}
  }

  public static final int MAX_SIZE = Integer.MAX_VALUE - 16;

  // The states of a byte.
  static final byte UNTOUCHED = 0;
  static final byte PLAIN = -1;
  static final byte POINTER = 1;
  static final byte UNDEF = 2;
  static final byte FRAGMENT = 3;

  private static final long POINTER_BYTES = 0x0101010101010101L;
  private static final byte[] EMPTY = {};
  private static final ByteArraySupport BYTES = ByteArraySupport.littleEndian();

  public static final Allocation NONE = new Allocation(Kind.NONE, 0, 0, null);
  public static final Allocation WILDCARD = new Allocation(Kind.WILDCARD, 0, 0, null);

  private final Kind kind;
  private final long base;
  private final int size;
  private final @Nullable Object origin;

  byte[] data;
  private byte[] readable;
  private byte[] writable;

  /** Null while every byte is plain. */
  byte @Nullable [] states;

  /**
   * For each aligned word whose bytes are POINTER, the object pointed to. The word's data is the
   * address.
   */
  @Nullable Allocation @Nullable [] targets;

  private @Nullable Instruction endedAt;
  private boolean dead;
  boolean exposed;
  private @Nullable Rare rare;

  /** What few objects need, kept apart so that small objects stay small. */
  private static final class Rare {
    final Map<Integer, Fragment> fragments = new HashMap<>();
    @Nullable Backing backing;
    boolean constant;

    /** By word, the tags of those stored pointers that have one; null if none does. */
    @Nullable Map<Integer, Tag> tags;

    /** How many monitors have it {@linkplain #guard guarded}. */
    int guards;

    // What it permits apart from the guards.
    byte[] readable = EMPTY;
    byte[] writable = EMPTY;
  }

  /**
   * A live object whose bytes are uninitialized.
   *
   * @param origin the instruction or global that made it, or else whatever should name it
   */
  public Allocation(Kind kind, long base, int size, @Nullable Object origin) {
    this(kind, base, size, origin, false);
  }

  public Allocation(Kind kind, long base, int size, @Nullable Object origin, boolean zeroed) {
    this.kind = kind;
    this.base = base;
    this.size = size;
    this.origin = origin;
    byte[] bytes = new byte[size];
    this.data = bytes;
    this.readable = bytes;
    this.writable = bytes;
    this.states = zeroed ? null : new byte[size];
    this.exposed = kind == Kind.NONE || kind == Kind.WILDCARD;
  }

  public Kind kind() {
    return kind;
  }

  public long base() {
    return base;
  }

  public int size() {
    return size;
  }

  /** Whether the offset lies in it or just past it. It may be dead. */
  public boolean spans(long offset) {
    return Long.compareUnsigned(offset, size) <= 0;
  }

  public @Nullable Object origin() {
    return origin;
  }

  public Pointer start() {
    return new Pointer(this, 0);
  }

  public boolean isDead() {
    return dead;
  }

  /** Whether an integer may be turned into a pointer to it. */
  public boolean isExposed() {
    return exposed;
  }

  /** The instruction that freed it or ended its lifetime. */
  public @Nullable Instruction endedAt() {
    return endedAt;
  }

  /** Whether the semantics leave its address open, as opposed to the run's inputs fixing it. */
  public boolean hasChosenAddress() {
    return kind == Kind.STACK || kind == Kind.HEAP;
  }

  public boolean isConstant() {
    return rare != null && rare.constant;
  }

  public void makeConstant() {
    Rare extra = rare();
    extra.constant = true;
    extra.writable = EMPTY;
    writable = EMPTY;
  }

  public void setBacking(@Nullable Backing backing) {
    rare().backing = backing;
  }

  public @Nullable Backing backing() {
    return rare == null ? null : rare.backing;
  }

  /** Sends accesses to {@link Backing#resume} until {@link #permit} is called. */
  public void suspend() {
    show(EMPTY, EMPTY);
  }

  public void permit(boolean write) {
    show(data, write && !isConstant() ? data : EMPTY);
  }

  boolean permits(boolean write) {
    if (rare != null && rare.guards > 0) {
      return (write ? rare.writable : rare.readable).length == size;
    }
    return (write ? writable : readable).length == size;
  }

  /** Sends every access to {@link Memory} until {@link #unguard} is called as often. */
  void guard() {
    Rare extra = rare();
    if (extra.guards++ == 0) {
      show(readable, writable);
      readable = EMPTY;
      writable = EMPTY;
    }
  }

  void unguard() {
    Rare extra = rare();
    if (--extra.guards == 0) {
      if (!dead) {
        show(extra.readable, extra.writable);
      }
      extra.readable = EMPTY;
      extra.writable = EMPTY;
    }
  }

  private void show(byte[] toReaders, byte[] toWriters) {
    if (rare != null && rare.guards > 0) {
      rare.readable = toReaders;
      rare.writable = toWriters;
    } else {
      readable = toReaders;
      writable = toWriters;
    }
  }

  /** Ends the lifetime of a stack object, which may start again. */
  public void endLifetime(@Nullable Instruction at) {
    readable = EMPTY;
    writable = EMPTY;
    dead = true;
    endedAt = at;
  }

  /** Makes it live and uninitialized. */
  public void startLifetime() {
    dead = false;
    if (rare == null) {
      readable = data;
      writable = data;
    } else {
      reopen();
    }
    forget();
  }

  @TruffleBoundary
  private void reopen() {
    setBacking(null);
    show(data, data);
  }

  /** Makes every byte untouched. */
  public void forget() {
    states = new byte[size];
  }

  /** Tells the backing, if any, that the run reached outside the object. */
  @TruffleBoundary
  public void noteExceeded(long offset, long count) {
    Backing backing = backing();
    if (backing != null) {
      backing.exceeded(this, offset, count);
    }
  }

  /** An object with the same place and content as this has now, and no backing. */
  @TruffleBoundary
  public Allocation snapshot() {
    Allocation copy = new Allocation(kind, base, size, origin, true);
    System.arraycopy(data, 0, copy.data, 0, data.length);
    copy.states = states == null ? null : states.clone();
    copy.targets = targets == null ? null : targets.clone();
    if (rare != null && rare.tags != null) {
      copy.rare().tags = new HashMap<>(rare.tags);
    }
    if (rare != null && !rare.fragments.isEmpty()) {
      copy.fragments().putAll(rare.fragments);
    }
    return copy;
  }

  /** Ends it for good, and lets go of its content although dangling pointers may remain. */
  public void release(@Nullable Instruction at) {
    endLifetime(at);
    data = EMPTY;
    dropStates();
  }

  public boolean isReleased() {
    return dead && data.length == 0;
  }

  /** Whether {@code count} bytes at {@code offset} may be read, whatever they hold. */
  public boolean canRead(long offset, long count) {
    return BYTES.inBounds(readable, offset, count);
  }

  /** Whether it may be written wherever it may be read. */
  @SuppressWarnings("ReferenceEquality")
  public boolean isWritable() {
    return writable == readable;
  }

  /** Whether it keeps a state for each byte. If not, all are plain. */
  public boolean hasStates() {
    return states != null;
  }

  /** Whether a constant number of readable bytes are all plain. It must have states. */
  @ExplodeLoop
  public boolean isMarkedPlain(long offset, int count) {
    byte[] shadow = requireNonNull(states);
    if (count == chunk(count)) {
      return get(shadow, offset, count) == NarrowInt.mask(8 * count);
    }
    long missing = 0;
    for (int done = 0; done < count; done += chunk(count - done)) {
      missing |=
          get(shadow, offset + done, chunk(count - done)) ^ NarrowInt.mask(8 * chunk(count - done));
    }
    return missing == 0;
  }

  /** Whether 1, 2, 4 or 8 readable bytes are all plain. */
  public boolean isPlain(long offset, int count) {
    return states == null || isMarkedPlain(offset, count);
  }

  /** 1, 2, 4 or 8 readable bytes, little-endian. */
  public long read(long offset, int count) {
    return get(readable, offset, count);
  }

  /** Half of a store to a writable object; {@link #markPlain} is the other, if it has states. */
  public void write(long offset, int count, long bits) {
    put(readable, offset, count, bits);
  }

  @ExplodeLoop
  public void markPlain(long offset, int count) {
    byte[] shadow = requireNonNull(states);
    if (count == chunk(count)) {
      put(shadow, offset, count, -1);
      return;
    }
    for (int done = 0; done < count; done += chunk(count - done)) {
      put(shadow, offset + done, chunk(count - done), -1);
    }
  }

  private static int chunk(int remaining) {
    return remaining >= 8 ? 8 : remaining >= 4 ? 4 : remaining >= 2 ? 2 : 1;
  }

  /** Whether an aligned word of {@code count} bytes holds a pointer. */
  public boolean holdsPointer(long offset, int count) {
    byte[] shadow = states;
    return shadow != null
        && get(shadow, offset, count) == (POINTER_BYTES & NarrowInt.mask(8 * count));
  }

  public boolean holdsTags() {
    return rare != null && rare.tags != null;
  }

  void dropTags() {
    if (rare != null) {
      rare.tags = null;
    }
  }

  /** The pointer in a word that holds one, without its tag. */
  public Pointer readUntagged(long offset, int count) {
    Allocation target = requireNonNull(requireNonNull(targets)[wordOf(offset, count)]);
    long distance = get(data, offset, count) - target.base;
    return new Pointer(target, count == Long.BYTES || target.base == 0 ? distance : (int) distance);
  }

  public Pointer readPointer(long offset, int count) {
    Pointer pointer = readUntagged(offset, count);
    return rare == null || rare.tags == null
        ? pointer
        : new Pointer(pointer.object(), pointer.offset(), rare.tags.get(wordOf(offset, count)));
  }

  /** Whether {@link #writePointer} may be called without {@link #preparePointers}. */
  public boolean isPreparedForPointers() {
    return states != null && targets != null;
  }

  public void preparePointers(int wordBytes) {
    if (states == null) {
      var _ = states();
    }
    if (targets == null) {
      targets = new Allocation[wordOf(size, wordBytes)];
    }
  }

  /** Stores into an aligned word of {@code count} bytes, leaving its tag as it is. */
  public void writePointer(long offset, int count, Allocation target, long address) {
    requireNonNull(targets)[wordOf(offset, count)] = target;
    put(data, offset, count, address);
    put(requireNonNull(states), offset, count, POINTER_BYTES);
  }

  public void writePointer(long offset, int count, Pointer pointer) {
    preparePointers(count);
    writePointer(offset, count, pointer.object(), pointer.address());
    if (pointer.tag() != null) {
      Rare extra = rare();
      extra.tags = extra.tags == null ? new HashMap<>() : extra.tags;
      extra.tags.put(wordOf(offset, count), pointer.tag());
    } else if (rare != null && rare.tags != null) {
      rare.tags.remove(wordOf(offset, count));
      rare.tags = rare.tags.isEmpty() ? null : rare.tags;
    }
  }

  /** Makes every byte plain. */
  void dropStates() {
    states = null;
    targets = null;
  }

  static int wordOf(long offset, int wordBytes) {
    return (int) offset >>> (wordBytes == Long.BYTES ? 3 : 2);
  }

  byte state(int offset) {
    return states == null ? PLAIN : states[offset];
  }

  @TruffleBoundary
  byte[] states() {
    if (states == null) {
      states = new byte[size];
      Arrays.fill(states, PLAIN);
    }
    return states;
  }

  boolean hasFragments() {
    return rare != null && !rare.fragments.isEmpty();
  }

  Map<Integer, Fragment> fragments() {
    return rare().fragments;
  }

  private Rare rare() {
    if (rare == null) {
      rare = new Rare();
    }
    return rare;
  }

  private static long get(byte[] bytes, long offset, int count) {
    return switch (count) {
      case 1 -> BYTES.getByte(bytes, offset) & 0xffL;
      case 2 -> BYTES.getShort(bytes, offset) & 0xffffL;
      case 4 -> BYTES.getInt(bytes, offset) & 0xffffffffL;
      default -> BYTES.getLong(bytes, offset);
    };
  }

  private static void put(byte[] bytes, long offset, int count, long bits) {
    switch (count) {
      case 1 -> BYTES.putByte(bytes, offset, (byte) bits);
      case 2 -> BYTES.putShort(bytes, offset, (short) bits);
      case 4 -> BYTES.putInt(bytes, offset, (int) bits);
      default -> BYTES.putLong(bytes, offset, bits);
    }
  }

  /** How a report names it. */
  @Override
  public String toString() {
    String bytes = size + "-byte ";
    return switch (kind) {
      case NONE, WILDCARD -> "no object";
      case STACK ->
          "the "
              + bytes
              + "stack object"
              + (origin instanceof Alloca local
                  ? " " + local.reference()
                  : origin instanceof String use ? " for " + use : "");
      case HEAP -> "a heap object of " + size + (size == 1 ? " byte" : " bytes");
      case FUNCTION -> "the code of " + name();
      case GLOBAL -> "the " + bytes + (isConstant() ? "constant " : "global ") + name();
      case LIBRARY, INPUT -> "the " + bytes + "object " + name();
    };
  }

  private String name() {
    return origin instanceof Value value ? value.reference() : String.valueOf(origin);
  }
}
