package dev.assay.transform.reassociate;

import dev.assay.arith.Flags;
import dev.assay.arith.IntOp;
import dev.assay.ir.FloatType;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntBinary;
import dev.assay.ir.IntType;
import dev.assay.ir.Lists;
import dev.assay.ir.Opcode;
import dev.assay.ir.Type;
import org.jspecify.annotations.Nullable;

/** The kinds of tree. The operations of one family flatten into one list of operands. */
enum Family {
  SUM,
  PRODUCT,
  AND,
  OR,
  XOR;

  /** What a floating-point operation needs to be regrouped. */
  static final int REGROUPABLE = Flags.REASSOC | Flags.NSZ;

  /** The family of an instruction that may be regrouped, otherwise null. */
  static @Nullable Family of(Instruction instruction) {
    Type lane = instruction.type().scalar();
    // Trees of i1 are conditions, whose order may stand for that of the source's tests.
    boolean eligible =
        lane instanceof FloatType floating
            ? instruction.hasFlag(REGROUPABLE) && floating.format().isSupported()
            : lane instanceof IntType integer && integer.bits() > 1;
    if (!eligible) {
      return null;
    }
    return switch (instruction.opcode()) {
      case ADD, SUB, FADD, FSUB, FNEG -> SUM;
      case MUL, FMUL -> PRODUCT;
      case SHL -> Numbers.shiftFactor(instruction) != null ? PRODUCT : null;
      case AND -> AND;
      case OR -> instruction.hasFlag(Flags.DISJOINT) && addsToSum(instruction) ? SUM : OR;
      case XOR -> XOR;
      default -> null;
    };
  }

  private static boolean addsToSum(Instruction or) {
    return Lists.anyMatch(
        or.operands(),
        operand ->
            operand instanceof IntBinary binary
                && (binary.op() == IntOp.ADD || binary.op() == IntOp.SUB));
  }

  /** The associative and commutative operation that joins the operands. */
  Opcode opcode(Type type) {
    boolean floating = type.isFloatOrFloatVector();
    return switch (this) {
      case SUM -> floating ? Opcode.FADD : Opcode.ADD;
      case PRODUCT -> floating ? Opcode.FMUL : Opcode.MUL;
      case AND -> Opcode.AND;
      case OR -> Opcode.OR;
      case XOR -> Opcode.XOR;
    };
  }
}
