package dev.assay.analysis;

import dev.assay.ir.DataLayout;
import dev.assay.ir.Function;
import dev.assay.ir.flow.DominatorTree;
import dev.assay.ir.flow.LoopForest;
import java.util.HashMap;
import java.util.Map;

/**
 * The cached analyses of one function. A result is computed again when the function's modification
 * counters have moved, so no pass has to say what it preserves.
 *
 * <p>A pass that edits in a loop should hold on to a result that its edits keep true, rather than
 * ask again after each.
 */
public final class Analyses {
  private static final Analysis<LoopForest> LOOPS =
      Analysis.ofControlFlow("loops", cache -> LoopForest.of(cache.function(), cache.dominators()));
  private static final Analysis<DominatorTree> DOMINATORS =
      Analysis.ofControlFlow("domtree", analyses -> new DominatorTree(analyses.function));

  private record Entry(long version, Object result) {}

  private final Function function;
  private final Map<Analysis<?>, Entry> results = new HashMap<>();

  public Analyses(Function function) {
    this.function = function;
  }

  public Function function() {
    return function;
  }

  public DataLayout layout() {
    return function.module().layout();
  }

  public DominatorTree dominators() {
    return get(DOMINATORS);
  }

  public LoopForest loops() {
    return get(LOOPS);
  }

  @SuppressWarnings("unchecked") // An entry holds what its own key computed.
  public <T> T get(Analysis<T> analysis) {
    long version = analysis.version(function);
    Entry entry = results.get(analysis);
    if (entry == null || entry.version() != version) {
      entry = new Entry(version, analysis.compute(this));
      results.put(analysis, entry);
    }
    return (T) entry.result();
  }
}
