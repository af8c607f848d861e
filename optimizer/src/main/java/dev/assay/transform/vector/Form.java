package dev.assay.transform.vector;

import dev.assay.analysis.Effects;
import dev.assay.arith.CastOp;
import dev.assay.arith.Flags;
import dev.assay.arith.FloatPredicate;
import dev.assay.arith.IntPredicate;
import dev.assay.arith.WideInt;
import dev.assay.ir.Call;
import dev.assay.ir.Cast;
import dev.assay.ir.Constant;
import dev.assay.ir.Constants;
import dev.assay.ir.FloatBinary;
import dev.assay.ir.FloatCompare;
import dev.assay.ir.FloatNegate;
import dev.assay.ir.FloatType;
import dev.assay.ir.Freeze;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntBinary;
import dev.assay.ir.IntCompare;
import dev.assay.ir.IntConstant;
import dev.assay.ir.IntType;
import dev.assay.ir.Intrinsic;
import dev.assay.ir.Opcode;
import dev.assay.ir.PointerType;
import dev.assay.ir.Select;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A scalar read as an action on operands, in a way that a vector's lane could compute it. */
record Form(Action action, List<Value> operands, int flags) {
  private static final int MAX_LANE_BITS = 64;

  private static final Set<Intrinsic> LANE_WISE =
      Set.of(
          Intrinsic.ABS,
          Intrinsic.SMIN,
          Intrinsic.SMAX,
          Intrinsic.UMIN,
          Intrinsic.UMAX,
          Intrinsic.CTPOP,
          Intrinsic.CTLZ,
          Intrinsic.CTTZ,
          Intrinsic.BSWAP,
          Intrinsic.BITREVERSE,
          Intrinsic.FSHL,
          Intrinsic.FSHR,
          Intrinsic.SADD_SAT,
          Intrinsic.SSUB_SAT,
          Intrinsic.UADD_SAT,
          Intrinsic.USUB_SAT,
          Intrinsic.FABS,
          Intrinsic.COPYSIGN,
          Intrinsic.SQRT,
          Intrinsic.FMA,
          Intrinsic.FMULADD,
          Intrinsic.MINNUM,
          Intrinsic.MAXNUM,
          Intrinsic.MINIMUM,
          Intrinsic.MAXIMUM,
          Intrinsic.FLOOR,
          Intrinsic.CEIL,
          Intrinsic.TRUNC,
          Intrinsic.RINT,
          Intrinsic.NEARBYINT,
          Intrinsic.ROUND,
          Intrinsic.ROUNDEVEN);

  /** Whether vectors of this type are made: conditions, and numbers and pointers of whole bytes. */
  static boolean isLaneType(Type type) {
    return switch (type) {
      case IntType(int bits) ->
          bits == 1 || (bits >= Byte.SIZE && bits <= MAX_LANE_BITS && Integer.bitCount(bits) == 1);
      case FloatType floating -> floating.bits() <= MAX_LANE_BITS;
      case PointerType pointer -> pointer.equals(Type.PTR);
      default -> false;
    };
  }

