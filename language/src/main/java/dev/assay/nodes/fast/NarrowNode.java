package dev.assay.nodes.fast;

import com.oracle.truffle.api.frame.VirtualFrame;

/** Gives the bits of an integer or float. Leaves are handled here, to save a virtual call. */
public class NarrowNode extends FastNode {
  private static final int CONSTANT = -1;
  private static final int COMPUTED = -2;

  private final int slot;
  private final long constant;

  NarrowNode() {
    this(COMPUTED, 0);
  }

  private NarrowNode(int slot, long constant) {
    this.slot = slot;
    this.constant = constant;
  }

  static NarrowNode constant(long bits) {
    return new NarrowNode(CONSTANT, bits);
  }

  static NarrowNode inSlot(int slot) {
    return new NarrowNode(slot, 0);
  }

  public final long read(VirtualFrame frame) {
    if (slot >= 0) {
      if (frame.isLong(slot)) {
        return frame.getLong(slot);
      }
      throw bail();
    }
    return slot == CONSTANT ? constant : compute(frame);
  }

  long compute(VirtualFrame frame) {
    throw bail();
  }

  @Override
  public final void run(VirtualFrame frame, int target) {
    frame.setLong(target, read(frame));
  }
}
