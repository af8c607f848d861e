package dev.assay.runtime;

import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import dev.assay.ir.Instruction;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Call depth and stack objects. A function releases its fixed objects itself, which lets Graal
 * remove those that do not escape; the rest are listed here.
 */
public final class CallStack {
  private final Addresses addresses;
  private final long start;
  private final long end;
  private final int maxDepth;
  private final List<Allocation> listed = new ArrayList<>();
  long top;
  int depth;

  CallStack(Addresses addresses, int pointerBits, Limits limits) {
    AddressRange range = AddressRange.stack(pointerBits);
    this.addresses = addresses;
    this.start = range.start();
    this.end =
        start + Math.min(range.end() - start, Math.min(limits.stackBytes(), Allocation.MAX_SIZE));
    this.maxDepth = limits.depth();
    this.top = start;
  }

  /** Begins a call, and sets room aside in which it may later {@link #place} objects. */
  public void enter(long reserved) {
    if (depth == maxDepth) {
      CompilerDirectives.transferToInterpreter();
      throw exceeded(maxDepth, "nested calls");
    }
    if (reserved > 0) {
      reserve(top, reserved);
    }
    depth++;
  }

  @TruffleBoundary
  private static Fault exceeded(long limit, String what) {
    return Fault.limit("more than " + limit + " " + what);
  }

  public void leave() {
    depth--;
  }

  public int depth() {
    return depth;
  }

  /** Generated code that an error of the JVM ends does not {@link #leave}. */
  public void returnTo(int outer) {
    depth = outer;
  }

  /** Releases those of a call's objects that were made. */
  public static void release(@Nullable Allocation[] objects) {
    for (Allocation object : objects) {
      if (object != null) {
        object.release(null);
      }
    }
  }

  /** Every object allocated from now on has a higher address. */
  public long mark() {
    return top;
  }

  /** An object that the caller will release. {@code size} is unsigned. */
  public Allocation allocate(long size, long alignment, @Nullable Object origin, boolean dead) {
    long base = AddressRange.place(top, alignment);
    reserve(base, size);
    return place(base, size, origin, dead);
  }

  private void reserve(long base, long size) {
    if (size < 0 || size > end - base) {
      CompilerDirectives.transferToInterpreter();
      throw exceeded(end - start, "bytes of stack");
    }
    top = base + size;
  }

  public Allocation place(long base, long size, @Nullable Object origin, boolean dead) {
    Allocation object = new Allocation(Allocation.Kind.STACK, base, (int) size, origin, dead);
    if (dead) {
      // It gets its states when its lifetime starts.
      object.endLifetime(null);
    }
    addresses.created(object);
    return object;
  }

  /** An object that {@link #restore} will release. */
  public Allocation allocateListed(long size, long alignment, @Nullable Object origin) {
    return allocateListed(size, alignment, origin, false);
  }

  @TruffleBoundary
  public Allocation allocateListed(
      long size, long alignment, @Nullable Object origin, boolean dead) {
    Allocation object = allocate(size, alignment, origin, dead);
    listed.add(object);
    return object;
  }

  /** Goes back to a mark since which no object was listed. */
  public void rewind(long mark) {
    top = mark;
  }

  /** Goes back to a mark, releasing the objects listed since. */
  @TruffleBoundary
  public void restore(long mark, @Nullable Instruction at) {
    while (!listed.isEmpty() && listed.getLast().base() > mark) {
      listed.removeLast().release(at);
    }
    top = Math.clamp(mark, start, top);
  }

  void reset() {
    listed.clear();
    top = start;
    depth = 0;
  }
}