  /** Null for a value that no lane-wise action gives. */
  static @Nullable Form of(Value value) {
    // A pointer that came out of a vector would no longer show which object it points into.
    if (!(value instanceof Instruction instruction)
        || !isLaneType(value.type())
        || value.type() instanceof PointerType) {
      return null;
    }
    Form idiom = instruction instanceof Select select ? Idioms.asIntrinsic(select) : null;
    if (idiom != null) {
      return idiom;
    }
    Action action =
        switch (instruction) {
          case IntBinary _, FloatBinary _ -> new Action.Binary(instruction.opcode());
          case FloatNegate _ -> new Action.Negate();
          case Cast cast -> new Action.Convert(cast.op());
          case IntCompare compare -> new Action.CompareInts(compare.predicate());
          case FloatCompare compare -> new Action.CompareFloats(compare.predicate());
          case Select _ -> new Action.Choose();
          case Freeze _ -> new Action.Fix();
          case Call call
              when call.intrinsic() != null
                  && LANE_WISE.contains(call.intrinsic())
                  && Effects.of(call).isPure() ->
              new Action.Apply(call.intrinsic());
          default -> null;
        };
    if (action == null || !isLaneType(instruction.operand(0).type())) {
      return null;
    }
    int count =
        instruction.operandCount()
            - (action instanceof Action.Apply apply ? apply.takesPoisonFlag() ? 2 : 1 : 0);
    List<Value> operands =
        switch (count) {
          case 1 -> List.of(instruction.operand(0));
          case 2 -> List.of(instruction.operand(0), instruction.operand(1));
          default -> List.copyOf(instruction.operands().subList(0, count));
        };
    return new Form(action, operands, instruction.flags());
  }

  /**
   * A value as an operation that leaves it unchanged, such as adding zero; null if there is none.
   */
  static @Nullable Form copying(Value value, Action action) {
    if (action instanceof Action.FlipSigns) {
      return new Form(action, List.of(value, Constants.floating(value.type(), 0)), Flags.NONE);
    }
    Constant identity = identity(action, value.type());
    if (identity == null) {
      return null;
    }
    if (!(value.type() instanceof FloatType)) {
      // In one bit, 1 is also -1, whose square overflows.
      boolean mayOverflow =
          action.equals(new Action.Binary(Opcode.MUL)) && value.type().equals(Type.I1);
      return new Form(
          action,
          List.of(value, identity),
          Flags.POISON_GENERATING & ~(mayOverflow ? Flags.NSW : Flags.NONE));
    }
    // Arithmetic may change the bits of a NaN, so only a value with such bits already can take
    // more.
    return value instanceof FloatBinary
        ? new Form(action, List.of(value, identity), Flags.NONE)
        : null;
  }

  /** The right operand with which a binary action returns its left one, or null. */
  private static @Nullable Constant identity(Action action, Type type) {
    if (!(action instanceof Action.Binary(Opcode opcode))) {
      return null;
    }
    return switch (opcode) {
      case ADD, SUB, OR, XOR, SHL, LSHR, ASHR -> Constants.integer(type, 0);
      case MUL -> Constants.integer(type, 1);
      case AND -> Constants.allOnes(type);
      case FADD -> Constants.floating(type, -0.0);
      case FSUB -> Constants.floating(type, 0);
      case FMUL -> Constants.floating(type, 1);
      default -> null;
    };
  }

  /** What a value has in common with those that it could be packed with. */
  static Object kindOf(Value value) {
    Form form = of(value);
    return form != null ? form.action() : value.getClass();
  }

  /** As {@link #of}, but an extended condition is the choice between two numbers that it is. */
  static @Nullable Form preferringChoice(Value value) {
    Form form = of(value);
    if (form != null
        && form.action() instanceof Action.Convert convert
        && convert.isExtension()
        && form.operand(0).type().equals(Type.I1)
        && value.type() instanceof IntType type) {
      return new Form(
          new Action.Choose(),
          List.of(
              form.operand(0),
              Constants.integer(type, convert.op() == CastOp.ZEXT ? 1 : -1),
              Constants.integer(type, 0)),
          Flags.NONE);
    }
    return form;
  }

  Value operand(int index) {
    return operands.get(index);
  }

