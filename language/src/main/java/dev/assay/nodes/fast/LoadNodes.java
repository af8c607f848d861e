package dev.assay.nodes.fast;

import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.nodes.ExplodeLoop;
import dev.assay.arith.NarrowInt;
import dev.assay.runtime.Addresses;
import dev.assay.runtime.Allocation;
import dev.assay.runtime.Pointer;

/** Loads, by the shape of what they give. */
final class LoadNodes {
  private LoadNodes() {}

  static final class OfNarrow extends NarrowNode {
    private final MemoryPort port;
    private final long mask;

    OfNarrow(MemoryPort port, int width) {
      this.port = port;
      this.mask = NarrowInt.mask(width);
    }

    @Override
    long compute(VirtualFrame frame) {
      Pointer from = port.origin.read(frame);
      long offset = port.offset(frame, from);
      Allocation object = from.object();
      if (port.direct && port.canRead(object, offset) && port.isPlain(object, offset)) {
        return object.read(offset, port.unit) & mask;
      }
      port.lose();
      if (port.load(object, offset, from.tag()) instanceof Long bits) {
        return bits;
      }
      throw bail();
    }
  }

  static final class OfPointer extends PointerNode {
    private final MemoryPort port;
    private final Speculation stored = new Speculation();
    private final Speculation notNumber = new Speculation();
    private final Addresses addresses;

    OfPointer(MemoryPort port, Addresses addresses) {
      this.addresses = addresses;
      this.port = port;
    }

    @Override
    Pointer compute(VirtualFrame frame) {
      Pointer from = port.origin.read(frame);
      long offset = port.offset(frame, from);
      Allocation object = from.object();
      if (port.direct && port.canRead(object, offset) && port.isWord(offset)) {
        if (!object.holdsPointer(offset, port.unit)) {
          stored.lose();
          if (port.isPlain(object, offset)) {
            long address = object.read(offset, port.unit);
            if (address == 0) {
              return Slot.fresh(Pointer.NULL);
            }
            notNumber.lose();
            return Slot.fresh(addresses.pointerAt(address));
          }
        } else if (!object.holdsTags()) {
          return object.readUntagged(offset, port.unit);
        }
      }
      port.lose();
      if (port.load(object, offset, from.tag()) instanceof Pointer loaded) {
        return Slot.fresh(loaded);
      }
      throw bail();
    }
  }

  static final class OfLanes extends LanesNode {
    private final MemoryPort port;
    private final int atOnce;

    OfLanes(MemoryPort port, int count, long demanded) {
      super(count, demanded);
      this.atOnce = port.lanesAtOnce();
      this.port = port;
    }

    @Override
    @ExplodeLoop
    long[] read(VirtualFrame frame) {
      Pointer from = port.origin.read(frame);
      long offset = port.offset(frame, from);
      Allocation object = from.object();
      long[] lanes = new long[count];
      if (port.direct && port.canRead(object, offset) && port.isPlain(object, offset)) {
        for (int first = 0; first < count; first += atOnce) {
          long bits = object.read(offset + (long) first * port.unit, atOnce * port.unit);
          for (int i = 0; i < atOnce; i++) {
            lanes[first + i] = NarrowInt.truncate(bits >>> (8 * i * port.unit), 8 * port.unit);
          }
        }
        return lanes;
      }
      port.lose();
      long[] loaded = unbox(port.load(object, offset, from.tag()));
      for (int i = 0; i < count; i++) {
        lanes[i] = loaded[i];
      }
      return lanes;
    }
  }
}
