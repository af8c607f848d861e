package dev.assay.pass;

import dev.assay.analysis.Analyses;
import dev.assay.cost.CostModel;
import dev.assay.cost.Decision;
import dev.assay.ir.AttributeKind;
import dev.assay.ir.Function;
import dev.assay.ir.GlobalValue;
import dev.assay.ir.IrModule;
import dev.assay.verify.Verifier;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Runs a list of passes on each function in turn. After every change it verifies the function and
 * asks the observers, who may have the change undone. With no observer, it verifies only after a
 * function's last pass. One instance serves one run.
 */
public final class PassManager {
  private final List<Pass> passes;
  private final PassConfiguration configuration;
  private final List<PassObserver> observers;
  private final List<RecordedDecision> decisions = new ArrayList<>();
  private final List<Function> skipped = new ArrayList<>();
  private final StringBuilder printed = new StringBuilder();

  /** Passes that are spelled alike share a record. */
  private final Map<String, History> histories = new LinkedHashMap<>();

  private final IdentityHashMap<Pass, History> historyOf = new IdentityHashMap<>();

  /** What is known of one pass's runs. */
  private static final class History {
    final String name;
    long nanoseconds;

    /** The version of this function in which it last found nothing to do. */
    long idleAt = -1;

    History(String name) {
      this.name = name;
    }
  }

  private @Nullable CostModel costModel;
  private int decisionsBeforeFunction;

  private int functionsChanged;

  public PassManager(
      List<Pass> passes, PassConfiguration configuration, List<PassObserver> observers) {
    this.passes = List.copyOf(passes);
    this.configuration = configuration;
    this.observers = List.copyOf(observers);
  }

  public void run(IrModule module) {
    Set<GlobalValue> original = new HashSet<>(module.globals());
    observers.forEach(observer -> observer.beginModule(module));
    module.definitions().forEach(this::run);
    observers.forEach(observer -> observer.endModule(module));
    AddedGlobals.removeUnused(module, original);
  }

  /** Runs the passes on one definition, which may be a copy that its module does not list. */
  public void run(Function function) {
    if (function.has(AttributeKind.OPTNONE)) {
      skipped.add(function);
    } else if (!passes.isEmpty()) {
      decisionsBeforeFunction = decisions.size();
      CostModel model = configuration.costModel();
      costModel = model == null ? null : model.forFunction(function);
      histories.values().forEach(history -> history.idleAt = -1);
      int kept = observers.isEmpty() ? runUnobserved(function) : runObserved(function);

      functionsChanged += kept > 0 ? 1 : 0;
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

  /** The time spent in each pass, in the order of first use. */
  public Map<String, Duration> times() {
    Map<String, Duration> times = new LinkedHashMap<>();
    for (History history : histories.values()) {
      times.merge(history.name, Duration.ofNanos(history.nanoseconds), Duration::plus);
    }
    return times;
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

  /** If anything goes wrong, the passes are run again one by one, to find the one at fault. */
  private int runUnobserved(Function function) {
    Function original = function.copy();
    Analyses analyses = new Analyses(function);
    try {
      int changes = 0;
      for (Pass pass : passes) {
        if (changes(pass, analyses)) {
          changes++;
          compact(function);
        }
      }
      if (changes > 0) {
        Verifier.verify(function);
      }
      return changes;
    } catch (RuntimeException | StackOverflowError | AssertionError e) {
      function.restore(original);
      decisions.subList(decisionsBeforeFunction, decisions.size()).clear();
      runObserved(function);
      function.restore(original);
      throw new PassFailure(function, passes, e);
    }
  }

  private int runObserved(Function function) {
    int kept = 0;
    Analyses analyses = new Analyses(function);
    Function before = function.copy();
    for (Pass pass : passes) {
      int firstDecision = decisions.size();
      if (!changesValidly(pass, analyses, before)) {
        continue;
      }
      var change =
          new Change(
              pass,
              function,
              before,
              function.copy(),
              List.copyOf(decisions.subList(firstDecision, decisions.size())));
      if (observers.stream().allMatch(observer -> observer.accepts(change))) {
        observers.forEach(observer -> observer.kept(change));
        before = compact(function) ? function.copy() : change.after();
        kept++;
      } else {
        function.restore(before);
      }
    }
    return kept;
  }

  private boolean changesValidly(Pass pass, Analyses analyses, Function before) {
    Function function = analyses.function();
    try {
      boolean changed = changes(pass, analyses);
      if (changed) {
        Verifier.verify(function);
      }
      return changed;
    } catch (RuntimeException | StackOverflowError | AssertionError e) {
      var failure = new PassFailure(function, List.of(pass), e);
      function.restore(before);
      throw failure;
    }
  }

  private boolean changes(Pass pass, Analyses analyses) {
    Function function = analyses.function();
    long version = function.modificationCount();
    History history =
        historyOf.computeIfAbsent(
            pass, _ -> histories.computeIfAbsent(pass.spelling(), _ -> new History(pass.name())));
    if (history.idleAt == version) {
      return false;
    }
    int printedBefore = printed.length();
    long start = System.nanoTime();
    pass.run(function, new PassContext(this, pass, analyses, costModel));
    if (function.modificationCount() == version && printed.length() == printedBefore) {
      history.idleAt = version;
    }
    history.nanoseconds += System.nanoTime() - start;
    return function.modificationCount() != version;
  }

  /** Side tables are indexed by id, so they should not grow with all that was ever deleted. */
  private static boolean compact(Function function) {
    boolean sparse =
        function.valueIdLimit() > 2 * (function.instructionCount() + function.arguments().size());
    if (sparse) {
      function.renumber();
    }
    return sparse;
  }
}
