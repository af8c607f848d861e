package dev.assay.runtime;

import com.oracle.truffle.api.Assumption;
import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.Truffle;
import dev.assay.ir.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Every access in full: provenance, lifetime, bounds, alignment, permission, and the monitors. */
public final class Memory {
  /** Keeps a comparison of short strings from scanning large equal buffers. */
  private static final int MAX_PREFIX = 256;

  private final Machine machine;
  private final Geometry geometry;
  private final Contents contents;
  private final List<AccessMonitor> monitors = new ArrayList<>();
  private final Assumption neverWatched = Truffle.getRuntime().createAssumption("no monitor");
  private boolean watched;

  Memory(Machine machine, Geometry geometry) {
    this.machine = machine;
    this.geometry = geometry;
    this.contents = new Contents(machine, geometry);
  }

  public Contents contents() {
    return contents;
  }

  /** Whether accesses must come through this class even when they are ordinary. */
  public boolean isWatched() {
    return (CompilerDirectives.inInterpreter() || !neverWatched.isValid()) && watched;
  }

  @TruffleBoundary
  public void watch(AccessMonitor monitor) {
    neverWatched.invalidate();
    monitors.add(monitor);
    watched = true;
  }

  @TruffleBoundary
  public void unwatch(AccessMonitor monitor) {
    int index = monitors.lastIndexOf(monitor);
    if (index >= 0) {
      monitors.remove(index);
    }
    watched = !monitors.isEmpty();
  }

  void unwatchAll() {
    monitors.clear();
    watched = false;
  }

  @TruffleBoundary
  public Object load(Pointer pointer, Type type, long alignment) {
    long size = geometry.storeSize(type);
    Allocation object = pointer.object();
    if (object.isDead() && !object.isReleased() && fits(pointer, size)) {
      return geometry.poison(
          type, machine.poison(() -> "a load from " + object + " outside its lifetime"));
    }
    Pointer place = check(pointer, size, alignment, false);
    supply(place, size, type);
    return isHidden(place, size)
        ? readHidden(place, type)
        : contents.read(place.object(), place.offset(), type);
  }

  @TruffleBoundary
  public void store(Pointer pointer, Type type, Object value, long alignment) {
    long size = geometry.storeSize(type);
    Pointer place = check(pointer, size, alignment, true);
    if (size > 0) {
      contents.write(place.object(), place.offset(), type, value);
    }
  }

  /**
   * {@code memmove}, or with {@code mayOverlap} false {@code memcpy}, which allows equal ranges.
   */
  @TruffleBoundary
  public void copy(Pointer destination, Pointer source, long size, boolean mayOverlap) {
    if (size == 0) {
      return;
    }
    Pointer from = check(source, size, 1, false);
    Pointer to = check(destination, size, 1, true);
    if (!mayOverlap
        && from.object() == to.object()
        && from.offset() != to.offset()
        && Math.abs(from.offset() - to.offset()) < size) {
      throw Fault.undefined(
              Violation.OVERLAP,
              "copy of "
                  + size
                  + " bytes from offset "
                  + from.offset()
                  + " to offset "
                  + to.offset()
                  + " of "
                  + to.object()
                  + ": the ranges overlap")
          .about(to.object());
    }
    supply(from, size, null);
    contents.copy(to.object(), (int) to.offset(), from.object(), (int) from.offset(), (int) size);
    if (isHidden(from, size)) {
      for (int i = 0; i < size; i++) {
        if (isHidden(from.plus(i), 1)) {
          contents.write(to.object(), to.offset() + i, Type.I8, hiddenValue());
        }
      }
    }
  }

  /** {@code memset}, with any {@code i8} value. */
  @TruffleBoundary
  public void fill(Pointer destination, Object value, long size) {
    if (size == 0) {
      return;
    }
    Pointer to = check(destination, size, 1, true);
    if (value instanceof Long bits) {
      Contents.fill(to.object(), (int) to.offset(), (int) size, bits.byteValue());
    } else {
      for (int i = 0; i < size; i++) {
        contents.write(to.object(), to.offset() + i, Type.I8, value);
      }
    }
  }

  @TruffleBoundary
  public void writeBytes(Pointer destination, byte[] bytes) {
    if (bytes.length > 0) {
      Pointer to = check(destination, bytes.length, 1, true);
      Contents.writeBytes(to.object(), (int) to.offset(), bytes, 0, bytes.length);
    }
  }

  /** Bytes that decide what happens next, so each must be defined. */
  @TruffleBoundary
  public byte[] readBytes(Pointer source, long size) {
    if (size == 0) {
      return new byte[0];
    }
    Pointer from = check(source, size, 1, false);
    supply(from, size, null);
    int start = (int) from.offset();
    byte[] bytes = Arrays.copyOfRange(from.object().data, start, start + (int) size);
    for (int i = isHidden(from, size) ? 0 : Contents.plainRun(from.object(), start, bytes.length);
        i < size;
        i++) {
      bytes[i] = (byte) readByte(from, i);
    }
    return bytes;
  }

