package dev.assay.transform.vector;

import dev.assay.analysis.Address;
import dev.assay.analysis.Aliasing;
import dev.assay.arith.CastOp;
import dev.assay.arith.Flags;
import dev.assay.arith.FloatPredicate;
import dev.assay.arith.IntOp;
import dev.assay.arith.IntPredicate;
import dev.assay.ir.Cast;
import dev.assay.ir.Constant;
import dev.assay.ir.FloatCompare;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntBinary;
import dev.assay.ir.IntCompare;
import dev.assay.ir.IntConstant;
import dev.assay.ir.IntType;
import dev.assay.ir.Intrinsic;
import dev.assay.ir.Load;
import dev.assay.ir.Select;
import dev.assay.ir.Store;
import dev.assay.ir.Value;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Groups of scalar instructions that a back end turns into one. */
final class Idioms {
  private static final int MAX_PIECES = 8;

  private Idioms() {}

  /** A compare and select as the minimum, maximum or absolute value that they are, or null. */
  static @Nullable Form asIntrinsic(Select select) {
    if (!(select.condition() instanceof IntCompare || select.condition() instanceof FloatCompare)) {
      return null;
    }
    Instruction test = (Instruction) select.condition();
    List<Value> arms = List.of(select.ifTrue(), select.ifFalse());
    boolean inOrder = arms.equals(test.operands());
    if (!inOrder && !arms.reversed().equals(test.operands())) {
      return test instanceof IntCompare compare ? asAbsolute(select, compare) : null;
    }
    if (test instanceof IntCompare compare) {
      IntPredicate order = inOrder ? compare.predicate() : compare.predicate().swapped();
      Intrinsic extremum =
          order.isSigned()
              ? order.isLess() ? Intrinsic.SMIN : Intrinsic.SMAX
              : order.isLess() ? Intrinsic.UMIN : Intrinsic.UMAX;
      return order.isEquality()
          ? null
          : new Form(new Action.Apply(extremum), List.copyOf(test.operands()), Flags.NONE);
    }
    FloatPredicate predicate = ((FloatCompare) test).predicate();
    Intrinsic extremum =
        switch (inOrder ? predicate : predicate.swapped()) {
          case OLT, OLE, ULT, ULE -> Intrinsic.MINNUM;
          case OGT, OGE, UGT, UGE -> Intrinsic.MAXNUM;
          default -> null;
        };
    return extremum != null && test.hasFlag(Flags.NNAN) && select.hasFlag(Flags.NSZ)
        ? new Form(new Action.Apply(extremum), List.copyOf(test.operands()), Flags.NNAN | Flags.NSZ)
        : null;
  }

  private static @Nullable Form asAbsolute(Select select, IntCompare test) {
    IntPredicate predicate = test.predicate();
    if (!predicate.isSigned()
        || !(test.right() instanceof IntConstant bound)
        || !(bound.isZero() || (bound.isAllOnes() && predicate == IntPredicate.SGT))) {
      return null;
    }
    Value ifNegative = predicate.isLess() ? select.ifTrue() : select.ifFalse();
    Value otherwise = predicate.isLess() ? select.ifFalse() : select.ifTrue();
    return otherwise.equals(test.left())
            && ifNegative instanceof IntBinary negation
            && negation.op() == IntOp.SUB
            && negation.left() instanceof Constant zero
            && zero.isZero()
            && negation.right().equals(otherwise)
        ? new Form(new Action.Apply(Intrinsic.ABS), List.of(otherwise), Flags.NONE)
        : null;
  }

  /** Whether a value joins shifted loads of neighbouring bytes, which one wider load does. */
  static boolean isCombinedLoad(Value value, Aliasing aliasing) {
    if (!isOr(value)) {
      return false;
    }
    TreeMap<Long, Load> byShift = new TreeMap<>();
    Deque<Value> work = new ArrayDeque<>(List.of(value));
    while (!work.isEmpty()) {
      Value piece = work.pop();
      if (isOr(piece) && work.size() + byShift.size() < MAX_PIECES) {
        work.addAll(((Instruction) piece).operands());
        continue;
      }
      Shifted shifted = Shifted.of(piece, IntOp.SHL);
      if (!(shifted.value() instanceof Cast cast
              && cast.op() == CastOp.ZEXT
              && cast.value() instanceof Load load)
          || byShift.put(shifted.bits(), load) != null) {
        return false;
      }
    }
    Address first = aliasing.addressOf(byShift.firstEntry().getValue().pointer());
    return Integer.bitCount(byShift.size()) == 1
        && byShift.entrySet().stream()
            .allMatch(
                piece ->
                    Math.abs(
                                first
                                    .distanceTo(aliasing.addressOf(piece.getValue().pointer()))
                                    .orElse(Integer.MAX_VALUE))
                            * Byte.SIZE
                        == piece.getKey() - byShift.firstKey());
  }

  /** Whether neighbouring stores write the pieces of one integer, which one wider store does. */
  static boolean isSplitInteger(Store first, Store second) {
    if (!(first.value() instanceof Cast a
        && a.op() == CastOp.TRUNC
        && second.value() instanceof Cast b
        && b.op() == CastOp.TRUNC)) {
      return false;
    }
    Shifted low = Shifted.piece(a);
    Shifted high = Shifted.piece(b);
    return low.value().equals(high.value())
        && a.type() instanceof IntType(int bits)
        && Math.abs(high.bits() - low.bits()) == bits;
  }

  private static boolean isOr(Value value) {
    return value instanceof IntBinary binary && binary.op() == IntOp.OR;
  }

  private record Shifted(Value value, long bits) {
    static Shifted of(Value value, IntOp op) {
      return value instanceof IntBinary shift
              && shift.op() == op
              && shift.right() instanceof IntConstant count
          ? new Shifted(shift.left(), count.value().limited(Integer.MAX_VALUE))
          : new Shifted(value, 0);
    }

    static Shifted piece(Cast truncation) {
      Value value = truncation.value();
      if (value instanceof IntBinary mask
          && mask.op() == IntOp.AND
          && mask.right() instanceof Constant) {
        value = mask.left();
      }
      return of(
          value,
          value instanceof IntBinary shift && shift.op() == IntOp.ASHR ? IntOp.ASHR : IntOp.LSHR);
    }
  }
}
