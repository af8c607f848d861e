package dev.assay.nodes.fast;

import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.nodes.ExplodeLoop;
import dev.assay.runtime.Pointer;

/** Stores, by the shape of what they take. */
final class StoreNodes {
  private StoreNodes() {}

  static final class OfNarrow extends FastNode {
    private final MemoryPort port;
    private final PointerNode address;
    private final NarrowNode value;

    OfNarrow(MemoryPort port, PointerNode address, NarrowNode value) {
      this.port = port;
      this.address = address;
      this.value = value;
    }

    @Override
    public void run(VirtualFrame frame, int slot) {
      long bits = value.read(frame);
      Pointer pointer = address.read(frame);
      if (port.canWrite(pointer)) {
        pointer.object().write(pointer.offset(), port.unit, bits);
      } else {
        port.lose();
        port.store(pointer, bits);
      }
    }
  }

  static final class OfPointer extends FastNode {
    private final MemoryPort port;
    private final PointerNode address;
    private final PointerNode value;

    OfPointer(MemoryPort port, PointerNode address, PointerNode value) {
      this.port = port;
      this.address = address;
      this.value = value;
    }

    @Override
    public void run(VirtualFrame frame, int slot) {
      Pointer stored = value.read(frame);
      Pointer pointer = address.read(frame);
      if (port.canWrite(pointer) && port.isWord(pointer)) {
        pointer.object().writePointer(pointer.offset(), port.unit, stored);
      } else {
        port.lose();
        port.store(pointer, stored);
      }
    }
  }

  static final class OfLanes extends FastNode {
    private final MemoryPort port;
    private final PointerNode address;
    private final LanesNode value;

    OfLanes(MemoryPort port, PointerNode address, LanesNode value) {
      this.port = port;
      this.address = address;
      this.value = value;
    }

    @Override
    @ExplodeLoop
    public void run(VirtualFrame frame, int slot) {
      long[] lanes = value.read(frame);
      Pointer pointer = address.read(frame);
      if (port.canWrite(pointer)) {
        for (int i = 0; i < value.count; i++) {
          pointer.object().writeData(pointer.offset() + (long) i * port.unit, port.unit, lanes[i]);
        }
        pointer.object().markPlain(pointer.offset(), value.count * port.unit);
      } else {
        port.lose();
        port.store(pointer, Slot.box(lanes));
      }
    }
  }
}
