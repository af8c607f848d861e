package dev.assay.transform.scalar;

import dev.assay.ir.Type;
import org.jspecify.annotations.Nullable;

/**
 * A part of a stack slot that gets a slot of its own.
 *
 * @param type the type of the value that it becomes; null if it stays in memory
 */
record Partition(long begin, long end, @Nullable Type type) {
  long size() {
    return end - begin;
  }

  boolean staysInMemory() {
    return type == null;
  }
}
