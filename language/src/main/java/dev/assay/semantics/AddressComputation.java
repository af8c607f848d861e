package dev.assay.semantics;

import dev.assay.arith.CastOp;
import dev.assay.arith.Flags;
import dev.assay.arith.IntOp;
import dev.assay.arith.NarrowInt;
import dev.assay.arith.WideInt;
import dev.assay.ir.Gep;
import dev.assay.ir.PointerType;
import dev.assay.runtime.Allocation;
import dev.assay.runtime.Geometry;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Values;
import java.util.List;

/** {@code getelementptr} on one lane. The operands are the base and the indices. */
final class AddressComputation implements ScalarOp {
  private final List<Gep.Step> steps;
  private final Geometry geometry;
  private final int pointerWidth;
  private final int width;
  private final boolean inBounds;
  private final int wrapFlags;

  AddressComputation(Gep gep, Geometry geometry) {
    this.steps = gep.steps(geometry.layout());
    this.geometry = geometry;
    this.pointerWidth = geometry.bits(gep.type().scalar());
    this.width =
        Math.min(
            Long.SIZE,
            geometry.layout().indexBits(((PointerType) gep.type().scalar()).addressSpace()));
    this.inBounds = Flags.has(gep.flags(), Flags.INBOUNDS);
    this.wrapFlags =
        (gep.flags() & Flags.NUW)
            | (Flags.hasAny(gep.flags(), Flags.INBOUNDS | Flags.NUSW) ? Flags.NSW : 0);
  }

  @Override
  public int resultWidth() {
    return pointerWidth;
  }

  @Override
  public boolean mayBePoison(Object[] operands) {
    return wrapFlags != 0;
  }

  @Override
  public Object apply(Machine machine, Object[] operands) {
    Pointer base = (Pointer) operands[0];
    Pointer pointer = base;
    long total = 0;
    for (int i = 0; i < steps.size(); i++) {
      long offset;
      boolean moves;
      switch (steps.get(i)) {
        case Gep.Field field -> {
          offset = geometry.offsetOf(field.struct(), field.index());
          moves = field.index() != 0;
        }
        case Gep.Scaled scaled -> {
          WideInt given =
              Values.bits(operands[i + 1], geometry.bits(scaled.index().type().scalar()));
          long index = given.extend(width, true).low();
          long stride =
              NarrowInt.truncate(
                  scaled.stride() * (scaled.element().isScalable() ? geometry.vscale() : 1), width);
          if ((given.width() > width && CastOp.TRUNC.isPoison(given, width, wrapFlags))
              || IntOp.MUL.isPoison(index, stride, width, wrapFlags)) {
            return machine.poison(
                "index " + given.signedValue() + " times " + stride + " bytes wraps");
          }
          offset = IntOp.MUL.apply(index, stride, width);
          moves = index != 0;
        }
      }
      Pointer next =
          new Pointer(
              base.object(), NarrowInt.signed(pointer.offset() + offset, width), base.tag());
      if (inBounds && moves && !staysInBounds(machine, pointer, next)) {
        long outside = (pointer.isInBounds() ? next : pointer).offset();
        base.object().noteExceeded(outside, 0);
        return machine.poison(
            () ->
                "offset "
                    + outside
                    + " is outside "
                    + (base.isNull() ? "the null pointer's empty object" : base.object()));
      }
      if (IntOp.ADD.isPoison(total, offset, width, wrapFlags)
          || addressWraps(NarrowInt.truncate(pointer.address(), width), offset)) {
        return machine.poison(
            "adding " + NarrowInt.signed(offset, width) + " to the address wraps");
      }
      total = IntOp.ADD.apply(total, offset, width);
      pointer = next;
    }
    // Another placement of the object might have wrapped.
    if (wrapFlags != 0 && !pointer.isInBounds() && base.object().hasChosenAddress()) {
      machine.choices().follow();
    }
    return pointer;
  }

  private boolean addressWraps(long address, long offset) {
    boolean carries = IntOp.ADD.isPoison(address, offset, width, Flags.NUW);
    return (Flags.has(wrapFlags, Flags.NUW) && carries)
        || (Flags.has(wrapFlags, Flags.NSW) && carries != NarrowInt.isNegative(offset, width));
  }

  private static boolean staysInBounds(Machine machine, Pointer from, Pointer to) {
    if (from.object() != Allocation.WILDCARD) {
      return machine.addresses().place(from).isInBounds()
          && machine.addresses().place(to).isInBounds();
    }
    Pointer bound = machine.addresses().resolve(from);
    if (bound.object() == Allocation.WILDCARD
        || !bound.plus(to.offset() - from.offset()).isInBounds()) {
      // An object that this run knows nothing of, or a dead one, might lie there.
      machine.choices().follow();
    }
    return true;
  }
}
