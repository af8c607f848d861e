package dev.assay.cost;

import dev.assay.ir.BasicBlock;
import dev.assay.ir.Branch;
import dev.assay.ir.CallSite;
import dev.assay.ir.Cast;
import dev.assay.ir.FloatBinary;
import dev.assay.ir.FloatNegate;
import dev.assay.ir.Function;
import dev.assay.ir.GetElementPtr;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntBinary;
import dev.assay.ir.Load;
import dev.assay.ir.Phi;
import dev.assay.ir.Store;
import dev.assay.ir.Use;
import dev.assay.ir.flow.LoopForest;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds the instructions that a back end moves down into the one successor that needs them. */
final class SunkCode {
  private final LoopForest loops;
  private final @Nullable BasicBlock[] homes;

  SunkCode(Function function, LoopForest loops) {
    this.loops = loops;
    homes = new BasicBlock[function.valueIdLimit()];
    for (BasicBlock block : loops.dominators().reversePostOrder()) {
      if (block.last() instanceof Branch branch) {
        sinkFrom(branch);
      }
    }
  }

  /** The block whose machine code computes an instruction. */
  BasicBlock homeOf(Instruction instruction) {
    return Objects.requireNonNullElse(homes[instruction.id()], instruction.block());
  }

  private void sinkFrom(Branch branch) {
    boolean written = false;
    for (Instruction instruction = branch.previous();
        instruction != null;
        instruction = instruction.previous()) {
      written |=
          instruction instanceof Store
              || (instruction instanceof CallSite && !CallSelector.vanishes(instruction));
      boolean movable =
          switch (instruction) {
            case IntBinary _, FloatBinary _, FloatNegate _, Cast _, GetElementPtr _ -> true;
            case Load load -> load.isSimple() && !written;
            default -> false;
          };
      for (BasicBlock next : movable ? branch.block().successors() : List.<BasicBlock>of()) {
        if (next.predecessorCount() == 1 && isOnlyNeededBelow(instruction, next)) {
          homes[instruction.id()] = next;
        }
      }
    }
  }

  private boolean isOnlyNeededBelow(Instruction instruction, BasicBlock block) {
    if (!instruction.hasUses() || instruction.useCount() > Selection.WINDOW) {
      return false;
    }
    for (Use use : instruction.uses()) {
      BasicBlock reader = use.user() instanceof Phi ? use.block() : homeOf(use.user());
      if (!loops.dominators().dominates(block, reader)) {
        return false;
      }
    }
    return true;
  }
}
