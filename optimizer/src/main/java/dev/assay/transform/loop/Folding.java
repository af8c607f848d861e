package dev.assay.transform.loop;

import dev.assay.analysis.Analyses;
import dev.assay.analysis.simplify.Simplifier;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Branch;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntConstant;
import dev.assay.ir.Lists;
import dev.assay.ir.Phi;
import dev.assay.ir.Switch;
import dev.assay.ir.Value;
import dev.assay.ir.flow.BlockOrder;
import dev.assay.ir.flow.Loop;
import dev.assay.transform.edit.DeadCode;
import dev.assay.transform.edit.Edges;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** Tidies copies of a loop's blocks, in which counters have become constants. */
final class Folding {
  private Folding() {}

  /**
   * Simplifies each instruction of a block, and a branch on a constant. It deletes no other block's
   * code.
   */
  static void fold(BasicBlock block, Simplifier simplifier) {
    for (Instruction instruction : block.instructions()) {
      Value simpler =
          instruction instanceof Phi || !instruction.hasUses() || !DeadCode.isRemovable(instruction)
              ? null
              : simplifier.simplify(instruction);
      if (simpler != null && simpler != instruction) {
        instruction.replaceAndErase(simpler);
      }
    }
    if (block.terminator() instanceof Branch branch
        && branch.condition() instanceof IntConstant known) {
      Edges.jumpTo(block, known.isOne() ? branch.ifTrue() : branch.ifFalse());
    } else if (block.terminator() instanceof Switch choice
        && choice.condition() instanceof IntConstant known) {
      Edges.jumpTo(block, choice.targetFor(known));
    }
  }

  /**
   * Makes an edit to each of some loops that share no block. The loops are closed before, and the
   * blocks that the edits return are tidied afterwards.
   */
  static void editClosed(
      Function function, Map<Loop, Supplier<List<BasicBlock>>> edits, Analyses analyses) {
    if (edits.isEmpty()) {
      return;
    }
    edits.keySet().forEach(loop -> Lcssa.close(loop, analyses.dominators()));
    Set<BasicBlock> touched = new HashSet<>();
    edits.values().forEach(edit -> touched.addAll(edit.get()));
    tidy(function, touched);
    LoopSimplify.simplify(analyses);
  }

  /**
   * Folds some blocks of a function, joins those that follow each other, and deletes what is then
   * dead.
   */
  static void tidy(Function function, Set<BasicBlock> blocks) {
    if (blocks.isEmpty()) {
      return;
    }
    Simplifier simplifier = new Simplifier(function.module().layout());
    // The first round cuts edges, and the second folds the phis that this leaves with one entry.
    for (int round = 0; round < 2; round++) {
      List<BasicBlock> order = withoutUnreachable(function);
      long version = function.modificationCount();
      for (BasicBlock block : order) {
        if (blocks.contains(block)) {
          if (block.predecessorCount() == 1) {
            Edges.foldSingleEntryPhis(block);
          }
          if (round == 0 || function.modificationCount() != version) {
            fold(block, simplifier);
          }
        }
      }
    }
    List<BasicBlock> order = withoutUnreachable(function);
    List<Instruction> code = new ArrayList<>();
    Lists.filter(function.blocks(), blocks::contains).forEach(block -> block.forEach(code::add));
    DeadCode.sweep(code);
    Lists.filter(order, blocks::contains).forEach(Edges::mergeIntoPredecessor);
  }

  /** Deletes the blocks that nothing reaches, and returns the others in reverse postorder. */
  private static List<BasicBlock> withoutUnreachable(Function function) {
    BlockOrder order = new BlockOrder(function);
    DeadCode.removeUnreachableBlocks(function, order);
    return order.reversePostOrder();
  }
}
