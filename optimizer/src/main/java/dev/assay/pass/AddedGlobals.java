package dev.assay.pass;

import dev.assay.ir.BasicBlock;
import dev.assay.ir.Constant;
import dev.assay.ir.Function;
import dev.assay.ir.GlobalValue;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntConstant;
import dev.assay.ir.IrModule;
import dev.assay.ir.Value;
import java.util.LinkedHashSet;
import java.util.Set;

/** Deletes the tables and declarations that passes added for code that is gone again. */
final class AddedGlobals {
  private AddedGlobals() {}

  /** Only instructions can refer to a global that is not among the {@code original} ones. */
  static void removeUnused(IrModule module, Set<GlobalValue> original) {
    Set<GlobalValue> unused = new LinkedHashSet<>(module.globals());
    unused.removeAll(original);
    for (Function function : module.definitions()) {
      if (unused.isEmpty()) {
        return;
      }
      for (BasicBlock block : function.blocks()) {
        for (Instruction instruction : block) {
          for (Value operand : instruction.operands()) {
            if (operand instanceof Constant constant && !(constant instanceof IntConstant)) {
              markUsed(constant, unused);
            }
          }
        }
      }
    }
    unused.forEach(module::remove);
  }

  private static void markUsed(Constant constant, Set<GlobalValue> unused) {
    if (constant instanceof GlobalValue global) {
      unused.remove(global);
    } else {
      constant.parts().forEach(part -> markUsed(part, unused));
    }
  }
}
