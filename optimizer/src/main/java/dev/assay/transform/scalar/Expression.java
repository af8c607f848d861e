package dev.assay.transform.scalar;

import dev.assay.analysis.BitFacts;
import dev.assay.ir.Call;
import dev.assay.ir.FloatBinary;
import dev.assay.ir.FloatCompare;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntBinary;
import dev.assay.ir.IntCompare;
import dev.assay.ir.Intrinsic;
import dev.assay.ir.LocalValue;
import dev.assay.ir.Opcode;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What an instruction computes, in a form that is the same however its operands are ordered. */
@SuppressWarnings("ArrayRecordComponent") // The methods below compare the elements.
record Expression(Opcode opcode, Type type, Object details, Object[] operands) {
  static Expression of(Instruction instruction) {
    Object[] operands = instruction.operands().toArray();
    boolean reversed =
        operands.length >= 2 && rank(instruction.operand(0)) > rank(instruction.operand(1));
    Object details = instruction.details();
    if (instruction instanceof IntCompare compare) {
      details = reversed ? compare.predicate().swapped() : compare.predicate();
    } else if (instruction instanceof FloatCompare compare) {
      details = reversed ? compare.predicate().swapped() : compare.predicate();
    } else {
      reversed &= isCommutative(instruction);
    }
    if (reversed) {
      operands[0] = instruction.operand(1);
      operands[1] = instruction.operand(0);
    }
    return new Expression(instruction.opcode(), instruction.type(), details, operands);
  }

  /** Leaves out the type and the details, which are slow to hash and seldom all that differs. */
  @Override
  public int hashCode() {
    int hash = opcode.hashCode();
    for (Object operand : operands) {
      hash = 31 * hash + (operand instanceof LocalValue local ? local.id() : operand.hashCode());
    }
    return hash;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Expression that
        && opcode == that.opcode
        && Arrays.equals(operands, that.operands)
        && type.equals(that.type)
        && details.equals(that.details);
  }

  private static boolean isCommutative(Instruction instruction) {
    if (instruction instanceof Call call) {
      Intrinsic intrinsic = call.intrinsic();
      return intrinsic != null
          && call.attributes().parameters().isEmpty()
          && (intrinsic.isCommutative() || BitFacts.extremumOrder(call) != null);
    }
    return (instruction instanceof IntBinary integer && integer.op().isCommutative())
        || (instruction instanceof FloatBinary number && number.op().isCommutative());
  }

  private static int rank(Value value) {
    return value instanceof LocalValue local ? local.id() : Integer.MAX_VALUE;
  }
}
