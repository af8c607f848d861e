package dev.assay.nodes.fast;

import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.nodes.ExplodeLoop;
import dev.assay.arith.NarrowInt;
import dev.assay.runtime.Pointer;

/** Loads, by the shape of what they give. */
final class LoadNodes {
  private LoadNodes() {}

  static final class OfNarrow extends NarrowNode {
    private final MemoryPort port;
    private final PointerNode address;
    private final long mask;

    OfNarrow(MemoryPort port, PointerNode address, int width) {
      this.port = port;
      this.address = address;
      this.mask = NarrowInt.mask(width);
    }

    @Override
    long compute(VirtualFrame frame) {
      Pointer pointer = address.read(frame);
      if (port.canRead(pointer) && pointer.object().isPlain(pointer.offset(), port.unit)) {
        return pointer.object().read(pointer.offset(), port.unit) & mask;
      }
      port.lose();
      if (port.load(pointer) instanceof Long bits) {
        return bits;
      }
      throw bail();
    }
  }

  static final class OfPointer extends PointerNode {
    private final MemoryPort port;
    private final PointerNode address;

    OfPointer(MemoryPort port, PointerNode address) {
      this.port = port;
      this.address = address;
    }

    @Override
    Pointer compute(VirtualFrame frame) {
      Pointer pointer = address.read(frame);
      Pointer found =
          port.canRead(pointer) && port.isWord(pointer)
              ? pointer.object().readPointer(pointer.offset(), port.unit)
              : null;
      if (found != null) {
        return found;
      }
      port.lose();
      if (port.load(pointer) instanceof Pointer loaded) {
        return loaded;
      }
      throw bail();
    }
  }

  static final class OfLanes extends LanesNode {
    private final MemoryPort port;
    private final PointerNode address;

    OfLanes(MemoryPort port, PointerNode address, int count, long demanded) {
      super(count, demanded);
      this.port = port;
      this.address = address;
    }

    @Override
    @ExplodeLoop
    long[] read(VirtualFrame frame) {
      Pointer pointer = address.read(frame);
      long[] lanes = new long[count];
      if (port.canRead(pointer)
          && pointer.object().isPlainThroughout(pointer.offset(), count * port.unit)) {
        for (int i = 0; i < count; i++) {
          lanes[i] =
              demands(i)
                  ? pointer.object().read(pointer.offset() + (long) i * port.unit, port.unit)
                  : 0;
        }
        return lanes;
      }
      port.lose();
      long[] loaded = unbox(port.load(pointer));
      for (int i = 0; i < count; i++) {
        lanes[i] = loaded[i];
      }
      return lanes;
    }
  }
}
