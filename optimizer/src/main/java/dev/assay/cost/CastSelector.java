package dev.assay.cost;

import dev.assay.arith.CastOp;
import dev.assay.arith.Flags;
import dev.assay.arith.IntOp;
import dev.assay.ir.Cast;
import dev.assay.ir.FloatType;
import dev.assay.ir.GetElementPtr;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntBinary;
import dev.assay.ir.IntConstant;
import dev.assay.ir.IntType;
import dev.assay.ir.Load;
import dev.assay.ir.Phi;
import dev.assay.ir.Store;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import dev.assay.target.ContextRule;
import java.util.List;

/** Selects scalar casts. Most extensions are done by the instruction before or after them. */
final class CastSelector {
  private final Selection selection;

  CastSelector(Selection selection) {
    this.selection = selection;
  }

  /**
   * Charges for clearing the upper bits of a register that holds a narrow value, if they may be
   * set.
   */
  static void needsCleanBits(Selection selection, Value operand) {
    if (!(operand.type() instanceof IntType type)
        || type.bits() >= selection.machine.registerBits()) {
      return;
    }
    boolean dirty =
        operand instanceof Cast cast
            ? cast.op() == CastOp.TRUNC
            : operand instanceof Phi || (operand instanceof IntBinary && !isMasked(operand));
    if (dirty && type.bits() < Integer.SIZE) {
      selection.chargeOne(ContextRule.COPY_NARROW_OPERAND);
    } else if (dirty && !(operand instanceof IntBinary)) {
      selection.chargeOne(ContextRule.COPY_WORD_OPERAND);
    }
  }

  private static boolean isMasked(Value value) {
    return value instanceof IntBinary binary
        && binary.right() instanceof IntConstant
        && (binary.op() == IntOp.AND || binary.op() == IntOp.LSHR);
  }

  void select(Cast cast) {
    List<Charge> work = selection.prices.cast(cast.opcode(), cast.value().type(), cast.type());
    selection.bill.needsRegister(cast.value());
    if (cast.op() == CastOp.ZEXT || cast.op() == CastOp.SEXT) {
      extension(cast, work);
    } else if (cast.type() instanceof FloatType || cast.value().type() instanceof FloatType) {
      selection.charge(ContextRule.FLOAT_CONVERT, work);
    } else if (Charge.size(work) > 0) {
      selection.charge(ContextRule.TRUNCATE_PLAIN, work);
    } else {
      selection.charge(ContextRule.TRUNCATE_PLAIN, work);
      if (selection.outlives(cast.value(), cast) && !(Selection.localUser(cast) instanceof Store)) {
        selection.chargeOne(ContextRule.TRUNCATE_IMPLICIT);
      }
      selection.bill.foldsIntoUsers();
    }
  }

  private void extension(Cast cast, List<Charge> work) {
    Value source = cast.value();
    Instruction user = Selection.localUser(cast);
    boolean word = source.type() instanceof IntType type && type.bits() >= Integer.SIZE;
    if (source instanceof Load load && (load.hasOneUse() || Selection.inSameBlock(load, cast))) {
      selection.charge(
          load.hasOneUse() ? ContextRule.EXTEND_OF_LOAD : ContextRule.EXTEND_OF_SHARED_LOAD, work);
    } else if (source.type().equals(Type.I1)) {
      selection.charge(ContextRule.EXTEND_OF_COMPARE, work);
    } else if (Charge.size(work) == 0) {
      selection.charge(ContextRule.EXTEND_WORD_ZERO, work);
      if (!(source instanceof IntBinary) || selection.outlives(source, cast)) {
        selection.chargeOne(ContextRule.EXTEND_IMPLICIT);
      }
    } else if (isMasked(source)) {
      selection.charge(ContextRule.EXTEND_OF_MASKED, work);
    } else if (user instanceof GetElementPtr) {
      selection.charge(ContextRule.EXTEND_INTO_ADDRESS, work);
    } else if (user instanceof IntBinary binary
        && (binary.op() == IntOp.ADD
            || binary.op() == IntOp.SUB
            || binary.op() == IntOp.SHL
            || binary.op() == IntOp.MUL)) {
      selection.charge(ContextRule.EXTEND_INTO_ARITHMETIC, work);
    } else if (cast.op() == CastOp.SEXT || cast.hasFlag(Flags.NNEG)) {
      selection.charge(word ? ContextRule.EXTEND_WORD_SIGN : ContextRule.EXTEND_SIGN, work);
    } else {
      selection.charge(word ? ContextRule.EXTEND_WORD_ZERO : ContextRule.EXTEND_ZERO, work);
    }
  }
}
