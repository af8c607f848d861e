package dev.assay.semantics;

import dev.assay.arith.IntOp;
import dev.assay.arith.IntPredicate;
import dev.assay.runtime.Allocation;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Uncertain;
import dev.assay.runtime.Values;
import org.jspecify.annotations.Nullable;

/** Operations whose operands depend on the same choice, so that it drops out or carries over. */
final class Correlation {
  private Correlation() {}

  /** Whether every choice gives the same result, as in {@code x ^ x} or {@code end - start}. */
  @SuppressWarnings("ReferenceEquality") // Two choices that happen to be equal are still two.
  static boolean cancels(ScalarOp op, Object[] operands) {
    if (!(op instanceof LaneOp lanes) || operands.length != 2) {
      return false;
    }
    Object meaning = lanes.meaning();
    if (operands[0] == operands[1]) {
      return meaning == IntOp.XOR || meaning == IntOp.SUB || meaning instanceof IntPredicate;
    }
    if (operands[0] instanceof Uncertain some
        && some.detail() instanceof Uncertain.NonZero
        && meaning instanceof IntPredicate predicate) {
      return operands[1].equals(0L) && (predicate.isEquality() || !some.free().isNegative());
    }
    Pointer left = pointerOf(operands[0]);
    Pointer right = pointerOf(operands[1]);
    if (left == null || right == null || !left.isInBounds() || !right.isInBounds()) {
      return false;
    }
    boolean unsigned = meaning instanceof IntPredicate predicate && !predicate.isSigned();
    return left.object() == right.object()
        ? unsigned || meaning == IntOp.SUB
        : unsigned && lanes.flags() == 0 && (left.isNull() || right.isNull());
  }

  /** The object whose address the result is, give or take a fixed offset. */
  static Uncertain.@Nullable AddressOf addressIn(ScalarOp op, Object[] operands) {
    if (!(op instanceof IntArithmetic arithmetic)
        || (operands[0] instanceof Uncertain) == (operands[1] instanceof Uncertain)) {
      return null;
    }
    Object moved =
        switch (arithmetic.meaning()) {
          case ADD -> operands[operands[0] instanceof Uncertain ? 0 : 1];
          case SUB -> operands[0];
          default -> null;
        };
    return moved instanceof Uncertain some && some.detail() instanceof Uncertain.AddressOf address
        ? address
        : null;
  }

  private static @Nullable Pointer pointerOf(Object scalar) {
    if (scalar instanceof Uncertain some
        && some.detail() instanceof Uncertain.AddressOf(Allocation object)) {
      return new Pointer(object, Values.bits(some.value(), some.width()).low() - object.base());
    }
    return scalar.equals(0L) ? Pointer.NULL : null;
  }
}
