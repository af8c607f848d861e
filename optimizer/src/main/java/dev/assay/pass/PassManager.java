package dev.assay.pass;

import dev.assay.analysis.Analyses;
import dev.assay.cost.Decision;
import dev.assay.ir.AttributeKind;
import dev.assay.ir.Function;
import dev.assay.ir.IrModule;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs a list of passes on each function in turn. After every change it verifies the function and
 * asks the observers, who may have the change undone. One instance serves one run.
 */
public final class PassManager {
  private final List<Pass> passes;
  private final PassConfiguration configuration;
  private final List<PassObserver> observers;
  private final List<RecordedDecision> decisions = new ArrayList<>();
  private final List<Function> skipped = new ArrayList<>();
  private final StringBuilder printed = new StringBuilder();
  private int decisionsBeforeFunction;
  private int changesKept;
  private int functionsChanged;

  public PassManager(
      List<Pass> passes, PassConfiguration configuration, List<PassObserver> observers) {
    this.passes = List.copyOf(passes);
    this.configuration = configuration;
    this.observers = List.copyOf(observers);
  }

  public void run(IrModule module) {
    observers.forEach(observer -> observer.beginModule(module));
    module.definitions().forEach(this::run);
    observers.forEach(observer -> observer.endModule(module));
  }

  /** Runs the passes on one definition, which may be a copy that its module does not list. */
  public void run(Function function) {
    if (function.has(AttributeKind.OPTNONE)) {
      skipped.add(function);
    } else {
      runPasses(function);
    }
    observers.forEach(observer -> observer.endFunction(function));
  }

  /** Every decision so far, in order, including those of changes that were undone. */
  public List<RecordedDecision> decisions() {
    return List.copyOf(decisions);
  }

  /** The functions that were left alone because they are {@code optnone}. */
  public List<Function> skipped() {
    return List.copyOf(skipped);
  }

  /** What passes gave to {@link PassContext#print}. */
  public String printed() {
    return printed.toString();
  }

  public int changesKept() {
    return changesKept;
  }

  public int functionsChanged() {
    return functionsChanged;
  }

  PassConfiguration configuration() {
    return configuration;
  }

  void print(String text) {
    printed.append(text);
  }

  boolean decide(Pass pass, Function function, Decision decision) {
    int number = decisions.size() + 1;
    var proposed =
        new RecordedDecision(
            number,
            number - decisionsBeforeFunction,
            pass.name(),
            function.name(),
            decision,
            decision.taken());
    boolean applied = configuration.forcing().applies(proposed);
    decisions.add(proposed.withOutcome(applied));
    return applied;
  }

  private void runPasses(Function function) {
    decisionsBeforeFunction = decisions.size();
    int keptBefore = changesKept;
    Analyses analyses = new Analyses(function);
    Function before = observers.isEmpty() ? null : function.copy();
    for (Pass pass : passes) {
      int firstDecision = decisions.size();
      if (!changes(pass, analyses)) {
        continue;
      }
      if (before != null) {
        var change =
            new Change(
                pass,
                function,
                before,
                function.copy(),
                List.copyOf(decisions.subList(firstDecision, decisions.size())));
        if (!observers.stream().allMatch(observer -> observer.accepts(change))) {
          function.restore(before);
          continue;
        }
        observers.forEach(observer -> observer.kept(change));
        before = change.after();
      }
      changesKept++;
    }
    functionsChanged += changesKept > keptBefore ? 1 : 0;
  }

  private boolean changes(Pass pass, Analyses analyses) {
    Function function = analyses.function();
    long version = function.modificationCount();
    try {
      pass.run(function, new PassContext(this, pass, analyses));
    } catch (RuntimeException | StackOverflowError | AssertionError e) {
      throw new PassFailure(pass, function, "crashed", e);
    }
    if (function.modificationCount() == version) {
      return false;
    }
    // Side tables are indexed by id, so they should not grow with all that was ever deleted.
    if (function.valueIdLimit() > 2 * (function.instructionCount() + function.arguments().size())) {
      function.renumber();
    }
    return true;
  }
}
