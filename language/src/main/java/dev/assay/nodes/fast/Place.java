package dev.assay.nodes.fast;

import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.CompilerDirectives.CompilationFinal;
import dev.assay.runtime.Allocation;
import dev.assay.runtime.Memory;
import dev.assay.runtime.Pointer;
import dev.assay.specialize.Checkpoint;

/**
 * A constant number of bytes at an address, for a site that accesses them directly when all is
 * ordinary.
 */
class Place extends Speculation {
  final PointerNode address;
  final int size;

  private final Memory memory;
  private final long alignmentMask;

  // Most sites see only objects with states or only objects without, and get no branch.
  @CompilationFinal private boolean sawStates;
  @CompilationFinal private boolean sawNoStates;

  /** {@code alignmentMask} is 0 where {@code address} checks the alignment. */
  Place(Memory memory, PointerNode address, int size, long alignmentMask) {
    this.memory = memory;
    this.address = address;
    this.size = size;
    this.alignmentMask = alignmentMask;
  }

  final boolean canRead(Pointer pointer) {
    return !memory.isWatched()
        && isInBounds(pointer)
        && (alignmentMask == 0 || (pointer.address() & alignmentMask) == 0);
  }

  /**
   * A long access is checked at its first and last word, as those reads check again and Graal then
   * drops one of each pair.
   */
  private boolean isInBounds(Pointer pointer) {
    return (size <= Long.BYTES || Checkpoint.inSpecializedCode())
        ? pointer.object().canRead(pointer.offset(), size)
        : pointer.object().canRead(pointer.offset(), Long.BYTES)
            && pointer.object().canRead(pointer.offset() + (size - Long.BYTES), Long.BYTES);
  }

  final boolean canWrite(Pointer pointer) {
    return canRead(pointer) && pointer.object().isWritable();
  }

  /** Whether the readable bytes are all plain. */
  final boolean isPlain(Pointer pointer) {
    return !hasStates(pointer.object()) || pointer.object().isMarkedPlain(pointer.offset(), size);
  }

  final void markPlain(Pointer pointer) {
    if (hasStates(pointer.object())) {
      pointer.object().markPlain(pointer.offset(), size);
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
