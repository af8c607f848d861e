package dev.assay.analysis.simplify;

import dev.assay.analysis.Address;
import dev.assay.analysis.BitFacts;
import dev.assay.arith.CastOp;
import dev.assay.arith.Flags;
import dev.assay.arith.IntPredicate;
import dev.assay.arith.KnownBits;
import dev.assay.arith.WideInt;
import dev.assay.ir.Alloca;
import dev.assay.ir.Argument;
import dev.assay.ir.Call;
import dev.assay.ir.Cast;
import dev.assay.ir.Constant;
import dev.assay.ir.Constants;
import dev.assay.ir.DataLayout;
import dev.assay.ir.GlobalVariable;
import dev.assay.ir.IntBinary;
import dev.assay.ir.IntConstant;
import dev.assay.ir.IntType;
import dev.assay.ir.Load;
import dev.assay.ir.PointerType;
import dev.assay.ir.PoisonConstant;
import dev.assay.ir.Select;
import dev.assay.ir.Type;
import dev.assay.ir.UndefConstant;
import dev.assay.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The identities of {@code icmp}. */
final class CompareRules {
  private CompareRules() {}

  static @Nullable Value simplify(
      IntPredicate predicate, Value left, Value right, DataLayout layout, int effort) {
    Type result = left.type().withScalar(Type.I1);
    if (left instanceof PoisonConstant || right instanceof PoisonConstant) {
      return Constants.poison(result);
    }
    if (left instanceof Constant a && right instanceof Constant b) {
      Constant folded = ConstantFolder.compare(predicate, a, b, Flags.NONE);
      if (folded != null) {
        return folded;
      }
    }
    if (left.equals(right) || left instanceof UndefConstant || right instanceof UndefConstant) {
      return truth(result, predicate.isTrueWhenEqual());
    }
    if (isOpaque(left)
        && (isOpaque(right)
            || (right instanceof IntConstant bound
                && (predicate.isEquality()
                    || (predicate.isSigned()
                        && bound.value().activeBits() < bound.value().width() - 1))))) {
      return null;
    }
    KnownBits leftBits = left.type().isIntOrIntVector() ? BitFacts.of(left) : null;
    KnownBits rightBits = leftBits == null ? null : BitFacts.of(right);
    Value found = ordered(predicate, left, leftBits, right, layout, effort);
    found =
        found != null
            ? found
            : ordered(predicate.swapped(), right, rightBits, left, layout, effort);
    return found != null || leftBits == null || rightBits == null
        ? found
        : truth(result, toBoolean(leftBits.compare(predicate, rightBits)));
  }

  /** Whether an integer can be anything. Most compares are of such, and need no further look. */
  private static boolean isOpaque(Value value) {
    return (value instanceof Load
            || value instanceof Argument
            || (value instanceof Call call && call.intrinsic() == null))
        && value.type() instanceof IntType type
        && type.bits() > 1
        && BitFacts.declaredRange(value) == null;
  }

  static @Nullable Boolean toBoolean(KnownBits.Truth truth) {
    return truth == KnownBits.Truth.UNKNOWN ? null : truth == KnownBits.Truth.ALWAYS;
  }

  static @Nullable Constant truth(Type type, @Nullable Boolean value) {
    return value == null ? null : Constants.integer(type, value ? 1 : 0);
  }

  /** {@code bits} are those of {@code x}, and null if that is no integer. */
  private static @Nullable Value ordered(
      IntPredicate predicate,
      Value x,
      @Nullable KnownBits bits,
      Value y,
      DataLayout layout,
      int effort) {
    Type result = x.type().withScalar(Type.I1);
    if (IntegerRules.isZero(y) && !predicate.isSigned() && BitFacts.isNonZero(x)) {
      return truth(result, predicate.accepts(1));
    }
    if (bits == null) {
      return x.type() instanceof PointerType
          ? truth(result, ofPointers(predicate, x, y, layout))
          : null;
    }
    IntPredicate known = relation(x, y, predicate.isSigned());
    if (known != null
        && (Conditions.entails(known, predicate)
            || Conditions.entails(known, predicate.inverse()))) {
      return truth(result, Conditions.entails(known, predicate));
    }
    if (x instanceof Constant) {
      return null;
    }
    WideInt bound = Constants.intValue(y);
    Boolean answer =
        bound == null ? null : toBoolean(ValueRange.of(x, bits, 0).compare(predicate, bound));
    if (answer != null) {
      return truth(result, answer);
    }
    Value condition = bound == null ? null : testedCondition(predicate, x, bound);
    return condition != null || effort == 0
        ? condition
        : overSelect(predicate, x, y, layout, effort - 1);
  }

