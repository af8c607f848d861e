package dev.assay.analysis.simplify;

import static java.util.Objects.requireNonNull;

import dev.assay.analysis.BitFacts;
import dev.assay.arith.Flags;
import dev.assay.arith.IntOp;
import dev.assay.arith.KnownBits;
import dev.assay.arith.WideInt;
import dev.assay.ir.Constant;
import dev.assay.ir.Constants;
import dev.assay.ir.IntBinary;
import dev.assay.ir.PoisonConstant;
import dev.assay.ir.Type;
import dev.assay.ir.UndefConstant;
import dev.assay.ir.Value;
import org.jspecify.annotations.Nullable;

/** The identities of the binary integer instructions. */
final class IntegerRules {
  private IntegerRules() {}

  /** With {@code effort} above zero, the operands' own definitions are regrouped too. */
  static @Nullable Value simplify(IntOp op, Value left, Value right, int flags, int effort) {
    Type type = left.type();
    if (left instanceof PoisonConstant || right instanceof PoisonConstant) {
      return Constants.poison(type);
    }
    if (left instanceof Constant a && right instanceof Constant b) {
      Constant folded = ConstantFolder.binary(op, a, b, flags);
      if (folded != null) {
        return folded;
      }
    }
    Value result = ordered(op, left, right, flags);
    if (result == null && op.isCommutative()) {
      result = ordered(op, right, left, flags);
    }
    if (result == null && effort > 0) {
      result = regrouped(op, left, right, effort - 1);
    }
    return result;
  }

  /** The identities that rest on what is known of the operands' bits. */
  static @Nullable Value byKnownBits(IntBinary binary) {
    // Such a result is known only if both operands are, and those have been simplified already.
    if (binary.op() == IntOp.ADD || binary.op() == IntOp.SUB || binary.op() == IntOp.XOR) {
      return null;
    }
    Value left = binary.left();
    Value right = binary.right();
    KnownBits a = BitFacts.of(left);
    KnownBits b = BitFacts.of(right);
    if (binary.op().isShift() && b.unsignedMin().limited(a.width()) == a.width()) {
      return Constants.poison(binary.type());
    }
    KnownBits result = a.apply(binary.op(), b, binary.flags());
    if (result.isConstant() && !result.hasConflict()) {
      return Constants.integer(binary.type(), result.one());
    }
    return switch (binary.op()) {
      case AND ->
          a.zero().or(b.one()).isAllOnes() ? left : b.zero().or(a.one()).isAllOnes() ? right : null;
      case OR ->
          a.one().or(b.zero()).isAllOnes() ? left : b.one().or(a.zero()).isAllOnes() ? right : null;
      case UREM -> a.unsignedMax().ult(b.unsignedMin()) ? left : null;
      case SREM ->
          a.isNonNegative() && b.isNonNegative() && a.unsignedMax().ult(b.unsignedMin())
              ? left
              : null;
      case ASHR -> BitFacts.signBits(left, a) == a.width() ? left : undoesShift(binary);
      case LSHR -> undoesShift(binary);
      case ADD, SUB, MUL, UDIV, SDIV, SHL, XOR -> null;
    };
  }

  static boolean isZero(Value value) {
    return value instanceof Constant constant && constant.isZero();
  }

  static boolean isAllOnes(Value value) {
    WideInt constant = Constants.intValue(value);
    return constant != null && constant.isAllOnes();
  }

  private static boolean isOne(Value value) {
    WideInt constant = Constants.intValue(value);
    return constant != null && constant.isOne();
  }

  /** The instruction if it is an {@code op}, otherwise null. */
  static @Nullable IntBinary as(IntOp op, Value value) {
    return value instanceof IntBinary binary && binary.op() == op ? binary : null;
  }

  /** If {@code value} is an {@code op} of {@code operand} and something else, that. */
  static @Nullable Value otherOperand(IntOp op, Value value, Value operand) {
    IntBinary binary = as(op, value);
    if (binary == null) {
      return null;
    }
    return binary.right().equals(operand)
        ? binary.left()
        : op.isCommutative() && binary.left().equals(operand) ? binary.right() : null;
  }

  private static @Nullable Value ordered(IntOp op, Value x, Value y, int flags) {
    Type type = x.type();
    if (y instanceof UndefConstant) {
      return switch (op) {
        case ADD, SUB, XOR -> y;
        case AND, MUL -> Constants.zero(type);
        case OR -> Constants.allOnes(type);
        case UDIV, SDIV, UREM, SREM, SHL, LSHR, ASHR -> Constants.poison(type);
      };
    }
    return switch (op) {
      case ADD -> add(x, y);
      case SUB -> subtract(x, y, flags);
      case MUL -> multiply(x, y);
      case UDIV, SDIV -> divide(op, x, y);
      case UREM, SREM -> remainder(op, x, y);
      case SHL, LSHR, ASHR -> shift(op, x, y);
      case AND, OR -> andOr(op, x, y);
      case XOR ->
          isZero(y)
              ? x
              : x.equals(y)
                  ? Constants.zero(type)
                  : x.equals(Conditions.negated(y)) ? Constants.allOnes(type) : null;
    };
  }

  private static @Nullable Value add(Value x, Value y) {
    if (isZero(y)) {
      return x;
    }
    if (x.equals(Conditions.negated(y))) {
      return Constants.allOnes(x.type());
    }
    return otherOperand(IntOp.SUB, x, y);
  }

  private static @Nullable Value subtract(Value x, Value y, int flags) {
    if (isZero(y) || x instanceof UndefConstant) {
      return x;
    }
    if (x.equals(y) || (isZero(x) && Flags.has(flags, Flags.NUW))) {
      return Constants.zero(x.type());
    }
    IntBinary inner = as(IntOp.SUB, y);
    return inner != null && inner.left().equals(x) ? inner.right() : otherOperand(IntOp.ADD, x, y);
  }

