package dev.assay.nodes.fast;

import com.oracle.truffle.api.frame.VirtualFrame;
import dev.assay.arith.NarrowInt;
import dev.assay.ir.Instruction;
import dev.assay.runtime.Addresses;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Pointer;
import dev.assay.semantics.IntComparison;
import dev.assay.semantics.PointerComparison;
import dev.assay.semantics.ValueContract;
import org.jspecify.annotations.Nullable;

/** Operations on pointers. */
final class PointerNodes {
  private PointerNodes() {}

  static final class Choose extends PointerNode {
    private final NarrowNode condition;
    private final PointerNode whenTrue;
    private final PointerNode whenFalse;
    private final Arms arms;

    Choose(NarrowNode condition, PointerNode whenTrue, PointerNode whenFalse, Arms arms) {
      this.arms = arms;
      this.condition = condition;
      this.whenTrue = whenTrue;
      this.whenFalse = whenFalse;
    }

    @Override
    Pointer compute(VirtualFrame frame) {
      if (arms.areEager()) {
        try {
          Pointer a = whenTrue.read(frame);
          Pointer b = whenFalse.read(frame);
          return condition.read(frame) != 0 ? Slot.fresh(a) : Slot.fresh(b);
        } catch (Bail bail) {
          arms.turnLazy(bail);
        }
      }
      return condition.read(frame) != 0
          ? Slot.fresh(whenTrue.read(frame))
          : Slot.fresh(whenFalse.read(frame));
    }
  }

  /** {@code inttoptr} from an integer of the pointer's width. */
  static final class AtAddress extends PointerNode {
    private final Addresses addresses;
    private final NarrowNode address;

    AtAddress(Addresses addresses, NarrowNode address) {
      this.addresses = addresses;
      this.address = address;
    }

    @Override
    Pointer compute(VirtualFrame frame) {
      return Slot.fresh(addresses.pointerAt(address.read(frame)));
    }
  }

  static final class Restricted extends PointerNode {
    private final ValueContract contract;
    private final PointerNode value;

    Restricted(ValueContract contract, PointerNode value) {
      this.contract = contract;
      this.value = value;
    }

    @Override
    Pointer compute(VirtualFrame frame) {
      Pointer pointer = value.read(frame);
      if (!contract.holds(pointer)) {
        throw bail();
      }
      return pointer;
    }
  }

  static final class Compare extends NarrowNode {
    private final Instruction instruction;
    private final @Nullable ComparisonListener listener;
    private final PointerComparison comparison;
    private final IntComparison op;
    private final long mask;
    private final boolean tracking;
    private final PointerNode left;
    private final PointerNode right;

    Compare(
        Instruction instruction,
        @Nullable ComparisonListener listener,
        PointerComparison comparison,
        boolean tracking,
        PointerNode left,
        PointerNode right) {
      this.instruction = instruction;
      this.listener = listener;
      this.comparison = comparison;
      this.op = comparison.onAddresses();
      this.mask = NarrowInt.mask(op.operandWidth(0));
      this.tracking = tracking;
      this.left = left;
      this.right = right;
    }

    @Override
    long compute(VirtualFrame frame) {
      Pointer a = left.read(frame);
      Pointer b = right.read(frame);
      long x = a.address() & mask;
      long y = b.address() & mask;
      if (listener != null) {
        ScalarNodes.Reported.report(listener, instruction, x, y);
      }
      if ((tracking && !comparison.isSettled(a, b)) || op.fails(x, y, 0)) {
        throw bail();
      }
      return op.apply(x, y, 0);
    }
  }

  /** {@code ptrtoint} and {@code ptrtoaddr}. */
  static final class Address extends NarrowNode {
    private final Addresses addresses;
    private final boolean tracking;
    private final boolean exposes;
    private final long mask;
    private final PointerNode value;
    private final Speculation exposed = new Speculation();

    Address(Machine machine, boolean exposes, int width, PointerNode value) {
      this.addresses = machine.addresses();
      this.tracking = machine.choices().isTracking();
      this.exposes = exposes;
      this.mask = NarrowInt.mask(width);
      this.value = value;
    }

    @Override
    long compute(VirtualFrame frame) {
      Pointer pointer = value.read(frame);
      if (tracking && pointer.object().hasChosenAddress()) {
        throw bail();
      }
      if (exposes && !pointer.object().isExposed()) {
        exposed.lose();
        addresses.expose(pointer.object());
      }
      return pointer.address() & mask;
    }
  }
}
