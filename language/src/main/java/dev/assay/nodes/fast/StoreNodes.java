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
      Pointer pointer = port.address.read(frame);
      if (port.canWrite(pointer)) {
        port.markPlain(pointer);
        pointer.object().write(pointer.offset(), port.unit, bits);
      } else {
        port.lose();
        port.store(pointer, bits);
      }
    }
  }

  static final class OfPointer extends FastNode {
    private final MemoryPort port;
    private final PointerNode value;
    private final Speculation prepared = new Speculation();

    OfPointer(MemoryPort port, PointerNode value) {
      this.port = port;
      this.value = value;
    }

    @Override
    public void run(VirtualFrame frame, int slot) {
      Pointer stored = value.read(frame);
      Pointer pointer = port.address.read(frame);
      Allocation object = pointer.object();
      if (port.canWrite(pointer)
          && port.isWord(pointer)
          && stored.tag() == null
          && !object.holdsTags()) {
        if (!object.isPreparedForPointers()) {
          prepared.lose();
          object.preparePointers(port.unit);
        }
        object.writePointer(pointer.offset(), port.unit, stored.object(), stored.address());
      } else {
        port.lose();
        port.store(pointer, stored);
      }
    }
  }

  static final class OfLanes extends FastNode {
    private final MemoryPort port;
    private final LanesNode value;

    OfLanes(MemoryPort port, LanesNode value) {
      this.port = port;
      this.value = value;
    }

    @Override
    @ExplodeLoop
    public void run(VirtualFrame frame, int slot) {
      long[] lanes = value.read(frame);
      Pointer pointer = port.address.read(frame);
      if (port.canWrite(pointer)) {
        port.markPlain(pointer);
        int perWrite = port.size % Long.BYTES == 0 ? Long.BYTES / port.unit : 1;
        long bits = 0;
        for (int i = 0; i < value.count; i++) {
          bits |= lanes[i] << (i % perWrite * 8 * port.unit);
          if ((i + 1) % perWrite == 0) {
            pointer
                .object()
                .write(
                    pointer.offset() + (long) (i + 1 - perWrite) * port.unit,
                    perWrite * port.unit,
                    bits);
            bits = 0;
          }
        }
      } else {
        port.lose();
        port.store(pointer, Slot.box(lanes));
      }
    }
  }

  /**
   * A store of what a load gave, done as a copy of bytes so that padding and pointers stay fast.
   */
  static final class OfCopy extends FastNode {
    private final MemoryPort target;
    private final MemoryPort source;
    private final int unit;

    OfCopy(MemoryPort target, MemoryPort source) {
      this.target = target;
      this.source = source;
      this.unit = Math.min(Long.BYTES, Integer.lowestOneBit(source.size));
    }

    @Override
    @ExplodeLoop
    public void run(VirtualFrame frame, int slot) {
      Pointer from = source.address.read(frame);
      Pointer to = target.address.read(frame);
      if (!source.canRead(from) || !target.canWrite(to)) {
        throw bail();
      }
      if (!source.isPlain(from)) {
        source.lose();
        if (!target.copy(to, from)) {
          throw bail();
        }
        return;
      }
      // The ranges may overlap, so all is read first.
      long[] parts = new long[source.size / unit];
      for (int i = 0; i < parts.length; i++) {
        parts[i] = from.object().read(from.offset() + (long) i * unit, unit);
      }
      target.markPlain(to);
      for (int i = 0; i < parts.length; i++) {
        to.object().write(to.offset() + (long) i * unit, unit, parts[i]);
      }
    }
  }
}
