package dev.assay.transform.loop;

import dev.assay.ir.BasicBlock;
import dev.assay.ir.Branch;
import dev.assay.ir.flow.Loop;
import dev.assay.ir.flow.LoopForest;
import java.util.List;
import java.util.Objects;

/** How often the blocks of a loop are expected to run in one of its iterations. */
public final class BlockShares {
  private static final double CONDITIONAL = 0.5;
  private static final int MAX_STEPS = 16;

  private final Loop loop;
  private final LoopForest loops;
  private final BasicBlock latch;

  /** The loop must have one latch. */
  public BlockShares(Loop loop, LoopForest loops) {
    this.loop = loop;
    this.loops = loops;
    latch = Objects.requireNonNull(loop.latch());
  }

  /**
   * Whether each iteration that goes round runs a block, or enters the inner loop that holds it.
   */
  public boolean isCertain(BasicBlock block) {
    return loops.dominators().dominates(block, latch);
  }

  /**
   * The share of iterations that come to a block of the loop. That of an inner loop's block is the
   * share that enter the inner loop, since code that does not change there is hoisted.
   */
  public double of(BasicBlock block) {
    double share = 1;
    BasicBlock current = home(block);
    for (int i = 0; i < MAX_STEPS && !isCertain(current); i++) {
      BasicBlock above = Objects.requireNonNull(loops.dominators().immediateDominator(current));
      double odds = weightedOdds(above, current);
      if (odds >= 0) {
        share *= odds;
      } else if (loops.loopOf(above) == loop && !entersLoop(current)) {
        break;
      }
      current = home(above);
    }
    return isCertain(current) ? share : share * CONDITIONAL;
  }

  /** The block itself, or the one before the inner loop that holds it. */
  public BasicBlock home(BasicBlock block) {
    BasicBlock home = block;
    for (Loop inner = loops.loopOf(home);
        inner != loop && loop.contains(inner);
        inner = loops.loopOf(home)) {
      home =
          Objects.requireNonNull(
              loops.dominators().immediateDominator(Objects.requireNonNull(inner).header()));
    }
    return home;
  }

  /** The guard before a loop seldom fails. */
  private boolean entersLoop(BasicBlock block) {
    BasicBlock next = block.singleSuccessor();
    return next != null && next != loop.header() && loops.loopHeadedBy(next) != null;
  }

  /**
   * What the weights of a branch of this loop say of the only way into a block; negative if
   * nothing.
   */
  private double weightedOdds(BasicBlock from, BasicBlock to) {
    if (loops.loopOf(from) != loop
        || to.predecessorCount() != 1
        || !(from.terminator() instanceof Branch branch)) {
      return -1;
    }
    List<Long> weights = branch.metadata().branchWeights();
    double total = weights.size() == 2 ? weights.getFirst() + (double) weights.getLast() : 0;
    return total > 0 ? weights.get(branch.ifTrue() == to ? 0 : 1) / total : -1;
  }
}
