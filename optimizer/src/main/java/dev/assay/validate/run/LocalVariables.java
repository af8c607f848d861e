package dev.assay.validate.run;

import dev.assay.ir.Call;
import dev.assay.ir.CallSite;
import dev.assay.ir.Constant;
import dev.assay.ir.Function;
import dev.assay.ir.GetElementPtr;
import dev.assay.ir.GlobalVariable;
import dev.assay.ir.Instruction;
import dev.assay.ir.Intrinsic;
import dev.assay.ir.IrModule;
import dev.assay.ir.Load;
import dev.assay.ir.MemoryAccess;
import dev.assay.ir.MemoryEffects;
import dev.assay.ir.Phi;
import dev.assay.ir.Return;
import dev.assay.ir.Select;
import dev.assay.ir.Store;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a module does with its internal variables, which is all that can happen to them. */
final class LocalVariables {
  private static final int MAX_DEPTH = 4;

  private final Set<String> read = new HashSet<>();
  private final Set<String> arbitrary = new HashSet<>();
  private final Map<String, List<Constant>> stored = new HashMap<>();

  LocalVariables(IrModule module) {
    for (Function function : module.definitions()) {
      for (Instruction instruction : function.instructions()) {
        for (int i = 0; i < instruction.operandCount(); i++) {
          if (instruction.operand(i) instanceof Constant constant) {
            noteUses(constant, instruction, i);
          }
        }
      }
    }
  }

  boolean isRead(String name) {
    return read.contains(name);
  }

  /** Null if more than constants may be stored in the variable. */
  @Nullable List<Constant> storedConstants(String name) {
    return arbitrary.contains(name) ? null : stored.getOrDefault(name, List.of());
  }

  private void noteUses(Constant constant, Instruction user, int index) {
    if (constant instanceof GlobalVariable variable && variable.linkage().isLocal()) {
      noteUse(variable, user, index, 0);
    }
    constant.parts().forEach(part -> noteUses(part, user, index));
  }

  private void noteUse(GlobalVariable variable, Instruction user, int index, int depth) {
    if (user instanceof Load) {
      read.add(variable.name());
    } else if (user instanceof Store store && index == 1) {
      if (!(store.value() instanceof Constant value)) {
        arbitrary.add(variable.name());
      } else if (store.pointer().equals(variable) && value.type().equals(variable.valueType())) {
        stored.computeIfAbsent(variable.name(), _ -> new ArrayList<>()).add(value);
      }
    } else if (depth < MAX_DEPTH
        && (user instanceof GetElementPtr
            || user instanceof Select
            || user instanceof Phi
            || (user instanceof Call call && call.intrinsic() == Intrinsic.THREADLOCAL_ADDRESS))) {
      user.uses().forEach(use -> noteUse(variable, use.user(), use.index(), depth + 1));
    } else if (user instanceof CallSite call && index < call.argumentCount()) {
      MemoryEffects.Mode access = call.argumentAttributes(index).pointeeAccess();
      if (access.reads()) {
        read.add(variable.name());
      }
      if (access.writes()
          && call.memoryEffects().mayWrite()
          && (call.intrinsic() == null || call.intrinsic() == Intrinsic.MEMCPY)
          && (call.calledFunction() == null || call.calledFunction().isDeclaration())) {
        arbitrary.add(variable.name());
      }
    } else if (user instanceof MemoryAccess || user instanceof Return) {
      read.add(variable.name());
    }
  }
}