  private static @Nullable Value multiply(Value x, Value y) {
    if (isZero(y) || isOne(y)) {
      return isZero(y) ? y : x;
    }
    return x instanceof IntBinary quotient
            && quotient.op().isDivision()
            && quotient.hasFlag(Flags.EXACT)
            && quotient.right().equals(y)
        ? quotient.left()
        : null;
  }

  private static @Nullable Value divide(IntOp op, Value x, Value y) {
    if (isZero(y)) {
      return Constants.poison(x.type());
    }
    if (isZero(x) || isOne(y)) {
      return x;
    }
    if (x.equals(y)) {
      return Constants.integer(x.type(), 1);
    }
    if (otherOperand(op == IntOp.SDIV ? IntOp.SREM : IntOp.UREM, x, y) != null) {
      return Constants.zero(x.type());
    }
    return exactFactor(op, x, y);
  }

  private static @Nullable Value remainder(IntOp op, Value x, Value y) {
    if (isZero(y)) {
      return Constants.poison(x.type());
    }
    if (isZero(x)
        || isOne(y)
        || x.equals(y)
        || (op == IntOp.SREM && isAllOnes(y))
        || exactFactor(op, x, y) != null) {
      return Constants.zero(x.type());
    }
    return otherOperand(op, x, y) != null ? x : null;
  }

  /** The other factor, if {@code product} is a multiple of {@code factor} that did not wrap. */
  private static @Nullable Value exactFactor(IntOp division, Value product, Value factor) {
    boolean exact =
        product instanceof IntBinary binary
            && binary.hasFlag(division.isSignedDivision() ? Flags.NSW : Flags.NUW);
    return exact ? otherOperand(IntOp.MUL, product, factor) : null;
  }

  private static @Nullable Value shift(IntOp op, Value x, Value y) {
    if (isZero(x)
        || isZero(y)
        || (op == IntOp.ASHR && isAllOnes(x))
        || x.type().scalar().equals(Type.I1)) {
      return x;
    }
    if (!(x instanceof IntBinary inner) || !inner.op().isShift() || !inner.right().equals(y)) {
      return null;
    }
    int lossless = op == IntOp.SHL ? Flags.EXACT : op == IntOp.LSHR ? Flags.NUW : Flags.NSW;
    return inner.hasFlag(lossless) ? inner.left() : null;
  }

  /**
   * A shift right after a shift left, when the bits that were shifted out are known to come back.
   */
  private static @Nullable Value undoesShift(IntBinary right) {
    Value original = otherOperand(IntOp.SHL, right.left(), right.right());
    WideInt count = Constants.intValue(right.right());
    if (original == null || count == null) {
      return null;
    }
    int spare =
        right.op() == IntOp.ASHR
            ? BitFacts.signBits(original) - 1
            : BitFacts.of(original).minLeadingZeros();
    return count.limited(Integer.MAX_VALUE) <= spare ? original : null;
  }

  private static @Nullable Value andOr(IntOp op, Value x, Value y) {
    boolean isAnd = op == IntOp.AND;
    Constant absorbing = isAnd ? Constants.zero(x.type()) : Constants.allOnes(x.type());
    if (x.equals(y)
        || (isAnd ? isAllOnes(y) : isZero(y))
        || otherOperand(isAnd ? IntOp.OR : IntOp.AND, y, x) != null) {
      return x;
    }
    if (y.equals(absorbing) || x.equals(Conditions.negated(y))) {
      return absorbing;
    }
    // Of two conditions, the one that settles the other stands for both.
    Boolean other = Conditions.implied(x, isAnd, y);
    if (other != null) {
      return other == isAnd ? x : absorbing;
    }
    return isAnd ? null : rejoined(x, y);
  }

  /** {@code (v & m) | (v & ~m)} is {@code v}. */
  private static @Nullable Value rejoined(Value x, Value y) {
    IntBinary first = as(IntOp.AND, x);
    Value secondMask = first == null ? null : otherOperand(IntOp.AND, y, first.left());
    if (first == null || secondMask == null) {
      return null;
    }
    WideInt a = Constants.intValue(first.right());
    WideInt b = Constants.intValue(secondMask);
    return (a != null && b != null && a.or(b).isAllOnes())
            || first.right().equals(Conditions.negated(secondMask))
        ? first.left()
        : null;
  }

  private static @Nullable Value regrouped(IntOp op, Value x, Value y, int effort) {
    if (op == IntOp.SUB) {
      IntBinary first = as(IntOp.ADD, x);
      IntBinary second = as(IntOp.ADD, y);
      boolean shared = first != null && second != null && first.left().equals(second.left());
      return shared
          ? simplify(
              op, requireNonNull(first).right(), requireNonNull(second).right(), Flags.NONE, effort)
          : null;
    }
    if (!op.isAssociative()) {
      return null;
    }
    Value result = absorbed(op, x, y, effort);
    return result != null ? result : absorbed(op, y, x, effort);
  }

  /**
   * Tries {@code (a op b) op c} as {@code a op (b op c)}, and with {@code a} and {@code b}
   * exchanged.
   */
  private static @Nullable Value absorbed(IntOp op, Value pair, Value c, int effort) {
    IntBinary inner = as(op, pair);
    for (int i = 0; inner != null && i < 2; i++) {
      Value joined = simplify(op, inner.operand(i), c, Flags.NONE, effort);
      Value whole =
          joined == null
              ? null
              : joined.equals(inner.operand(i))
                  ? pair
                  : simplify(op, inner.operand(1 - i), joined, Flags.NONE, effort);
      if (whole != null) {
        return whole;
      }
    }
    return null;
  }
}
