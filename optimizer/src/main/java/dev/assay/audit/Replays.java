package dev.assay.audit;

import dev.assay.cost.Cost;
import dev.assay.cost.CostKind;
import dev.assay.cost.CostModel;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Branch;
import dev.assay.ir.Function;
import dev.assay.ir.Switch;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.OptionalLong;

/**
 * Finds the executed cost of other bodies for a module's functions. Equivalent bodies get the same
 * calls, so one replay measures a candidate for every function at once.
 */
public final class Replays {
  private final Workload workload;
  private final CostModel model;
  private final CostKind kind;
  private int runs;

  /** What a body executed. */
  public static final class Result {
    private final long[] counts;
    private final Cost work;
    private final Cost mispredictions;

    private Result(long[] counts, Cost work, Cost mispredictions) {
      this.counts = counts;
      this.work = work;
      this.mispredictions = mispredictions;
    }

    /** The blocks that ran, and the mispredictions. */
    public Cost cost() {
      return work.plus(mispredictions);
    }

    /** What is lost if each branch is always predicted to go its commonest way. */
    public Cost mispredictions() {
      return mispredictions;
    }

    /** The executions of the block with this id; empty if the body has no such id. */
    public OptionalLong count(int blockId) {
      return blockId < counts.length && counts[blockId] >= 0
          ? OptionalLong.of(counts[blockId])
          : OptionalLong.empty();
    }
  }

  /** The workload must have been observed. */
  public Replays(Workload workload, CostModel model, CostKind kind) {
    this.workload = workload;
    this.model = model;
    this.kind = kind;
  }

  public int runs() {
    return runs;
  }

  /**
   * Replays once, with each candidate in place of its function.
   *
   * @param others bodies for the functions that have no candidate
   * @return by function; empty if the workload did not end as it first did
   */
  public Map<Function, Result> measure(
      Map<Function, Function> candidates, Map<Function, Function> others) {
    Map<Function, Function> bodies = new LinkedHashMap<>(others);
    bodies.putAll(candidates);
    runs++;
    Workload.Trace trace = workload.replay(bodies, candidates.keySet());
    Map<Function, Result> results = new LinkedHashMap<>();
    candidates.forEach(
        (function, body) -> {
          Executed executed = trace == null ? null : trace.of(function);
          if (executed != null) {
            long[] counts = new long[body.blockIdLimit()];
            Arrays.fill(counts, -1);
            body.blocks().forEach(block -> counts[block.id()] = executed.count(block));
            results.put(
                function,
                new Result(
                    counts,
                    model
                        .function(body, kind)
                        .executed(
                            block -> (double) counts[block.id()],
                            (from, to) -> (double) executed.count(from, to)),
                    model.misprediction(kind).total().times((double) misses(body, executed))));
          }
        });
    return results;
  }

  private static long misses(Function body, Executed executed) {
    long misses = 0;
    for (BasicBlock block : body.blocks()) {
      if (block.last() instanceof Branch || block.last() instanceof Switch) {
        LongSummaryStatistics edges =
            block.successors().stream()
                .distinct()
                .mapToLong(next -> executed.count(block, next))
                .summaryStatistics();
        misses += edges.getSum() - edges.getMax();
      }
    }
    return misses;
  }
}
