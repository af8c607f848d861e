package dev.assay.nodes.fast;

import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.CompilerDirectives.CompilationFinal;
import com.oracle.truffle.api.frame.VirtualFrame;
import dev.assay.runtime.Allocation;
import dev.assay.runtime.Memory;
import dev.assay.runtime.Pointer;
import dev.assay.specialize.Checkpoint;
import org.jspecify.annotations.Nullable;

/**
 * A constant number of bytes at an address, for a site that accesses them directly when all is
 * ordinary.
 */
class Place extends Speculation {
  /** The address but for its last steps, which give only an offset. */
  final PointerNode origin;

  final int size;

  private final @Nullable OffsetNode steps;

  private final Memory memory;
  private final long alignmentMask;

  // Most sites see only objects with states or only objects without, and get no branch.
  @CompilationFinal private boolean sawStates;
  @CompilationFinal private boolean sawNoStates;

  /** {@code alignmentMask} is 0 where {@code address} checks the alignment. */
  Place(Memory memory, PointerNode address, int size, long alignmentMask) {
    this.memory = memory;
    this.steps = address instanceof OffsetNode last ? last : null;
    this.origin = steps == null ? address : steps.origin;
    this.size = size;
    this.alignmentMask = alignmentMask;
  }

  /** Where the bytes lie in the object that the origin points to. */
  final long offset(VirtualFrame frame, Pointer from) {
    return steps == null ? from.offset() : steps.end(frame, from.object(), from.offset());
  }

  final boolean canRead(Allocation object, long offset) {
    return !memory.isWatched()
        && isInBounds(object, offset)
        && (alignmentMask == 0 || ((object.base() + offset) & alignmentMask) == 0);
  }

  /**
   * A long access is checked at its first and last word, as those reads check again and Graal then
   * drops one of each pair.
   */
  private boolean isInBounds(Allocation object, long offset) {
    return (size <= Long.BYTES || Checkpoint.inSpecializedCode())
        ? object.canRead(offset, size)
        : object.canRead(offset, Long.BYTES)
            && object.canRead(offset + (size - Long.BYTES), Long.BYTES);
  }

  final boolean canWrite(Allocation object, long offset) {
    return canRead(object, offset) && object.isWritable();
  }

  /** Whether the readable bytes are all plain. */
  final boolean isPlain(Allocation object, long offset) {
    return !hasStates(object) || object.isMarkedPlain(offset, size);
  }

  final void markPlain(Allocation object, long offset) {
    if (hasStates(object)) {
      object.markPlain(offset, size);
    }
  }

  private boolean hasStates(Allocation object) {
    if (object.hasStates()) {
      if (!sawStates) {
        CompilerDirectives.transferToInterpreterAndInvalidate();
        sawStates = true;
      }
      return true;
    }
    if (!sawNoStates) {
      CompilerDirectives.transferToInterpreterAndInvalidate();
      sawNoStates = true;
    }
    return false;
  }
}
