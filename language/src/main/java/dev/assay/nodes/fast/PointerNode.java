package dev.assay.nodes.fast;

import com.oracle.truffle.api.frame.VirtualFrame;
import dev.assay.runtime.Pointer;
import org.jspecify.annotations.Nullable;

/** Gives a pointer. Leaves are handled here, to save a virtual call. */
class PointerNode extends FastNode {
  private final int slot;
  private final @Nullable Pointer constant;

  PointerNode() {
    this(-1, null);
  }

  PointerNode(int slot, @Nullable Pointer constant) {
    this.slot = slot;
    this.constant = constant;
  }

  final Pointer read(VirtualFrame frame) {
    if (slot >= 0) {
      if (frame.getObject(slot) instanceof Pointer pointer) {
        return pointer;
      }
      throw bail();
    }
    return constant != null ? constant : compute(frame);
  }

  Pointer compute(VirtualFrame frame) {
    throw bail();
  }

  @Override
  public final void run(VirtualFrame frame, int target) {
    frame.setObject(target, Slot.fresh(read(frame)));
  }
}
