package dev.assay.analysis.scev;

import dev.assay.ir.BasicBlock;
import dev.assay.ir.Instruction;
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
    int size = 0;
    for (BasicBlock block : loop.blocks()) {
      size += block.size();
    }
    List<Instruction> instructions = new ArrayList<>(size);
    for (BasicBlock block : loop.blocks()) {
      for (Instruction instruction : block) {
        instructions.add(instruction);
      }
    }
    return instructions;
  }

  /** Whether an instruction outside the loop reads the value, be it only a phi of an exit block. */
  public static boolean isUsedAfter(Instruction value, Loop loop) {
    return value.hasUse(use -> !loop.defines(use.user()));
  }
}
