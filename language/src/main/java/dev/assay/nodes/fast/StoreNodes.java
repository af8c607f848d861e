package dev.assay.nodes.fast;

import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.nodes.ExplodeLoop;
import dev.assay.runtime.Allocation;
import dev.assay.runtime.Pointer;

/** Stores, by the shape of what they take. */
final class StoreNodes {
  private StoreNodes() {}

  static final class OfNarrow extends FastNode {
    private final MemoryPort port;
    private final NarrowNode value;

    OfNarrow(MemoryPort port, NarrowNode value) {
      this.port = port;
      this.value = value;
    }

    @Override
    public void run(VirtualFrame frame, int slot) {
      long bits = value.read(frame);
      Pointer from = port.origin.read(frame);
      long offset = port.offset(frame, from);
      Allocation object = from.object();
      if (port.direct && port.canWrite(object, offset)) {
        port.markPlain(object, offset);
        object.write(offset, port.unit, bits);
      } else {
        port.lose();
        port.store(object, offset, from.tag(), bits);
      }
    }
  }

  static final class OfPointer extends FastNode {
    private final MemoryPort port;
    private final PointerNode value;

    OfPointer(MemoryPort port, PointerNode value) {
      this.port = port;
      this.value = value;
    }

    @Override
    public void run(VirtualFrame frame, int slot) {
      Pointer stored = value.read(frame);
      Pointer from = port.origin.read(frame);
      long offset = port.offset(frame, from);
      Allocation object = from.object();
      if (stored.tag() == null && port.preparePointers(object, offset)) {
        object.writePointer(offset, port.unit, stored.object(), stored.address());
      } else {
        port.lose();
        port.store(object, offset, from.tag(), stored);
      }
    }
  }

  static final class OfLanes extends FastNode {
    private final MemoryPort port;
    private final LanesNode value;
    private final int atOnce;

    OfLanes(MemoryPort port, LanesNode value) {
      this.atOnce = port.lanesAtOnce();
      this.port = port;
      this.value = value;
    }

    @Override
    @ExplodeLoop
    public void run(VirtualFrame frame, int slot) {
      long[] lanes = value.read(frame);
      Pointer from = port.origin.read(frame);
      long offset = port.offset(frame, from);
      Allocation object = from.object();
      if (port.direct && port.canWrite(object, offset)) {
        port.markPlain(object, offset);
        for (int first = 0; first < value.count; first += atOnce) {
          long bits = 0;
          for (int i = 0; i < atOnce; i++) {
            bits |= lanes[first + i] << (8 * i * port.unit);
          }
          object.write(offset + (long) first * port.unit, atOnce * port.unit, bits);
        }
      } else {
        port.lose();
        port.store(object, offset, from.tag(), Slot.box(lanes));
      }
    }
  }
}
