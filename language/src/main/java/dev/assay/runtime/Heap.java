package dev.assay.runtime;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Objects that live until they are freed. */
public final class Heap {
  /** What the host spends on an object beyond its bytes, so that tiny ones count too. */
  private static final int OVERHEAD = 128;

  private final Machine machine;
  private final AddressRange range;
  private final long limit;
  private final @Nullable Set<Allocation> live;

  /** Freed addresses by size, kept only where the address space is small enough to run out. */
  private final @Nullable Map<Integer, ArrayDeque<Long>> reusable;

  private long next;
  private long used;

  Heap(Machine machine, int pointerBits, long limit, boolean listsLive) {
    this.machine = machine;
    this.range = AddressRange.heap(pointerBits);
    this.limit = limit;
    this.live = listsLive ? new LinkedHashSet<>() : null;
    this.reusable = pointerBits < 47 ? new HashMap<>() : null;
    this.next = range.start();
  }

  /** The start of a new object, or null past the limit. {@code size} is unsigned. */
  public Pointer allocate(long size, long alignment, boolean zeroed) {
    if (size < 0 || size > Allocation.MAX_SIZE || used + size + OVERHEAD > limit) {
      return Pointer.NULL;
    }
    long base = place((int) size, alignment);
    if (base == 0) {
      return Pointer.NULL;
    }
    Allocation object;
    try {
      object = new Allocation(Allocation.Kind.HEAP, base, (int) size, machine.current(), zeroed);
    } catch (OutOfMemoryError e) {
      return Pointer.NULL;
    }
    used += size + OVERHEAD;
    machine.addresses().created(object);
    if (live != null) {
      live.add(object);
    }
    return object.start();
  }

  /** A zeroed object that belongs to the library and is never freed. */
  public Pointer allocateForLibrary(int size, String name) {
    Allocation object = new Allocation(Allocation.Kind.LIBRARY, place(size, 16), size, name, true);
    machine.addresses().created(object);
    return object.start();
  }

  /** The object that {@link #free} would free. */
  public Allocation freeable(Pointer pointer) {
    Pointer place = machine.addresses().resolve(pointer);
    Allocation object = place.object();
    String problem =
        object.kind() != Allocation.Kind.HEAP
            ? "a pointer to " + object + ", which is not on the heap"
            : object.isDead()
                ? object + " that was already freed"
                : place.offset() != 0
                    ? "a pointer to offset " + place.offset() + " of " + object
                    : null;
    if (problem != null) {
      throw Fault.undefined(Violation.BAD_FREE, "free of " + problem).about(object);
    }
    return object;
  }

  /** Null is allowed, and does nothing. */
  public void free(Pointer pointer) {
    if (pointer.isNull()) {
      return;
    }
    Allocation object = freeable(pointer);
    machine.memory().tellMonitors(new Pointer(object, 0, pointer.tag()), object.size(), true);
    object.release(machine.current());
    used -= object.size() + (long) OVERHEAD;
    if (live != null) {
      live.remove(object);
    }
    if (reusable != null) {
      reusable.computeIfAbsent(object.size(), _ -> new ArrayDeque<>()).add(object.base());
    }
  }

  /** The objects not yet freed, oldest first, if the machine was asked to list them. */
  public List<Allocation> liveObjects() {
    return live == null ? List.of() : List.copyOf(live);
  }

  /** A point in time, for {@link #isNewerThan}. */
  public long mark() {
    return next;
  }

  /** Whether the object may have been allocated since the mark. */
  public boolean isNewerThan(Allocation object, long mark) {
    return object.kind() == Allocation.Kind.HEAP && (object.base() >= mark || isHalfUsed());
  }

  private boolean isHalfUsed() {
    return next - range.start() > (range.end() - range.start()) / 2;
  }

  private long place(int size, long alignment) {
    ArrayDeque<Long> freed = reusable != null && isHalfUsed() ? reusable.get(size) : null;
    if (freed != null && !freed.isEmpty() && freed.getFirst() % alignment == 0) {
      return freed.removeFirst();
    }
    long base = AddressRange.place(next, alignment);
    if (base + size > range.end()) {
      return 0;
    }
    next = base + size;
    return base;
  }

  void reset() {
    next = range.start();
    used = 0;
    if (live != null) {
      live.clear();
    }
    if (reusable != null) {
      reusable.clear();
    }
  }
}
