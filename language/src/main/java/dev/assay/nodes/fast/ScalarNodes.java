package dev.assay.nodes.fast;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.frame.VirtualFrame;
import dev.assay.arith.CastOp;
import dev.assay.ir.Instruction;
import dev.assay.semantics.IntComparison;
import dev.assay.semantics.ValueContract;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Operations on narrow scalars. */
final class ScalarNodes {
  private ScalarNodes() {}

  static final class Operation extends NarrowNode {
    private final CheckedOp op;
    private final NarrowNode first;
    private final @Nullable NarrowNode second;
    private final @Nullable NarrowNode third;

    Operation(CheckedOp op, List<NarrowNode> operands) {
      this.op = op;
      this.first = operands.getFirst();
      this.second = operands.size() > 1 ? operands.get(1) : null;
      this.third = operands.size() > 2 ? operands.get(2) : null;
    }

    @Override
    long compute(VirtualFrame frame) {
      return op.apply(
          first.read(frame),
          second == null ? 0 : second.read(frame),
          third == null ? 0 : third.read(frame));
    }
  }

  static final class Compare extends NarrowNode {
    private final IntComparison op;
    private final NarrowNode left;
    private final NarrowNode right;

    Compare(IntComparison op, NarrowNode left, NarrowNode right) {
      this.op = op;
      this.left = left;
      this.right = right;
    }

    @Override
    long compute(VirtualFrame frame) {
      long a = left.read(frame);
      long b = right.read(frame);
      if (op.fails(a, b, 0)) {
        throw bail();
      }
      return op.apply(a, b, 0);
    }
  }

  static final class Resize extends NarrowNode {
    private final CastOp op;
    private final int from;
    private final int to;
    private final int flags;
    private final NarrowNode value;

    Resize(CastOp op, int from, int to, int flags, NarrowNode value) {
      this.op = op;
      this.from = from;
      this.to = to;
      this.flags = flags;
      this.value = value;
    }

    @Override
    long compute(VirtualFrame frame) {
      long bits = value.read(frame);
      if (op.isPoison(bits, from, to, flags)) {
        throw bail();
      }
      return op.apply(bits, from, to);
    }
  }

  /** A comparison that tells a listener its operands. */
  static final class Reported extends NarrowNode {
    private final Instruction instruction;
    private final ComparisonListener listener;
    private final CheckedOp op;
    private final NarrowNode left;
    private final NarrowNode right;

    Reported(
        Instruction instruction,
        ComparisonListener listener,
        CheckedOp op,
        NarrowNode left,
        NarrowNode right) {
      this.instruction = instruction;
      this.listener = listener;
      this.op = op;
      this.left = left;
      this.right = right;
    }

    @Override
    long compute(VirtualFrame frame) {
      long a = left.read(frame);
      long b = right.read(frame);
      report(listener, instruction, a, b);
      return op.apply(a, b, 0);
    }

    @TruffleBoundary
    static void report(ComparisonListener listener, Instruction instruction, long a, long b) {
      listener.compared(instruction, a, b);
    }
  }

  static final class Choose extends NarrowNode {
    private final NarrowNode condition;
    private final NarrowNode whenTrue;
    private final NarrowNode whenFalse;
    private final Arms arms;

    Choose(NarrowNode condition, NarrowNode whenTrue, NarrowNode whenFalse, Arms arms) {
      this.condition = condition;
      this.whenTrue = whenTrue;
      this.whenFalse = whenFalse;
      this.arms = arms;
    }

    @Override
    long compute(VirtualFrame frame) {
      if (arms.areEager()) {
        try {
          long a = whenTrue.read(frame);
          long b = whenFalse.read(frame);
          return condition.read(frame) != 0 ? a : b;
        } catch (Bail bail) {
          arms.turnLazy(bail);
        }
      }
      return condition.read(frame) != 0 ? whenTrue.read(frame) : whenFalse.read(frame);
    }
  }

  /** A value that attributes or metadata restrict. */
  static final class Restricted extends NarrowNode {
    private final ValueContract contract;
    private final NarrowNode value;

    Restricted(ValueContract contract, NarrowNode value) {
      this.contract = contract;
      this.value = value;
    }

    @Override
    long compute(VirtualFrame frame) {
      long bits = value.read(frame);
      if (!contract.holds(bits)) {
        throw bail();
      }
      return bits;
    }
  }

  static final class Assume extends FastNode {
    private final NarrowNode condition;

    Assume(NarrowNode condition) {
      this.condition = condition;
    }

    @Override
    public void run(VirtualFrame frame, int slot) {
      if (condition.read(frame) == 0) {
        throw bail();
      }
    }
  }
}
