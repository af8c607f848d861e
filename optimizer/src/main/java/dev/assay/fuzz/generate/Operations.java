package dev.assay.fuzz.generate;

import dev.assay.arith.CastOp;
import dev.assay.arith.Flags;
import dev.assay.arith.FloatOp;
import dev.assay.arith.FloatPredicate;
import dev.assay.arith.IntOp;
import dev.assay.arith.IntPredicate;
import dev.assay.arith.WideInt;
import dev.assay.ir.Constant;
import dev.assay.ir.Constants;
import dev.assay.ir.Instruction;
import dev.assay.ir.Intrinsic;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import dev.assay.ir.VectorType;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;

/**
 * Single operations on given operands. None is undefined, and only flags can make one poison:
 * divisors and shift counts are first brought into range.
 */
final class Operations {
  private final Site site;
  private final Dice dice;

  Operations(Site site) {
    this.site = site;
    this.dice = site.dice;
  }

  /** One of the style's operations, to apply to any number of operand pairs of a type. */
  BinaryOperator<Value> binary(Type type) {
    if (type.isFloatOrFloatVector()) {
      FloatOp op =
          dice.oneOf(
              FloatOp.FADD, FloatOp.FADD, FloatOp.FSUB, FloatOp.FMUL, FloatOp.FMUL, FloatOp.FDIV);
      int flags = fastFlags();
      return (left, right) -> site.at.binary(op, left, right, flags);
    }
    if (dice.chance(10)) {
      Intrinsic intrinsic =
          dice.oneOf(
              Intrinsic.SMAX,
              Intrinsic.SMIN,
              Intrinsic.UMAX,
              Intrinsic.UMIN,
              Intrinsic.UADD_SAT,
              Intrinsic.SADD_SAT,
              Intrinsic.USUB_SAT,
              Intrinsic.SSUB_SAT);
      return (left, right) -> site.at.call(intrinsic, List.of(type), left, right);
    }
    IntOp chosen = dice.pick(site.style.operations());
    IntOp op =
        Style.bits(type) < 3 && (chosen.isDivision() || chosen.isShift()) ? IntOp.XOR : chosen;
    return (left, right) -> integer(op, left, right);
  }

  Value integer(IntOp op, Value left, Value right) {
    // Few inputs satisfy the other flags, and a function that is always poison tests nothing.
    int flags =
        dice.chance(site.style.flagPercent())
            ? op.allowedFlags()
                & (dice.chance(25)
                    ? dice.someOf(-1)
                    : op == IntOp.SUB
                        ? Flags.NSW
                        : dice.oneOf(Flags.NSW, Flags.NSW, Flags.NUW, Flags.NSW | Flags.NUW))
            : Flags.NONE;
    Value safe =
        op.isDivision()
            ? divisor(op, right)
            : op.isShift()
                ? shiftCount(right)
                : flags != Flags.NONE && right instanceof Constant && !Flags.has(flags, Flags.NSW)
                    ? Literals.small(dice, right.type())
                    : right;
    return site.at.binary(op, left, safe, flags);
  }

  Value compare(Value left, Value right) {
    if (left.type().isFloatOrFloatVector()) {
      return site.at.compare(dice.oneOf(FloatPredicate.values()), left, right, Flags.NONE);
    }
    IntPredicate predicate = dice.chance(25) ? IntPredicate.EQ : dice.oneOf(IntPredicate.values());
    return flagged(site.at.compare(predicate, left, right));
  }

  /** Between any two number types. */
  Value convert(Value value, Type type) {
    Type from = value.type();
    if (from instanceof VectorType vector && !from.withScalar(type.scalar()).equals(type)) {
      return convert(site.offer(toScalar(value, vector)), type);
    }
    if (type instanceof VectorType vector && !(from instanceof VectorType)) {
      Value lane = convert(value, vector.element());
      return dice.chance(50)
          ? site.at.insertElement(Literals.any(dice, type), lane, dice.below(vector.length()))
          : site.at.shuffle(
              site.at.insertElement(Constants.poison(type), lane, 0), new int[vector.length()]);
    }
    return from.equals(type) ? value : cast(value, type, dice.chance(50));
  }

  Value cast(Value value, Type type, boolean signed) {
    Type from = value.type();
    boolean narrows = Style.bits(from) > Style.bits(type);
    if (from.isFloatOrFloatVector()) {
      return type.isFloatOrFloatVector()
          ? site.at.cast(narrows ? CastOp.FPTRUNC : CastOp.FPEXT, value, type)
          : site.at.call(
              signed ? Intrinsic.FPTOSI_SAT : Intrinsic.FPTOUI_SAT, List.of(type, from), value);
    }
    CastOp op =
        type.isFloatOrFloatVector()
            ? (signed ? CastOp.SITOFP : CastOp.UITOFP)
            : narrows ? CastOp.TRUNC : signed ? CastOp.SEXT : CastOp.ZEXT;
    return flagged(site.at.cast(op, value, type));
  }

