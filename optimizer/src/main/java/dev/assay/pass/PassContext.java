package dev.assay.pass;

import dev.assay.analysis.Analyses;
import dev.assay.analysis.Analysis;
import dev.assay.cost.CostModel;
import dev.assay.cost.Decision;
import dev.assay.ir.DataLayout;
import dev.assay.ir.flow.DominatorTree;
import org.jspecify.annotations.Nullable;

/** What a pass may ask while it runs on one function. */
public final class PassContext {
  private final PassManager manager;
  private final Pass pass;
  private final Analyses analyses;

  private final @Nullable CostModel costModel;

  PassContext(PassManager manager, Pass pass, Analyses analyses, @Nullable CostModel costModel) {
    this.costModel = costModel;
    this.manager = manager;
    this.pass = pass;
    this.analyses = analyses;
  }

  public Analyses analyses() {
    return analyses;
  }

  public <T> T get(Analysis<T> analysis) {
    return analyses.get(analysis);
  }

  public DominatorTree dominators() {
    return analyses.dominators();
  }

  public DataLayout layout() {
    return analyses.layout();
  }

  /**
   * The model for this function. Null when there is none: a pass then makes no change that needs a
   * price.
   */
  public @Nullable CostModel costModel() {
    return costModel;
  }

  public <T> T value(Tunable<T> tunable) {
    return manager.configuration().settings().value(tunable);
  }

  /** Adds to the text that {@code assay opt} prints on standard error: for printing an analysis. */
  public void print(String text) {
    manager.print(text);
  }

  /**
   * Records a decision, and says whether to carry out its plan. The answer may be forced either
   * way, so ask only about a plan that is legal, and only once.
   */
  public boolean decide(Decision decision) {
    return manager.decide(pass, analyses.function(), decision);
  }
}
