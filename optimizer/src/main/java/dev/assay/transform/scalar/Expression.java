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
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an instruction computes, in a form that is the same however its operands are ordered. */
record Expression(Opcode opcode, Type type, Object details, List<Value> operands) {
  static Expression of(Instruction instruction) {
    List<Value> operands = new ArrayList<>(instruction.operandCount());
    for (int i = 0; i < instruction.operandCount(); i++) {
      operands.add(instruction.operand(i));
    }
    boolean reversed = operands.size() >= 2 && rank(operands.get(0)) > rank(operands.get(1));
    Object details = instruction.details();
    if (instruction instanceof IntCompare compare) {
      details = reversed ? compare.predicate().swapped() : compare.predicate();
    } else if (instruction instanceof FloatCompare compare) {
      details = reversed ? compare.predicate().swapped() : compare.predicate();
    } else {
      reversed &= isCommutative(instruction);
    }
    if (reversed) {
      Collections.swap(operands, 0, 1);
    }
    return new Expression(instruction.opcode(), instruction.type(), details, operands);
  }

  /** Leaves out the type and the details, which are slow to hash and seldom all that differs. */
  @Override
  public int hashCode() {
    return (31 * opcode.hashCode()) + operands.hashCode();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Expression that
        && opcode == that.opcode
        && operands.equals(that.operands)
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
