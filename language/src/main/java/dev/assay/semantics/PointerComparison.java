package dev.assay.semantics;

import dev.assay.arith.IntPredicate;
import dev.assay.ir.IntCompare;
import dev.assay.ir.IntType;
import dev.assay.runtime.Geometry;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Values;

/** {@code icmp} on pointers, which compares addresses and nothing else. */
public final class PointerComparison {
  private final IntComparison addresses;

  public PointerComparison(IntCompare compare, Geometry geometry) {
    addresses =
        new IntComparison(
            compare.predicate(),
            compare.flags(),
            new IntType(geometry.bits(compare.left().type().scalar())));
  }

  public IntComparison onAddresses() {
    return addresses;
  }

  Object apply(Machine machine, Object left, Object right) {
    int width = addresses.operandWidth(0);
    if (left instanceof Pointer a && right instanceof Pointer b && isSettled(a, b)) {
      return Lifting.scalar(
          machine, addresses, Values.of(Values.bits(a, width)), Values.of(Values.bits(b, width)));
    }
    return Lifting.scalar(
        machine,
        addresses,
        machine.addresses().toInteger(left, width, false),
        machine.addresses().toInteger(right, width, false));
  }

  /** Whether the result is the same wherever the stack and heap objects lie. */
  public boolean isSettled(Pointer a, Pointer b) {
    IntPredicate predicate = addresses.meaning();
    if (!a.object().hasChosenAddress() && !b.object().hasChosenAddress()) {
      return true;
    }
    if (addresses.flags() != 0 && a.object() != b.object()) {
      return false;
    }
    if (a.object() == b.object()) {
      return predicate.isEquality() || (predicate.isUnsigned() && a.isInBounds() && b.isInBounds());
    }
    boolean withNull = (a.isNull() && b.isInBounds()) || (b.isNull() && a.isInBounds());
    return withNull ? !predicate.isSigned() : predicate.isEquality() && isInside(a) && isInside(b);
  }

  private static boolean isInside(Pointer pointer) {
    return pointer.offset() >= 0
        && pointer.offset() < pointer.object().size()
        && !pointer.object().isDead();
  }
}
