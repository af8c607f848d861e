package dev.assay.runtime;

import dev.assay.ir.MemoryEffects;

/** Sees every access while it is {@linkplain Memory#watch watching}, to check a wider rule. */
public interface AccessMonitor {
  /**
   * Called once an access has passed the ordinary checks, and before it happens. It may be called
   * twice for one access. {@link Machine#current} is the instruction. Freeing counts as a write.
   */
  void access(Pointer pointer, long size, boolean write);

  /** Whether a read through this pointer sees poison in any of these bytes, whatever they hold. */
  default boolean hides(Pointer pointer, long size) {
    return false;
  }

  /** What the call that it watches has promised about memory, and so binds all its callees to. */
  default MemoryEffects promisedEffects() {
    return MemoryEffects.UNKNOWN;
  }
}
