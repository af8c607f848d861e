package dev.assay.nodes.fast;

import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.nodes.ExplodeLoop;
import dev.assay.arith.WideInt;
import dev.assay.runtime.Pointer;
import dev.assay.semantics.LaneOp;
import org.jspecify.annotations.Nullable;

/** Gives a value as {@link Values} describes it: a wide integer, an aggregate, or a part of one. */
abstract class BoxedNode extends FastNode {
  abstract Object read(VirtualFrame frame);

  @Override
  public final void run(VirtualFrame frame, int slot) {
    frame.setObject(slot, read(frame));
  }

  static BoxedNode constant(Object value) {
    return new BoxedNode() {
      @Override
      Object read(VirtualFrame frame) {
        return value;
      }
    };
  }

  static BoxedNode inSlot(int slot) {
    return new BoxedNode() {
      @Override
      Object read(VirtualFrame frame) {
        return frame.getObject(slot);
      }
    };
  }

  static BoxedNode of(NarrowNode value) {
    return new BoxedNode() {
      @Override
      Object read(VirtualFrame frame) {
        return value.read(frame);
      }
    };
  }

  static BoxedNode of(PointerNode value) {
    return new BoxedNode() {
      @Override
      Object read(VirtualFrame frame) {
        return value.read(frame);
      }
    };
  }

  static BoxedNode widened(NarrowNode value, int width) {
    return new BoxedNode() {
      @Override
      Object read(VirtualFrame frame) {
        return WideInt.ofUnsigned(width, value.read(frame));
      }
    };
  }

  /** An integer operation on {@link WideInt}s, whose result is one too, whatever its width. */
  static BoxedNode wide(LaneOp op, BoxedNode left, @Nullable BoxedNode right) {
    return new BoxedNode() {
      @Override
      Object read(VirtualFrame frame) {
        Object first = left.read(frame);
        Object second = right == null ? first : right.read(frame);
        if (first instanceof WideInt a && second instanceof WideInt b && !op.fails(a, b, a)) {
          return op.apply(a, b, a);
        }
        throw bail();
      }
    };
  }

  static BoxedNode choose(NarrowNode condition, BoxedNode whenTrue, BoxedNode whenFalse) {
    return new BoxedNode() {
      @Override
      Object read(VirtualFrame frame) {
        Object a = whenTrue.read(frame);
        Object b = whenFalse.read(frame);
        return condition.read(frame) != 0 ? a : b;
      }
    };
  }

  /** A result and an overflow bit, or the like, from the same two operands. */
  static BoxedNode pair(CheckedOp first, CheckedOp second, NarrowNode left, NarrowNode right) {
    return new BoxedNode() {
      @Override
      Object read(VirtualFrame frame) {
        long a = left.read(frame);
        long b = right.read(frame);
        return new Object[] {first.apply(a, b, 0), second.apply(a, b, 0)};
      }
    };
  }

  final BoxedNode field(int index) {
    return new BoxedNode() {
      @Override
      Object read(VirtualFrame frame) {
        return ((Object[]) BoxedNode.this.read(frame))[index];
      }
    };
  }

  final BoxedNode with(int index, BoxedNode element, int count) {
    return new BoxedNode() {
      @Override
      @ExplodeLoop
      Object read(VirtualFrame frame) {
        Object[] old = (Object[]) BoxedNode.this.read(frame);
        Object[] fields = new Object[count];
        for (int i = 0; i < count; i++) {
          fields[i] = i == index ? element.read(frame) : old[i];
        }
        return fields;
      }
    };
  }

  /** The bits of a {@link Long}, or of a {@link WideInt} that is narrow. */
  final NarrowNode asNarrow() {
    return new NarrowNode() {
      @Override
      long compute(VirtualFrame frame) {
        Object value = BoxedNode.this.read(frame);
        if (value instanceof Long bits) {
          return bits;
        }
        if (value instanceof WideInt wide) {
          return wide.low();
        }
        throw bail();
      }
    };
  }

  final PointerNode asPointer() {
    return new PointerNode() {
      @Override
      Pointer compute(VirtualFrame frame) {
        if (BoxedNode.this.read(frame) instanceof Pointer pointer) {
          return pointer;
        }
        throw bail();
      }
    };
  }
}
