package dev.assay.transform.cfg;

import dev.assay.analysis.Effects;
import dev.assay.ir.AttributeKind;
import dev.assay.ir.Call;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntBinary;
import dev.assay.ir.Intrinsic;
import dev.assay.ir.Terminator;
import dev.assay.ir.Unreachable;
import dev.assay.transform.edit.Annotations;
import java.util.List;

/** Instructions of different blocks that one could stand for. */
final class Twins {
  private Twins() {}

  /** Whether an instruction may be merged with one on another path. */
  static boolean canMerge(Instruction instruction) {
    if (instruction instanceof Call call) {
      return !call.has(AttributeKind.NOMERGE)
          && !Effects.of(call).pinned()
          && call.intrinsic() != Intrinsic.EXPERIMENTAL_DEOPTIMIZE
          && !(call.has(AttributeKind.NORETURN) && call.next() instanceof Unreachable);
    }
    return !(instruction instanceof Terminator) && !Effects.of(instruction).pinned();
  }

  static boolean haveSameOperation(Instruction a, Instruction b) {
    return a.isSameOperationAs(b) && !(a instanceof Call call && call.tail() != ((Call) b).tail());
  }

  static boolean areIdentical(Instruction a, Instruction b) {
    return a.opcode() == b.opcode()
        && a.operandCount() == b.operandCount()
        && haveSameOperands(a, b)
        && haveSameOperation(a, b);
  }

  private static boolean haveSameOperands(Instruction a, Instruction b) {
    int same = 0;
    while (same < a.operandCount() && a.operand(same).equals(b.operand(same))) {
      same++;
    }
    return same == a.operandCount()
        || (a instanceof IntBinary binary
            && binary.op().isCommutative()
            && a.operand(0).equals(b.operand(1))
            && a.operand(1).equals(b.operand(0)));
  }

  /** Makes the first stand for all. */
  static void merge(List<Instruction> twins) {
    for (Instruction other : twins.subList(1, twins.size())) {
      Annotations.intersect(twins.getFirst(), other);
      other.replaceAndErase(twins.getFirst());
    }
  }
}
