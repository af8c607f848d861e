package dev.assay.analysis.simplify;

import dev.assay.analysis.Definedness;
import dev.assay.arith.Flags;
import dev.assay.arith.IntOp;
import dev.assay.arith.IntPredicate;
import dev.assay.arith.WideInt;
import dev.assay.ir.Constants;
import dev.assay.ir.IntBinary;
import dev.assay.ir.IntCompare;
import dev.assay.ir.PoisonConstant;
import dev.assay.ir.Select;
import dev.assay.ir.UndefConstant;
import dev.assay.ir.Value;
import org.jspecify.annotations.Nullable;

/**
 * The identities of {@code select}. The arm that is not chosen may be poison, so it is never
 * exposed.
 */
final class SelectRules {
  private SelectRules() {}

  static @Nullable Value simplify(Value condition, Value ifTrue, Value ifFalse) {
    if (ifTrue.equals(ifFalse)
        || IntegerRules.isAllOnes(condition)
        || mayBecome(ifFalse, ifTrue, condition)) {
      return ifTrue;
    }
    if (IntegerRules.isZero(condition)
        || condition instanceof UndefConstant
        || mayBecome(ifTrue, ifFalse, condition)) {
      return ifFalse;
    }
    if (ifTrue instanceof Select inner
        && inner.condition().equals(condition)
        && inner.ifFalse().equals(ifFalse)
        && inner.flags() == Flags.NONE
        && Definedness.isNeverUndef(condition)) {
      return inner;
    }
    if (condition.type().equals(ifTrue.type())) {
      Value logical = ofConditions(condition, ifTrue, ifFalse);
      if (logical != null) {
        return logical;
      }
    }
    if (condition instanceof IntCompare compare
        && compare.predicate().isEquality()
        && ifTrue.type().isIntOrIntVector()) {
      boolean equal = compare.predicate() == IntPredicate.EQ;
      return ofEquality(compare, equal ? ifTrue : ifFalse, equal ? ifFalse : ifTrue);
    }
    return null;
  }

  /** Undef may become any value but poison. */
  private static boolean mayBecome(Value arm, Value other, Value condition) {
    return arm instanceof PoisonConstant
        || (arm instanceof UndefConstant && Definedness.impliesPoison(other, condition));
  }

  private static @Nullable Value ofConditions(Value condition, Value ifTrue, Value ifFalse) {
    Boolean first = valueWhen(condition, true, ifTrue);
    Boolean second = valueWhen(condition, false, ifFalse);
    if (first == null || second == null) {
      return null;
    }
    return first.equals(second)
        ? CompareRules.truth(condition.type(), first)
        : first ? condition : Conditions.negated(condition);
  }

  private static @Nullable Boolean valueWhen(Value condition, boolean holds, Value arm) {
    WideInt constant = Constants.intValue(arm);
    return constant != null
        ? Boolean.valueOf(constant.isOne())
        : Conditions.implied(condition, holds, arm);
  }

  /** Not for pointers: two that are equal can differ in what they may access. */
  private static @Nullable Value ofEquality(IntCompare compare, Value whenEqual, Value otherwise) {
    Value a = compare.left();
    Value b = compare.right();
    boolean same =
        (whenEqual.equals(a) && otherwise.equals(b))
            || (whenEqual.equals(b) && otherwise.equals(a));
    if (same
        || !(otherwise instanceof IntBinary binary)
        || !IntegerRules.isZero(b)
        || !binary.right().equals(a)) {
      return same ? otherwise : null;
    }
    // Zero is the identity of these, and no flag makes them poison for it.
    boolean identity =
        binary.op().isShift()
            || binary.op() == IntOp.ADD
            || binary.op() == IntOp.SUB
            || binary.op() == IntOp.OR
            || binary.op() == IntOp.XOR;
    return identity && binary.left().equals(whenEqual) ? otherwise : null;
  }
}