  /** One defined byte, from 0 to 255. */
  @TruffleBoundary
  public int readByte(Pointer source, long index) {
    Allocation object = source.object();
    long offset = source.offset() + index;
    if (!watched && object.canRead(offset, 1) && object.isPlain(offset, 1)) {
      return (int) object.read(offset, 1);
    }
    Object value = load(source.plus(index), Type.I8, 1);
    try {
      return ((Long) machine.choices().require(value, "byte " + offset + " of " + object))
          .intValue();
    } catch (Fault fault) {
      throw fault.about(object);
    }
  }

  /** The bytes before the first zero, reading no more than {@code limit} (unsigned) of them. */
  @TruffleBoundary
  public byte[] readString(Pointer source, long limit) {
    return readBytes(source, search(source, 0, limit));
  }

  /**
   * The index of the first byte with this value, or else {@code limit} (unsigned). It reads no
   * further.
   */
  @TruffleBoundary
  public long search(Pointer source, int value, long limit) {
    Allocation object = source.object();
    long index = 0;
    if (!watched && object.canRead(source.offset(), 1)) {
      long rest = object.size() - source.offset();
      index =
          Contents.plainRunBefore(
              (byte) value,
              object,
              (int) source.offset(),
              (int) (limit < 0 ? rest : Math.min(rest, limit)));
    }
    while (index != limit && readByte(source, index) != value) {
      index++;
    }
    return index;
  }

  /**
   * A number of leading bytes that two strings share, found without a check for each. It may be too
   * low.
   */
  @TruffleBoundary
  public int commonPrefix(Pointer a, Pointer b) {
    if (watched || !a.object().canRead(a.offset(), 1) || !b.object().canRead(b.offset(), 1)) {
      return 0;
    }
    int x = (int) a.offset();
    int y = (int) b.offset();
    int room = Math.min(MAX_PREFIX, Math.min(a.object().size() - x, b.object().size() - y));
    return Contents.plainRunBefore(
        (byte) 0, a.object(), x, Contents.equalRun(a.object(), x, b.object(), y, room));
  }

  /** Whether the bytes lie within an object that has not been freed. This is not an access. */
  @TruffleBoundary
  public boolean isDereferenceable(Pointer pointer, long size) {
    Pointer place = machine.addresses().place(pointer);
    if (size != 0 && !fits(place, size)) {
      place.object().noteExceeded(place.offset(), size);
    }
    return size == 0 || (fits(place, size) && !place.object().isReleased());
  }

  /**
   * Checks an access and tells the monitors of it.
   *
   * @return the same place, through a pointer that names its object
   */
  @TruffleBoundary
  public Pointer check(Pointer pointer, long size, long alignment, boolean write) {
    Pointer place = machine.addresses().place(pointer);
    Allocation object = place.object();
    if (size != 0 && (!fits(place, size) || object.isDead() || (write && object.isConstant()))) {
      object.noteExceeded(place.offset(), size);
      throw BadAccess.explain(place, size, write);
    }
    if ((place.address() & (alignment - 1)) != 0) {
      throw BadAccess.misaligned(place, size, write, alignment);
    }
    if (size != 0) {
      Allocation.Backing backing = object.backing();
      if (backing != null && !object.permits(write)) {
        backing.resume(object, write);
      }
      tellMonitors(place, size, write);
    }
    return place;
  }

  void tellMonitors(Pointer place, long size, boolean write) {
    // Backwards, so that a monitor may stop watching when it has seen enough.
    for (int i = monitors.size() - 1; i >= 0; i--) {
      monitors.get(i).access(place, size, write);
    }
  }

  private static boolean fits(Pointer pointer, long size) {
    return size >= 0 && pointer.offset() >= 0 && pointer.offset() <= pointer.object().size() - size;
  }

  private static void supply(Pointer place, long size, @Nullable Type type) {
    Allocation object = place.object();
    Allocation.Backing backing = object.backing();
    if (backing != null && object.states != null) {
      for (int i = 0; i < size; i++) {
        if (Contents.isUntouched(object, (int) place.offset() + i)) {
          backing.supply(object, place.offset(), size, type);
          return;
        }
      }
    }
  }

  private boolean isHidden(Pointer place, long size) {
    for (int i = 0; i < monitors.size(); i++) {
      if (monitors.get(i).hides(place, size)) {
        return true;
      }
    }
    return false;
  }

  private Object readHidden(Pointer place, Type type) {
    Allocation copy =
        new Allocation(Allocation.Kind.LIBRARY, 0, (int) geometry.storeSize(type), null);
    contents.copy(copy, 0, place.object(), (int) place.offset(), copy.size());
    for (int i = 0; i < copy.size(); i++) {
      if (isHidden(place.plus(i), 1)) {
        contents.write(copy, i, Type.I8, hiddenValue());
      }
    }
    return contents.read(copy, 0, type);
  }

  private Poison hiddenValue() {
    return machine.poison("a read of memory that the function promised to write first");
  }
}
