package dev.assay.ir.edit;

import dev.assay.ir.BasicBlock;
import dev.assay.ir.Function;
import dev.assay.ir.flow.DominatorTree;
import java.util.ArrayList;
import java.util.List;

/** For each block, the joins where its dominance ends. */
final class DominanceFrontiers {
  private final List<List<BasicBlock>> frontiers = new ArrayList<>();

  DominanceFrontiers(Function function, DominatorTree dominators) {
    for (int id = 0; id < function.blockIdLimit(); id++) {
      frontiers.add(new ArrayList<>(0));
    }
    for (BasicBlock join : dominators.preOrder()) {
      BasicBlock top = dominators.immediateDominator(join);
      for (BasicBlock predecessor : join.predecessors()) {
        BasicBlock block = dominators.isReachable(predecessor) ? predecessor : null;
        while (block != null
            && block != top
            && (of(block).isEmpty() || of(block).getLast() != join)) {
          of(block).add(join);
          block = dominators.immediateDominator(block);
        }
      }
    }
  }

  List<BasicBlock> of(BasicBlock block) {
    return frontiers.get(block.id());
  }
}
