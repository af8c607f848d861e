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
  private long top;
  private int depth;

  CallStack(Addresses addresses, int pointerBits, Limits limits) {
    AddressRange range = AddressRange.stack(pointerBits);
    this.addresses = addresses;
    this.start = range.start();
    this.end =
        start + Math.min(range.end() - start, Math.min(limits.stackBytes(), Allocation.MAX_SIZE));
    this.maxDepth = limits.depth();
    this.top = start;
  }

  public void enter() {
    if (depth == maxDepth) {
      CompilerDirectives.transferToInterpreter();
      throw Fault.limit("more than " + maxDepth + " nested calls");
    }
    depth++;
  }

  public void leave() {
    depth--;
  }

  public int depth() {
    return depth;
  }

  /** Every object allocated from now on has a higher address. */
  public long mark() {
    return top;
  }

  /** An object that the caller will release. {@code size} is unsigned. */
  public Allocation allocate(long size, long alignment, @Nullable Object origin, boolean dead) {
    long base = AddressRange.place(top, alignment);
    if (size < 0 || size > end - base) {
      CompilerDirectives.transferToInterpreter();
      throw Fault.limit("more than " + (end - start) + " bytes of stack");
    }
    top = base + size;
    Allocation object = new Allocation(Allocation.Kind.STACK, base, (int) size, origin, dead);
    if (dead) {
      // It gets its states when its lifetime starts.
      object.endLifetime(null);
    }
    addresses.created(object);
    return object;
  }

  /** An object that {@link #restore} will release. */
  @TruffleBoundary
  public Allocation allocateListed(long size, long alignment, @Nullable Object origin) {
    Allocation object = allocate(size, alignment, origin, false);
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
