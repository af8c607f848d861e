package dev.assay.nodes.fast;

import com.oracle.truffle.api.CompilerDirectives.CompilationFinal;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.nodes.ExplodeLoop;
import dev.assay.arith.NarrowInt;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Operations on vectors of narrow lanes. */
final class VectorNodes {
  private VectorNodes() {}

  static final class InSlot extends LanesNode {
    private final int slot;
    private final Speculation plain = new Speculation();

    InSlot(int slot, int count, long demanded) {
      super(count, demanded);
      this.slot = slot;
    }

    @Override
    long[] read(VirtualFrame frame) {
      Object held = frame.getObject(slot);
      if (held instanceof long[] lanes) {
        return lanes;
      }
      plain.lose();
      return unbox(held);
    }
  }

  static final class Fixed extends LanesNode {
    @CompilationFinal(dimensions = 1)
    private final long[] lanes;

    Fixed(long[] lanes) {
      super(lanes.length, -1);
      this.lanes = lanes;
    }

    @Override
    long[] read(VirtualFrame frame) {
      return lanes;
    }
  }

  static final class Operation extends LanesNode {
    private final CheckedOp op;
    private final LanesNode first;
    private final @Nullable LanesNode second;
    private final @Nullable LanesNode third;

    Operation(CheckedOp op, List<LanesNode> operands, long demanded) {
      super(operands.getFirst().count, demanded);
      this.op = op;
      this.first = operands.getFirst();
      this.second = operands.size() > 1 ? operands.get(1) : null;
      this.third = operands.size() > 2 ? operands.get(2) : null;
    }

    @Override
    @ExplodeLoop
    long[] read(VirtualFrame frame) {
      long[] a = first.read(frame);
      long[] b = second == null ? a : second.read(frame);
      long[] c = third == null ? a : third.read(frame);
      long[] lanes = new long[count];
      for (int i = 0; i < count; i++) {
        if (demands(i)) {
          lanes[i] = op.apply(a[i], second == null ? 0 : b[i], third == null ? 0 : c[i]);
        }
      }
      return lanes;
    }
  }

  /** A scalar in every lane. */
  static final class Splat extends LanesNode {
    private final NarrowNode value;

    Splat(NarrowNode value, int count) {
      super(count, -1);
      this.value = value;
    }

    @Override
    @ExplodeLoop
    long[] read(VirtualFrame frame) {
      long bits = value.read(frame);
      long[] lanes = new long[count];
      for (int i = 0; i < count; i++) {
        lanes[i] = bits;
      }
      return lanes;
    }
  }

  static final class Choose extends LanesNode {
    private final LanesNode condition;
    private final LanesNode whenTrue;
    private final LanesNode whenFalse;

    Choose(LanesNode condition, LanesNode whenTrue, LanesNode whenFalse) {
      super(whenTrue.count, -1);
      this.condition = condition;
      this.whenTrue = whenTrue;
      this.whenFalse = whenFalse;
    }

    @Override
    @ExplodeLoop
    long[] read(VirtualFrame frame) {
      long[] test = condition.read(frame);
      long[] a = whenTrue.read(frame);
      long[] b = whenFalse.read(frame);
      long[] lanes = new long[count];
      for (int i = 0; i < count; i++) {
        long x = a[i];
        long y = b[i];
        lanes[i] = test[i] != 0 ? x : y;
      }
      return lanes;
    }
  }

  /** A shuffle, or an insertion at a constant lane. */
  static final class Shuffle extends LanesNode {
    private final LanesNode left;
    private final LanesNode right;

    @CompilationFinal(dimensions = 1)
    private final int[] mask;

    Shuffle(LanesNode left, LanesNode right, int[] mask, long demanded) {
      super(mask.length, demanded);
      this.left = left;
      this.right = right;
      this.mask = mask;
    }

    @Override
    @ExplodeLoop
    long[] read(VirtualFrame frame) {
      long[] a = left.read(frame);
      long[] b = right.read(frame);
      long[] lanes = new long[count];
      for (int i = 0; i < count; i++) {
        if (demands(i)) {
          lanes[i] = mask[i] < left.count ? a[mask[i]] : b[mask[i] - left.count];
        }
      }
      return lanes;
    }
  }

  /** A little-endian {@code bitcast}, where one lane width divides the other. */
  static final class Regroup extends LanesNode {
    private final LanesNode value;
    private final int from;
    private final int to;

    Regroup(LanesNode value, int from, int to) {
      super(value.count * from / to, -1);
      this.value = value;
      this.from = from;
      this.to = to;
    }

    @Override
    @ExplodeLoop
    long[] read(VirtualFrame frame) {
      long[] source = value.read(frame);
      long[] lanes = new long[count];
      int unit = Math.min(from, to);
      for (int bit = 0; bit < count * to; bit += unit) {
        lanes[bit / to] |=
            NarrowInt.truncate(source[bit / from] >>> (bit % from), unit) << (bit % to);
      }
      return lanes;
    }
  }

  static final class Extract extends NarrowNode {
    private final LanesNode vector;
    private final NarrowNode index;

    Extract(LanesNode vector, NarrowNode index) {
      this.vector = vector;
      this.index = index;
    }

    @Override
    long compute(VirtualFrame frame) {
      long[] lanes = vector.read(frame);
      long lane = index.read(frame);
      if (lane < 0 || lane >= vector.count) {
        throw bail();
      }
      return lanes[(int) lane];
    }
  }

  static final class Reduce extends NarrowNode {
    private final CheckedOp step;
    private final LanesNode vector;

    Reduce(CheckedOp step, LanesNode vector) {
      this.step = step;
      this.vector = vector;
    }

    @Override
    @ExplodeLoop
    long compute(VirtualFrame frame) {
      long[] lanes = vector.read(frame);
      long result = lanes[0];
      for (int i = 1; i < vector.count; i++) {
        result = step.apply(result, lanes[i], 0);
      }
      return result;
    }
  }
}
