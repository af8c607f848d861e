package dev.assay.nodes.fast;

import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.nodes.ExplodeLoop;
import dev.assay.runtime.Allocation;
import dev.assay.runtime.Pointer;

/**
 * Loads and stores of short vectors of pointers, into which vectorizers turn the fields of a
 * struct. They are held boxed.
 */
final class PointerVectorNodes {
  private PointerVectorNodes() {}

  static final class Load extends BoxedNode {
    private final MemoryPort port;

    Load(MemoryPort port) {
      this.port = port;
    }

    @Override
    @ExplodeLoop
    Object read(VirtualFrame frame) {
      Pointer from = port.origin.read(frame);
      long offset = port.offset(frame, from);
      Allocation object = from.object();
      if (!port.direct
          || !port.canRead(object, offset)
          || !port.isWord(offset)
          || object.holdsTags()) {
        throw bail();
      }
      Object[] lanes = new Object[port.size / port.unit];
      for (int i = 0; i < lanes.length; i++) {
        long at = offset + (long) i * port.unit;
        if (object.holdsPointer(at, port.unit)) {
          lanes[i] = object.readUntagged(at, port.unit);
        } else if (object.isPlain(at, port.unit) && object.read(at, port.unit) == 0) {
          lanes[i] = Slot.fresh(Pointer.NULL);
        } else {
          throw bail();
        }
      }
      return lanes;
    }
  }

  static final class Store extends FastNode {
    private final MemoryPort port;
    private final BoxedNode value;

    Store(MemoryPort port, BoxedNode value) {
      this.port = port;
      this.value = value;
    }

    @Override
    @ExplodeLoop
    public void run(VirtualFrame frame, int slot) {
      Object[] lanes = (Object[]) value.read(frame);
      Pointer from = port.origin.read(frame);
      long offset = port.offset(frame, from);
      Allocation object = from.object();
      int count = port.size / port.unit;
      for (int i = 0; i < count; i++) {
        if (!(lanes[i] instanceof Pointer pointer) || pointer.tag() != null) {
          throw bail();
        }
      }
      if (!port.preparePointers(object, offset)) {
        throw bail();
      }
      for (int i = 0; i < count; i++) {
        Pointer pointer = (Pointer) lanes[i];
        object.writePointer(
            offset + (long) i * port.unit, port.unit, pointer.object(), pointer.address());
      }
    }
  }
}
