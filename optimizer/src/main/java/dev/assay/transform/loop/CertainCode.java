package dev.assay.transform.loop;

import dev.assay.analysis.Effects;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Instruction;
import dev.assay.ir.Lists;
import dev.assay.ir.LocalSet;
import dev.assay.ir.flow.Loop;
import java.util.BitSet;
import java.util.List;

/** The instructions of a loop that are sure to run once it is entered. */
final class CertainCode {
  private final LocalSet certain = new LocalSet();

  /**
   * Walks the first iteration in order, and stops where it might leave, go round, hang or throw.
   */
  CertainCode(Loop loop) {
    BitSet seen = new BitSet();
    BitSet ahead = new BitSet();
    for (BasicBlock block : loop.blocks()) {
      ahead.clear(block.id());
      seen.set(block.id());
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
      if (Lists.anyMatch(successors, next -> !loop.contains(next) || seen.get(next.id()))) {
        return;
      }
      successors.forEach(next -> ahead.set(next.id()));
    }
  }

  boolean runs(Instruction instruction) {
    return certain.contains(instruction);
  }
}