  Value unary(Value value) {
    Type type = value.type();
    List<Type> overload = List.of(type);
    if (type.isFloatOrFloatVector()) {
      if (dice.chance(60)) {
        return site.at.floatNegate(value, fastFlags());
      }
      Instruction call =
          site.at.call(
              dice.oneOf(Intrinsic.FABS, Intrinsic.FLOOR, Intrinsic.TRUNC), overload, value);
      call.setFlags(fastFlags());
      return call;
    }
    return switch (dice.below(8)) {
      case 0 ->
          site.at.call(
              dice.oneOf(Intrinsic.ABS, Intrinsic.CTLZ, Intrinsic.CTTZ),
              overload,
              value,
              Constants.bool(dice.chance(site.style.flagPercent())));
      case 1 ->
          site.at.call(
              Style.bits(type) % 16 == 0 && dice.chance(50)
                  ? Intrinsic.BSWAP
                  : dice.oneOf(Intrinsic.CTPOP, Intrinsic.BITREVERSE),
              overload,
              value);
      case 2 -> site.at.freeze(value);
      case 3, 4, 5 -> site.at.not(value);
      default -> integer(IntOp.SUB, Constants.zero(type), value);
    };
  }

  /** The less common operations on two values. */
  Value special(Value left, Value right) {
    Type type = left.type();
    List<Type> overload = List.of(type);
    if (type instanceof VectorType vector && dice.chance(80)) {
      return site.at.shuffle(
          left,
          right,
          IntStream.generate(() -> dice.below(2 * vector.length()))
              .limit(vector.length())
              .toArray());
    }
    if (type.isFloatOrFloatVector()) {
      return site.at.call(
          dice.oneOf(Intrinsic.MINNUM, Intrinsic.MAXNUM, Intrinsic.COPYSIGN),
          overload,
          left,
          right);
    }
    return switch (dice.below(4)) {
      case 0 ->
          site.at.call(
              dice.oneOf(Intrinsic.FSHL, Intrinsic.FSHR),
              overload,
              left,
              dice.chance(50) ? left : right,
              dice.chance(50) ? right : Literals.any(dice, type));
      case 1 -> {
        Intrinsic intrinsic =
            dice.oneOf(
                Intrinsic.SADD_WITH_OVERFLOW,
                Intrinsic.UADD_WITH_OVERFLOW,
                Intrinsic.SSUB_WITH_OVERFLOW,
                Intrinsic.USUB_WITH_OVERFLOW,
                Intrinsic.SMUL_WITH_OVERFLOW,
                Intrinsic.UMUL_WITH_OVERFLOW);
        Value pair = site.at.call(intrinsic, overload, left, right);
        yield site.at.select(
            site.offer(site.at.extractValue(pair, 1)), right, site.at.extractValue(pair, 0));
      }
      default -> site.at.select(compare(left, right), left, right);
    };
  }

  private Value toScalar(Value value, VectorType type) {
    if (type.isIntOrIntVector() && dice.chance(30)) {
      return site.at.call(
          dice.oneOf(
              Intrinsic.VECTOR_REDUCE_ADD,
              Intrinsic.VECTOR_REDUCE_XOR,
              Intrinsic.VECTOR_REDUCE_AND,
              Intrinsic.VECTOR_REDUCE_SMAX,
              Intrinsic.VECTOR_REDUCE_UMIN),
          List.of(type),
          value);
    }
    return site.at.extractElement(value, dice.below(type.length()));
  }

  private Value divisor(IntOp op, Value wanted) {
    Type type = wanted.type();
    List<Value> proven =
        site.positives.stream().filter(value -> value.type().equals(type)).toList();
    if (!proven.isEmpty()) {
      return proven.getLast();
    }
    if (wanted instanceof Constant) {
      WideInt value = Constants.intValue(wanted);
      return value != null && !value.isZero() && !value.isAllOnes()
          ? wanted
          : Constants.integer(type, 3);
    }
    Value natural =
        op.isSignedDivision()
            ? site.at.binary(IntOp.LSHR, wanted, Constants.integer(type, 1))
            : wanted;
    return site.at.or(natural, Constants.integer(type, 1));
  }

  private Value shiftCount(Value wanted) {
    Type type = wanted.type();
    int bits = Style.bits(type);
    return wanted instanceof Constant
        ? Constants.integer(
            type,
            dice.chance(20) ? bits - 1 : dice.below(dice.chance(60) ? Math.min(bits, 5) : bits))
        : site.at.and(wanted, Constants.integer(type, Integer.highestOneBit(bits) - 1));
  }

  private Instruction flagged(Instruction instruction) {
    if (dice.chance(site.style.flagPercent() / 4)) {
      instruction.setFlags(dice.someOf(instruction.opcode().allowedFlags()));
    }
    return instruction;
  }

  private int fastFlags() {
    return dice.chance(site.style.fastPercent())
        ? dice.oneOf(Flags.FAST, Flags.REASSOC | Flags.NSZ, dice.someOf(Flags.FAST))
        : Flags.NONE;
  }
}
