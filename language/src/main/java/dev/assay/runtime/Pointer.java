package dev.assay.runtime;

import com.oracle.truffle.api.CompilerDirectives.ValueType;
import org.jspecify.annotations.Nullable;

/**
 * A plain pointer: the object that it may access, and an offset that may lie outside it.
 *
 * @param tag the call arguments that it is based on, where a promise about them is being checked
 */
@ValueType
public record Pointer(Allocation object, long offset, @Nullable Tag tag) {
  public static final Pointer NULL = without(0);

  public Pointer(Allocation object, long offset) {
    this(object, offset, null);
  }

  /** An address that gives access to nothing. */
  public static Pointer without(long address) {
    return new Pointer(Allocation.NONE, address);
  }

  /** Not yet cut down to the width of the pointer's type. */
  public long address() {
    return object.base() + offset;
  }

  public boolean isNull() {
    return address() == 0;
  }

  public Pointer plus(long bytes) {
    return new Pointer(object, offset + bytes, tag);
  }

  /** Whether it points into its object or just past it. The object may be dead. */
  public boolean isInBounds() {
    return object.spans(offset);
  }
}
