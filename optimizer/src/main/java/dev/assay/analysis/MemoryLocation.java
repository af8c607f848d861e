package dev.assay.analysis;

import dev.assay.ir.Attachments;
import dev.assay.ir.MemoryAccess;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import org.jspecify.annotations.Nullable;

/**
 * Bytes of memory that start at a pointer.
 *
 * @param size in bytes; with {@link #UNKNOWN_SIZE}, any bytes of the object, before the pointer too
 * @param tag the type of the access, for type-based alias analysis
 */
public record MemoryLocation(Value pointer, long size, Attachments.@Nullable TypeTag tag) {
  public static final long UNKNOWN_SIZE = -1;

  public static MemoryLocation of(MemoryAccess access) {
    Type type = access.accessType();
    long size =
        type.isScalable() ? UNKNOWN_SIZE : access.function().module().layout().storeSize(type);
    return new MemoryLocation(access.pointer(), size, access.metadata().typeTag());
  }

  /** All that can be reached from a pointer. */
  public static MemoryLocation around(Value pointer) {
    return new MemoryLocation(pointer, UNKNOWN_SIZE, null);
  }

  public boolean hasSize() {
    return size != UNKNOWN_SIZE;
  }
}
