package dev.assay.analysis.scev;

import dev.assay.ir.BasicBlock;
import dev.assay.ir.Instruction;
import dev.assay.ir.Use;
import dev.assay.ir.flow.Loop;
import java.util.ArrayList;
import java.util.List;

/** The instructions of a loop. */
public final class LoopCode {
  private LoopCode() {}

  /**
   * All of them as they are now, those of inner loops too, with the blocks in reverse postorder.
   */
  public static List<Instruction> of(Loop loop) {
    List<Instruction> instructions = new ArrayList<>();
    for (BasicBlock block : loop.blocks()) {
      block.forEach(instructions::add);
    }
    return instructions;
  }

  /** Whether an instruction outside the loop reads the value, be it only a phi of an exit block. */
  public static boolean isUsedAfter(Instruction value, Loop loop) {
    for (Use use : value.uses()) {
      if (!loop.defines(use.user())) {
        return true;
      }
    }
    return false;
  }
}
