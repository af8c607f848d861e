package dev.assay.transform.scalar;

import dev.assay.analysis.MemoryIntrinsic;
import dev.assay.ir.Instruction;
import dev.assay.ir.Type;
import dev.assay.ir.Use;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of a stack slot, from {@code begin} up to {@code end}, that one operand accesses.
 *
 * @param type that of a load or store; null for {@code memcpy} and its kin
 * @param whole whether the access must stay one access of memory, as a volatile one must
 */
record Slice(Use use, long begin, long end, @Nullable Type type, boolean writes, boolean whole) {
  Instruction user() {
    return use.user();
  }

  long size() {
    return end - begin;
  }

  /** Whether it brings in bytes from elsewhere, of which some may be poison and others not. */
  boolean copiesIn() {
    MemoryIntrinsic transfer = MemoryIntrinsic.of(user());
    return writes && transfer != null && !transfer.isFill();
  }
}