  /** A compare of an {@code i1}, or of its extension, that gives the {@code i1} back. */
  private static @Nullable Value testedCondition(IntPredicate predicate, Value x, WideInt bound) {
    Value narrow = x;
    WideInt whenTrue = WideInt.one(1);
    List<Cast> extensions = new ArrayList<>();
    while (narrow instanceof Cast cast
        && (cast.op() == CastOp.ZEXT || cast.op() == CastOp.SEXT)
        && extensions.size() < 3) {
      extensions.addFirst(cast);
      narrow = cast.value();
    }
    if (!narrow.type().scalar().equals(Type.I1)) {
      return null;
    }
    for (Cast cast : extensions) {
      whenTrue = cast.op().apply(whenTrue, ((IntType) cast.type().scalar()).bits());
    }
    boolean holds = predicate.apply(whenTrue, bound);
    if (holds == predicate.apply(WideInt.zero(bound.width()), bound)) {
      return truth(narrow.type(), holds);
    }
    return holds ? narrow : Conditions.negated(narrow);
  }

  private static @Nullable Value overSelect(
      IntPredicate predicate, Value x, Value y, DataLayout layout, int effort) {
    if (!(x instanceof Select select)) {
      return null;
    }
    Value ifTrue = simplify(predicate, select.ifTrue(), y, layout, effort);
    Value ifFalse =
        ifTrue == null ? null : simplify(predicate, select.ifFalse(), y, layout, effort);
    if (!(ifTrue instanceof Constant && ifFalse instanceof Constant)) {
      return null;
    }
    boolean isCondition =
        IntegerRules.isAllOnes(ifTrue)
            && IntegerRules.isZero(ifFalse)
            && select.condition().type().equals(ifTrue.type());
    return isCondition ? select.condition() : ifTrue.equals(ifFalse) ? ifTrue : null;
  }

  /** How {@code x}, which is computed from {@code y}, is sure to compare with it; or null. */
  private static @Nullable IntPredicate relation(Value x, Value y, boolean signed) {
    if (x instanceof Call call) {
      return call.arguments().contains(y) ? BitFacts.extremumOrder(call) : null;
    }
    if (!(x instanceof IntBinary binary) || !binary.operands().contains(y)) {
      return null;
    }
    boolean isLeft = binary.left().equals(y);
    return switch (binary.op()) {
      case ADD -> ofSum(binary, isLeft ? binary.right() : binary.left(), signed);
      case AND -> IntPredicate.ULE;
      case OR -> IntPredicate.UGE;
      case UREM -> isLeft ? IntPredicate.ULE : IntPredicate.ULT;
      case UDIV, LSHR -> isLeft ? IntPredicate.ULE : null;
      case SUB -> isLeft && binary.hasFlag(Flags.NUW) ? IntPredicate.ULE : null;
      case XOR ->
          BitFacts.isNonZero(isLeft ? binary.right() : binary.left()) ? IntPredicate.NE : null;
      case MUL, SDIV, SREM, SHL, ASHR -> null;
    };
  }

  private static @Nullable IntPredicate ofSum(IntBinary sum, Value step, boolean signed) {
    boolean moves = BitFacts.isNonZero(step);
    KnownBits known = BitFacts.of(step);
    if (signed && sum.hasFlag(Flags.NSW) && (known.isNegative() || known.isNonNegative())) {
      return known.isNegative() ? IntPredicate.SLT : moves ? IntPredicate.SGT : IntPredicate.SGE;
    }
    if (!signed && sum.hasFlag(Flags.NUW)) {
      return moves ? IntPredicate.UGT : IntPredicate.UGE;
    }
    return moves ? IntPredicate.NE : null;
  }

  private static @Nullable Boolean ofPointers(
      IntPredicate predicate, Value x, Value y, DataLayout layout) {
    if (!predicate.isEquality()) {
      return (IntegerRules.isZero(y)
              && predicate.isUnsigned()
              && predicate.accepts(0) == predicate.accepts(1))
          ? predicate.accepts(0)
          : null;
    }
    Address a = Address.of(x, layout);
    Address b = Address.of(y, layout);
    OptionalLong distance = a.distanceTo(b);
    if (distance.isPresent()) {
      return predicate.accepts(Long.signum(distance.getAsLong()));
    }
    // Two allocas may share a slot if their lifetimes do not overlap.
    boolean distinct =
        a.base() instanceof GlobalVariable
            && !a.base().equals(b.base())
            && isInsideOwnStorage(a, layout)
            && isInsideOwnStorage(b, layout);
    return distinct ? predicate == IntPredicate.NE : null;
  }

  private static boolean isInsideOwnStorage(Address address, DataLayout layout) {
    long size = 0;
    if (address.base() instanceof Alloca alloca) {
      size = alloca.size(layout).orElse(0);
    } else if (address.base() instanceof GlobalVariable global
        && global.hasDefinitiveInitializer()
        && global.options().unnamedAddress().isEmpty()) {
      size = layout.storeSize(global.valueType());
    }
    return address.terms().isEmpty() && address.offset() >= 0 && address.offset() < size;
  }
}
