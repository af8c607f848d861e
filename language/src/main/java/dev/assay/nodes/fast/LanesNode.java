package dev.assay.nodes.fast;

import com.oracle.truffle.api.frame.VirtualFrame;

/** Gives a vector's lanes. Only those that its user demands are computed, or need be plain. */
abstract class LanesNode extends FastNode {
  final int count;
  final long demanded;

  LanesNode(int count, long demanded) {
    this.count = count;
    this.demanded = demanded;
  }

  /** The caller must not change the array. */
  abstract long[] read(VirtualFrame frame);

  final boolean demands(int lane) {
    return (demanded >>> lane & 1) != 0;
  }

  /** The demanded lanes of a boxed vector. */
  final long[] unbox(Object boxed) {
    long[] lanes = Slot.unbox((Object[]) boxed, demanded);
    if (lanes == null) {
      throw bail();
    }
    return lanes;
  }

  @Override
  public final void run(VirtualFrame frame, int target) {
    frame.setObject(target, read(frame));
  }
}
