package dev.assay.verify;

import dev.assay.ir.BasicBlock;
import dev.assay.ir.CallSite;
import dev.assay.ir.Function;
import dev.assay.ir.GlobalValue;
import dev.assay.ir.Instruction;
import dev.assay.ir.IrModule;
import java.util.List;

/**
 * Checks IR, and throws an {@link InvalidIrException} at the first broken rule. It changes nothing.
 */
public final class Verifier {
  private Verifier() {}

  public static void verify(IrModule module) {
    GlobalRules globals = new GlobalRules();
    for (GlobalValue global : module.globals()) {
      globals.check(global);
      if (global instanceof Function function) {
        verify(function);
      }
    }
  }

  /** Checks one function, which may be a copy. Takes time linear in its size. */
  public static void verify(Function function) {
    SignatureRules.check(function);
    if (function.isDeclaration()) {
      return;
    }
    List<BasicBlock> blocks = function.blocks();
    FlowRules.checkShape(function, blocks);
    FlowRules flow = new FlowRules(function);
    for (BasicBlock block : blocks) {
      for (Instruction instruction : block) {
        flow.checkOperands(instruction);
        TypeRules.check(instruction);
        MetadataRules.check(instruction);
        if (instruction instanceof CallSite call) {
          CallRules.check(call);
        }
      }
      flow.checkPhis(block);
      ExceptionRules.check(block);
    }
  }
}
