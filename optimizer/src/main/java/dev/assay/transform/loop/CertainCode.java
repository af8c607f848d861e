package dev.assay.transform.loop;

import dev.assay.analysis.Effects;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Instruction;
import dev.assay.ir.flow.Loop;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The instructions of a loop that are sure to run once it is entered. */
final class CertainCode {
  private final Set<Instruction> certain = new HashSet<>();

  /**
   * Walks the first iteration in order, and stops where it might leave, go round, hang or throw.
   */
  CertainCode(Loop loop) {
    Set<BasicBlock> seen = new HashSet<>();
    Set<BasicBlock> ahead = new HashSet<>(Set.of(loop.header()));
    for (BasicBlock block : loop.blocks()) {
      ahead.remove(block);
      seen.add(block);
      for (Instruction instruction : block) {
        if (ahead.isEmpty()) {
          certain.add(instruction);
        }
        Effects effects = Effects.of(instruction);
        if (!effects.alwaysContinues() || effects.ordered()) {
          return;
        }
      }
      List<BasicBlock> successors = block.successors();
      if (successors.stream().anyMatch(next -> !loop.contains(next) || seen.contains(next))) {
        return;
      }
      ahead.addAll(successors);
    }
  }

  boolean runs(Instruction instruction) {
    return certain.contains(instruction);
  }
}
