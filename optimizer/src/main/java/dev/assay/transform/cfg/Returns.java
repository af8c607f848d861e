package dev.assay.transform.cfg;

import dev.assay.ir.BasicBlock;
import dev.assay.ir.Builder;
import dev.assay.ir.Call;
import dev.assay.ir.Cast;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.ir.Intrinsic;
import dev.assay.ir.Opcode;
import dev.assay.ir.Phi;
import dev.assay.ir.Resume;
import dev.assay.ir.Return;
import dev.assay.ir.SpecialType;
import dev.assay.ir.Terminator;
import dev.assay.ir.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Gives a function one {@code ret} and one {@code resume}, so that a choice between results is a
 * phi like any other.
 */
final class Returns {
  private record Kind(Opcode opcode, Type type) {}

  private Returns() {}

  static void merge(Function function) {
    Map<Kind, List<Terminator>> alike = new LinkedHashMap<>();
    for (BasicBlock block : function.blocks()) {
      Terminator end = block.terminator();
      if ((end instanceof Return && !mustFollowCall(end)) || end instanceof Resume) {
        Type type = end.operandCount() == 0 ? Type.VOID : end.operand(0).type();
        if (type != SpecialType.TOKEN) {
          alike.computeIfAbsent(new Kind(end.opcode(), type), _ -> new ArrayList<>()).add(end);
        }
      }
    }
    for (List<Terminator> ends : alike.values()) {
      if (ends.size() > 1) {
        merge(ends);
      }
    }
  }

  private static void merge(List<Terminator> ends) {
    Terminator last = ends.getLast();
    String name = "common." + last.opcode().keyword();
    BasicBlock common = last.function().insertBlockAfter(last.block(), name);
    Instruction merged = common.append(last.copy());
    if (merged.operandCount() > 0) {
      Phi phi = common.prepend(new Phi(last.operand(0).type()));
      phi.setName(name + ".op");
      ends.forEach(end -> phi.addIncoming(end.operand(0), end.block()));
      merged.setOperand(0, phi);
    }
    for (Terminator end : ends) {
      Builder.before(end).jump(common);
      end.erase();
    }
  }

  private static boolean mustFollowCall(Terminator end) {
    Instruction previous = end.previous() instanceof Cast cast ? cast.previous() : end.previous();
    return previous instanceof Call call
        && (call.tail() == Call.Tail.MUSTTAIL
            || call.intrinsic() == Intrinsic.EXPERIMENTAL_DEOPTIMIZE);
  }
}
