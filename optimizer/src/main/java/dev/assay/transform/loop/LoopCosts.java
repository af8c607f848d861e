package dev.assay.transform.loop;

import dev.assay.analysis.scev.ArrayBounds;
import dev.assay.analysis.scev.LoopHints;
import dev.assay.analysis.scev.ScalarEvolution;
import dev.assay.analysis.scev.Scev;
import dev.assay.analysis.scev.TripCount;
import dev.assay.cost.CostKind;
import dev.assay.cost.CostModel;
import dev.assay.cost.Estimate;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Branch;
import dev.assay.ir.Instruction;
import dev.assay.ir.Lists;
import dev.assay.ir.flow.Loop;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/** What a loop costs, and how often it is expected to go round. */
public final class LoopCosts {
  /** The iterations to expect of a counted loop whose count is not a constant. */
  private static final double COUNTED_ITERATIONS = 16;

  /** A loop that ends on what it finds tends to be shorter. */
  private static final double SEARCH_ITERATIONS = 6;

  /**
   * For a counted loop that may stop early. Set-up has to be repaid by then in any counted loop,
   * since short ones are common.
   */
  private static final double CAUTIOUS_ITERATIONS = 10;

  private static final double REMAINDER_ITERATIONS = 4;

  private LoopCosts() {}

  /** One run of each of some blocks. */
  static Estimate of(List<BasicBlock> blocks, CostModel model, CostKind kind) {
    List<Estimate> parts = new ArrayList<>();
    for (BasicBlock block : blocks) {
      for (Instruction instruction : block) {
        parts.add(model.instruction(instruction, kind));
      }
    }
    return Estimate.sum(parts);
  }

  /** The runs of the header for each entry: from a constant count, else metadata, else a guess. */
  public static double expectedIterations(Loop loop, ScalarEvolution evolution) {
    return iterations(loop, evolution, COUNTED_ITERATIONS);
  }

  /** Likewise with a lower guess, for a plan that gains little in each iteration. */
  public static double cautiousIterations(Loop loop, ScalarEvolution evolution) {
    return iterations(loop, evolution, CAUTIOUS_ITERATIONS);
  }

  /** Whether the loop runs only the few iterations that an unrolled one leaves over. */
  public static boolean isRemainder(Loop loop) {
    double iterations = byWeights(loop);
    return iterations > 0
        && iterations <= REMAINDER_ITERATIONS
        && loop.isInnermost()
        && UnrollHints.of(loop).forbidden();
  }

  /** The iterations that the latch's branch weights imply, or 0. */
  private static double byWeights(Loop loop) {
    BasicBlock latch = loop.latch();
    if (latch == null || !(latch.terminator() instanceof Branch branch) || !loop.isExiting(latch)) {
      return 0;
    }
    List<Long> weights = branch.metadata().branchWeights();
    int back = branch.ifTrue() == loop.header() ? 0 : 1;
    return weights.size() == 2 && weights.get(1 - back) > 0
        ? 1 + weights.get(back) / (double) weights.get(1 - back)
        : 0;
  }

  private static double iterations(Loop loop, ScalarEvolution evolution, double ifCounted) {
    TripCount count = evolution.tripCount(loop);
    BigInteger max = count.maxBackedges();
    double most = max == null ? Double.MAX_VALUE : max.doubleValue() + 1;
    if (count.backedges() instanceof Scev.Const) {
      return most;
    }
    int estimate = LoopHints.of(loop).number("llvm.loop.estimated_trip_count");
    if (estimate > 0) {
      return Math.min(most, estimate);
    }
    double weighted = byWeights(loop);
    if (weighted > 0) {
      return Math.min(most, weighted);
    }
    double shown =
        Math.min(ArrayBounds.iterations(loop, evolution), ShortLoops.iterations(loop, evolution));
    return Math.min(
        (Math.min(most, shown) + 1) / 2,
        count.backedges() != null
            ? ifCounted
            : Lists.anyMatch(count.exits(), exit -> exit.count() != null)
                ? CAUTIOUS_ITERATIONS
                : SEARCH_ITERATIONS);
  }
}