  /** The same value by another action, as a shift is a multiply; null if there is no such way. */
  @Nullable Form as(Action wanted) {
    if (wanted.equals(action)) {
      return this;
    }
    return switch (wanted) {
      case Action.CompareInts(IntPredicate predicate)
          when action.equals(new Action.CompareInts(predicate.swapped())) ->
          new Form(wanted, operands.reversed(), flags);
      case Action.CompareFloats(FloatPredicate predicate)
          when action.equals(new Action.CompareFloats(predicate.swapped())) ->
          new Form(wanted, operands.reversed(), flags);
      case Action.Convert(CastOp op)
          when op == CastOp.SEXT
              && action.equals(new Action.Convert(CastOp.ZEXT))
              && Flags.has(flags, Flags.NNEG) ->
          new Form(wanted, operands, Flags.NONE);
      case Action.FlipSigns _ when action instanceof Action.Negate ->
          new Form(
              wanted, List.of(operand(0), Constants.floating(operand(0).type(), -0.0)), Flags.NONE);
      case Action.Binary(Opcode to) when action instanceof Action.Binary(Opcode from) -> {
        Value right = rightOperandAs(from, to);
        yield right == null ? null : new Form(wanted, List.of(operand(0), right), Flags.NONE);
      }
      default -> null;
    };
  }

  private @Nullable Value rightOperandAs(Opcode from, Opcode to) {
    if (from == Opcode.OR && (to == Opcode.ADD || to == Opcode.XOR)) {
      return Flags.has(flags, Flags.DISJOINT) ? operand(1) : null;
    }
    if (!(operand(1) instanceof IntConstant(IntType type, WideInt number))) {
      return null;
    }
    if ((from == Opcode.ADD && to == Opcode.SUB) || (from == Opcode.SUB && to == Opcode.ADD)) {
      return Constants.integer(number.negate());
    }
    if (from == Opcode.SHL && to == Opcode.MUL && number.limited(type.bits()) < type.bits()) {
      return Constants.integer(WideInt.oneBit(type.bits(), (int) number.low()));
    }
    return from == Opcode.MUL && to == Opcode.SHL && number.isPowerOfTwo()
        ? Constants.integer(type, number.log2())
        : null;
  }

  /** This with its first two operands exchanged. */
  Form swapped() {
    Value[] exchanged = operands.toArray(new Value[0]);
    exchanged[0] = operand(1);
    exchanged[1] = operand(0);
    return new Form(action, List.of(exchanged), flags);
  }

  /**
   * The intrinsic that joins any number of operands as this joins two, or null if order matters.
   */
  @Nullable Intrinsic reduction() {
    return switch (action) {
      case Action.Binary(Opcode opcode) ->
          switch (opcode) {
            case ADD -> Intrinsic.VECTOR_REDUCE_ADD;
            case MUL -> Intrinsic.VECTOR_REDUCE_MUL;
            case AND -> Intrinsic.VECTOR_REDUCE_AND;
            case OR -> Intrinsic.VECTOR_REDUCE_OR;
            case XOR -> Intrinsic.VECTOR_REDUCE_XOR;
            case FADD -> given(Flags.REASSOC, Intrinsic.VECTOR_REDUCE_FADD);
            case FMUL -> given(Flags.REASSOC, Intrinsic.VECTOR_REDUCE_FMUL);
            default -> null;
          };
      case Action.Apply(Intrinsic intrinsic) ->
          switch (intrinsic) {
            case SMIN -> Intrinsic.VECTOR_REDUCE_SMIN;
            case SMAX -> Intrinsic.VECTOR_REDUCE_SMAX;
            case UMIN -> Intrinsic.VECTOR_REDUCE_UMIN;
            case UMAX -> Intrinsic.VECTOR_REDUCE_UMAX;
            case MINNUM -> given(Flags.NNAN, Intrinsic.VECTOR_REDUCE_FMIN);
            case MAXNUM -> given(Flags.NNAN, Intrinsic.VECTOR_REDUCE_FMAX);
            case MINIMUM -> Intrinsic.VECTOR_REDUCE_FMINIMUM;
            case MAXIMUM -> Intrinsic.VECTOR_REDUCE_FMAXIMUM;
            default -> null;
          };
      default -> null;
    };
  }

  private @Nullable Intrinsic given(int flag, Intrinsic intrinsic) {
    return Flags.has(flags, flag) ? intrinsic : null;
  }
}
