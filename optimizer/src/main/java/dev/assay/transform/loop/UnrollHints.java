package dev.assay.transform.loop;

import dev.assay.analysis.scev.LoopHints;
import dev.assay.cost.Cost;
import dev.assay.ir.MetadataNode;
import dev.assay.ir.flow.Loop;
import org.jspecify.annotations.Nullable;

/**
 * What a loop's metadata asks of unrolling, as from {@code #pragma unroll}.
 *
 * @param forbidden whether the loop is to stay as it is
 * @param full whether it is to be unrolled completely or not at all
 * @param enabled whether it is to be unrolled in some way
 * @param count the copies of its body that it is to have, or 0 if that is open
 * @param allowsRemainder whether a second loop may run what groups of iterations leave over
 */
record UnrollHints(
    boolean forbidden, boolean full, boolean enabled, int count, boolean allowsRemainder) {
  /** The largest size, in machine instructions, to which a loop grows on request. */
  static final Cost MAX_SIZE = Cost.of(16_384);

  private static final String DISABLE = "llvm.loop.unroll.disable";

  static UnrollHints of(Loop loop) {
    LoopHints hints = LoopHints.of(loop);
    int count = hints.number("llvm.loop.unroll.count");
    boolean full = hints.has("llvm.loop.unroll.full");
    boolean enabled = hints.has("llvm.loop.unroll.enable");
    boolean requested = full || enabled || count > 1;
    return new UnrollHints(
        hints.has(DISABLE) || count == 1 || (!requested && hints.forbidsUnrequested()),
        full,
        enabled,
        count,
        !hints.has("llvm.loop.unroll.runtime.disable"));
  }

  /** The metadata for a loop that is unrolled enough, given what it had. */
  static MetadataNode done(@Nullable MetadataNode old) {
    return LoopHints.replacing(old, "llvm.loop.unroll.", DISABLE);
  }

  boolean isRequested() {
    return full || enabled || count > 1;
  }
}
