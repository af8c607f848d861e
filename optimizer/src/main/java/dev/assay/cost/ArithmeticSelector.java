package dev.assay.cost;

import dev.assay.arith.CastOp;
import dev.assay.arith.Flags;
import dev.assay.arith.IntOp;
import dev.assay.arith.WideInt;
import dev.assay.ir.Call;
import dev.assay.ir.Cast;
import dev.assay.ir.Constant;
import dev.assay.ir.Constants;
import dev.assay.ir.FloatNegate;
import dev.assay.ir.GetElementPtr;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntBinary;
import dev.assay.ir.IntCompare;
import dev.assay.ir.IntConstant;
import dev.assay.ir.IntType;
import dev.assay.ir.Intrinsic;
import dev.assay.ir.Lists;
import dev.assay.ir.Opcode;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import dev.assay.target.ContextRule;
import dev.assay.target.Operation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Selects scalar arithmetic: what merges with a neighbour, and which operands need a copy. */
final class ArithmeticSelector {
  private final Selection selection;
  private final OperationPrices prices;

  ArithmeticSelector(Selection selection) {
    this.selection = selection;
    this.prices = selection.prices;
  }

  void integer(IntBinary binary) {
    Type type = binary.type();
    Constant right = binary.right() instanceof Constant constant ? constant : null;
    List<Charge> work = prices.arithmetic(binary.opcode(), type, right);
    if (binary.op().isDivision()) {
      selection.charge(
          hasTwin(binary) ? ContextRule.REMAINDER_OF_QUOTIENT : ContextRule.ARITHMETIC_DIVIDE,
          work);
      selection.bill.needsRegister(binary.left());
      return;
    }
    if (selection.inductions.onlyFormsAddresses(binary)) {
      selection.charge(ContextRule.ADD_INDUCTION_DERIVED, work);
      selection.bill.foldsIntoUsers();
      return;
    }
    if (binary.op() == IntOp.MUL) {
      multiply(binary, work);
      return;
    }
    ContextRule rule =
        selection.isWide(type)
            ? wide(binary)
            : binary.op().isShift() ? shift(binary) : addOrLogic(binary);
    selection.charge(rule, work);
    if (binary.op().isCommutative()) {
      selection.operand(binary.opcode(), binary.left());
    } else if (!(binary.op() == IntOp.SUB && Selection.isZero(binary.left()))) {
      selection.bill.needsRegister(binary.left());
    }
    if (rule != ContextRule.MASK_LOW_BITS
        && rule != ContextRule.MASK_INTO_BIT_TEST
        && !isNot(binary)) {
      selection.operand(binary.opcode(), binary.right());
    }
    if (binary.op() == IntOp.LSHR || binary.op() == IntOp.ASHR) {
      CastSelector.needsCleanBits(selection, binary.left());
    }
    if (binary.op() != IntOp.ADD
        && rule.role() == ContextRule.Role.WORK
        && overwritesLiveOperand(binary)) {
      selection.chargeOne(ContextRule.COPY_TWO_ADDRESS);
    }
  }

  private boolean overwritesLiveOperand(IntBinary binary) {
    return selection.outlives(binary.left(), binary)
        && (!binary.op().isCommutative()
            || binary.right() instanceof Constant
            || selection.outlives(binary.right(), binary));
  }

  /** Whether an earlier division of the same operands already yields this result. */
  private static boolean hasTwin(IntBinary division) {
    Instruction earlier = division.previous();
    for (int i = 0; earlier != null && i < Selection.WINDOW; i++, earlier = earlier.previous()) {
      if (earlier instanceof IntBinary other
          && other.op().isDivision()
          && other.operands().equals(division.operands())) {
        return true;
      }
    }
    return false;
  }

  private ContextRule wide(IntBinary binary) {
    if (binary.op().isShift()
        && binary.right() instanceof IntConstant count
        && count.value().low() >= selection.machine.registerBits()) {
      return ContextRule.SHIFT_WHOLE_REGISTER;
    }
    boolean halfKnown =
        binary.op().isBitwise()
            && (binary.right() instanceof IntConstant
                || isHalf(binary.left())
                || isHalf(binary.right()));
    return halfKnown || Selection.localUser(binary) instanceof Cast
        ? ContextRule.ARITHMETIC_WIDE_PARTIAL
        : ContextRule.ARITHMETIC_WIDE;
  }

  /** Whether the upper half of an integer is only an extension of the lower. */
  private static boolean isHalf(Value value) {
    int half = value.type() instanceof IntType integer ? integer.bits() / 2 : 0;
    return switch (value) {
      case IntConstant constant -> constant.value().fitsUnsigned(half);
      case Cast cast -> cast.op() == CastOp.ZEXT || cast.op() == CastOp.SEXT;
      case IntBinary binary when binary.right() instanceof IntConstant constant ->
          (binary.op() == IntOp.AND && constant.value().fitsUnsigned(half))
              || (binary.op() == IntOp.LSHR && constant.value().low() >= half);
      default -> false;
    };
  }

  private void multiply(IntBinary product, List<Charge> work) {
    WideInt factor = Constants.intValue(product.right());
    if (selection.isWide(product.type())) {
      boolean widening = isHalf(product.left()) && isHalf(product.right());
      selection.charge(
          widening ? ContextRule.MULTIPLY_WIDENING : ContextRule.ARITHMETIC_WIDE,
          widening ? prices.onWord(Operation.MUL) : work);
    } else if (factor != null
        && (factor.isPowerOfTwo() || factor.add(1).isPowerOfTwo() || factor.popCount() == 2)) {
      selection.charge(
          ContextRule.MULTIPLY_BY_SHIFTS,
          prices.of(factor.isPowerOfTwo() ? Operation.SHL_CONST : Operation.ADD, product.type()));
      return;
    } else {
      selection.charge(
          isAdd(Selection.localUser(product))
              ? ContextRule.MULTIPLY_INTO_ADD
              : ContextRule.MULTIPLY_PLAIN,
          work);
    }
    selection.operand(Opcode.MUL, product.right());
    if (factor == null && overwritesLiveOperand(product)) {
      selection.chargeOne(ContextRule.COPY_TWO_ADDRESS);
    }
  }

