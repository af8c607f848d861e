package dev.assay.nodes.fast;

import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.CompilerDirectives.CompilationFinal;
import com.oracle.truffle.api.frame.VirtualFrame;
import dev.assay.arith.NarrowInt;
import dev.assay.runtime.Addresses;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Pointer;
import dev.assay.semantics.IntComparison;
import dev.assay.semantics.PointerComparison;
import dev.assay.semantics.ValueContract;

/** Operations on pointers. */
final class PointerNodes {
  private PointerNodes() {}

  /**
   * What one step of a {@code getelementptr} must check.
   *
   * @param base that it starts in bounds
   * @param result that it ends in bounds, which a later step or the access may see to instead
   * @param unsigned that it does not go backwards
   * @param alone whether it is the only step
   * @param alignmentMask the bits that must be clear in the base's address, on behalf of the access
   */
  record Checks(
      boolean base, boolean result, boolean unsigned, boolean alone, long alignmentMask) {}

  /**
   * One step of a {@code getelementptr}. Staying within the object keeps every flag's promise but
   * that of {@code nuw}, so that is the only case that is fast.
   */
  static final class Offset extends PointerNode {
    private final PointerNode base;
    private final NarrowNode index;
    private final int indexWidth;
    private final long stride;
    private final int offsetWidth;
    private final boolean promises;
    private final boolean checksBase;
    private final boolean checksResult;
    private final boolean unsigned;
    private final boolean alone;
    private final long alignmentMask;
    @CompilationFinal private boolean anyDirection;

    Offset(
        PointerNode base,
        NarrowNode index,
        int indexWidth,
        long stride,
        int offsetWidth,
        boolean promises,
        Checks checks) {
      this.base = base;
      this.index = index;
      this.indexWidth = indexWidth;
      this.stride = stride;
      this.offsetWidth = offsetWidth;
      this.promises = promises;
      this.checksBase = checks.base();
      this.checksResult = checks.result();
      this.unsigned = checks.unsigned();
      this.alone = checks.alone();
      this.alignmentMask = checks.alignmentMask();
    }

    @Override
    Pointer compute(VirtualFrame frame) {
      Pointer from = base.read(frame);
      long steps = NarrowInt.signed(index.read(frame), indexWidth);
      long sum = from.offset() + steps * stride;
      if (alignmentMask != 0 && (from.address() & alignmentMask) != 0) {
        throw bail();
      }
      if (!promises) {
        return new Pointer(from.object(), NarrowInt.signed(sum, offsetWidth), from.tag());
      }
      if (!anyDirection) {
        // Going forwards, only the end needs an upper bound, and the product cannot wrap. The masks
        // change nothing, but tell the compiler that the access need not test the sign.
        if (((checksBase ? from.offset() : 0) | steps) >>> 31 == 0) {
          long end =
              (checksBase ? from.offset() & Integer.MAX_VALUE : from.offset())
                  + (steps & Integer.MAX_VALUE) * stride;
          if (!checksResult || Long.compareUnsigned(end, from.object().size()) <= 0) {
            return new Pointer(from.object(), end, from.tag());
          }
        }
        CompilerDirectives.transferToInterpreterAndInvalidate();
        anyDirection = true;
      }
      Pointer to = new Pointer(from.object(), sum, from.tag());
      if (!from.isInBounds()
          || (unsigned ? steps >>> 31 != 0 : stride != 1 && steps != (int) steps)
          || (checksResult ? !to.isInBounds() : sum < 0)) {
        lose();
        // With no other step, a zero index is allowed on any pointer.
        if (steps != 0 || !alone) {
          throw bail();
        }
      }
      return to;
    }
  }

  static final class Choose extends PointerNode {
    private final NarrowNode condition;
    private final PointerNode whenTrue;
    private final PointerNode whenFalse;

    Choose(NarrowNode condition, PointerNode whenTrue, PointerNode whenFalse) {
      this.condition = condition;
      this.whenTrue = whenTrue;
      this.whenFalse = whenFalse;
    }

    @Override
    Pointer compute(VirtualFrame frame) {
      Pointer a = whenTrue.read(frame);
      Pointer b = whenFalse.read(frame);
      return condition.read(frame) != 0 ? Slot.fresh(a) : Slot.fresh(b);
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
    private final PointerComparison comparison;
    private final IntComparison op;
    private final long mask;
    private final boolean tracking;
    private final PointerNode left;
    private final PointerNode right;

    Compare(PointerComparison comparison, boolean tracking, PointerNode left, PointerNode right) {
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