  private ContextRule shift(IntBinary shift) {
    if (!(shift.right() instanceof IntConstant count)) {
      return ContextRule.ARITHMETIC_PLAIN;
    }
    Instruction user = Selection.localUser(shift);
    boolean scales =
        shift.op() == IntOp.SHL
            && count.value().low() < Long.SIZE
            && selection.machine.isFreeScaledAdd(1L << count.value().low());
    if (user instanceof GetElementPtr && scales) {
      return ContextRule.SHIFT_INTO_ADDRESS;
    }
    if (isLoadedPiece(shift)) {
      return ContextRule.SHIFT_OF_LOADED_PIECE;
    }
    if (user instanceof IntBinary binary && binary.right() instanceof IntConstant) {
      return binary.op() == IntOp.AND || binary.op().isShift()
          ? ContextRule.SHIFT_INTO_MASK
          : ContextRule.SHIFT_PLAIN;
    }
    if (user instanceof IntBinary binary
        && (isAdd(binary) || binary.op().isBitwise())
        && isLastShiftOperand(shift, binary)) {
      return scales && binary.op() == IntOp.ADD
          ? ContextRule.SHIFT_INTO_ADD
          : ContextRule.SHIFT_INTO_ARITHMETIC;
    }
    return ContextRule.SHIFT_PLAIN;
  }

  /** An instruction can shift only one of its operands. */
  private static boolean isLastShiftOperand(IntBinary shift, IntBinary user) {
    return user.right() == shift
        || (user.op() != IntOp.SUB
            && !(user.right() instanceof IntBinary other
                && other.op().isShift()
                && other.hasOneUse()));
  }

  private ContextRule addOrLogic(IntBinary binary) {
    Instruction user = Selection.localUser(binary);
    WideInt constant = Constants.intValue(binary.right());
    if (isAdd(binary) || binary.hasFlag(Flags.DISJOINT)) {
      if (binary.op() == IntOp.OR
          && Lists.anyMatch(binary.operands(), ArithmeticSelector::isLoadedPiece)) {
        return ContextRule.ARITHMETIC_JOINS_LOADS;
      }
      if (selection.inductions.isRewrittenStep(binary)) {
        return ContextRule.ADD_STEP;
      }
      if (constant != null && user instanceof GetElementPtr) {
        return ContextRule.ADD_INTO_ADDRESS;
      }
      if (constant == null
          && (Selection.feeds(binary.left(), Opcode.MUL, binary)
              || Selection.feeds(binary.right(), Opcode.MUL, binary))) {
        return ContextRule.ADD_OF_PRODUCT;
      }
      if (binary.op() == IntOp.ADD
          && user instanceof IntBinary sum
          && sum.op() == IntOp.ADD
          && (constant != null || sum.right() instanceof Constant)) {
        return ContextRule.ADD_THREE_WAY;
      }
      if (constant != null && selection.inductions.counterOf(binary) != null) {
        return ContextRule.ADD_TO_COUNTER;
      }
      return constant != null ? ContextRule.ADD_CONSTANT : ContextRule.ARITHMETIC_PLAIN;
    }
    if (binary.op() == IntOp.AND
        && user instanceof IntCompare test
        && test.predicate().isEquality()
        && Selection.isZero(test.right())) {
      return constant != null && constant.isPowerOfTwo()
          ? ContextRule.MASK_INTO_BIT_TEST
          : ContextRule.MASK_INTO_TEST;
    }
    if (isNot(binary) && user instanceof IntBinary logic && logic.op().isBitwise()) {
      return ContextRule.NOT_INTO_LOGIC;
    }
    if (binary.op() == IntOp.AND
        && constant != null
        && constant.add(1).isPowerOfTwo()
        && constant.activeBits() >= Byte.SIZE) {
      return ContextRule.MASK_LOW_BITS;
    }
    return constant != null ? ContextRule.ARITHMETIC_CONSTANT : ContextRule.ARITHMETIC_PLAIN;
  }

  private static boolean isLoadedPiece(Value value) {
    Value extended =
        value instanceof IntBinary shift && shift.op() == IntOp.SHL ? shift.left() : value;
    return extended instanceof Cast cast && MemorySelector.isPieceOfWord(cast.value());
  }

  private static boolean isAdd(@Nullable Instruction instruction) {
    return instruction != null
        && (instruction.opcode() == Opcode.ADD || instruction.opcode() == Opcode.SUB);
  }

  private static boolean isNot(IntBinary binary) {
    return binary.op() == IntOp.XOR
        && binary.right() instanceof IntConstant constant
        && constant.isAllOnes();
  }

  void floating(Instruction operation) {
    Instruction user = Selection.localUser(operation);
    boolean absorbed =
        operation instanceof FloatNegate
            && user instanceof Call call
            && (call.intrinsic() == Intrinsic.FMULADD || call.intrinsic() == Intrinsic.FMA);
    selection.charge(
        absorbed ? ContextRule.FLOAT_NEGATE_INTO_USER : ContextRule.FLOAT_PLAIN,
        prices.arithmetic(operation.opcode(), operation.type(), null));
    selection.registerOperands(operation);
  }
}
