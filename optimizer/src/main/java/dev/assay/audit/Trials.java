package dev.assay.audit;

import dev.assay.cost.Cost;
import dev.assay.cost.CostKind;
import dev.assay.cost.CostModel;
import dev.assay.exec.ExecutionOptions;
import dev.assay.exec.Executor;
import dev.assay.exec.Outcome;
import dev.assay.exec.Profile;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Branch;
import dev.assay.ir.Function;
import dev.assay.ir.GlobalValue;
import dev.assay.ir.IrModule;
import dev.assay.ir.Switch;
import dev.assay.pass.Pass;
import dev.assay.pass.PassConfiguration;
import dev.assay.pass.PassManager;
import dev.assay.pass.RecordedDecision;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Finds what decisions are worth by trying them: it optimizes copies of functions with some
 * decisions forced, and runs a workload on the copies. Every version of a function is called as
 * often and with the same values, so one run can try a different decision in each function.
 */
public final class Trials {
  /**
   * One version of a function.
   *
   * @param cost that of its own code over the whole workload
   */
  public record Trial(List<RecordedDecision> decisions, Cost cost) {}

  /**
   * One run of the workload.
   *
   * @param trials those of the functions that were tried and ran, in the order asked for
   */
  public record Round(Outcome outcome, Map<Function, Trial> trials) {}

  /** What is run, such as {@code main}. */
  public interface Workload {
    Outcome runOn(Executor executor);
  }

  private record Version(Function body, List<RecordedDecision> decisions) {}

  private final IrModule module;
  private final List<Pass> passes;
  private final PassConfiguration configuration;
  private final CostKind kind;
  private final ExecutionOptions options;
  private final Workload workload;

  /** The configuration must have a cost model. The module's functions are not changed. */
  public Trials(
      IrModule module,
      List<Pass> passes,
      PassConfiguration configuration,
      CostKind kind,
      ExecutionOptions options,
      Workload workload) {
    this.module = module;
    this.passes = passes;
    this.configuration = configuration;
    this.kind = kind;
    this.options = options;
    this.workload = workload;
  }

  /**
   * Tries each function with the outcomes that are given by decisions' ordinals. The others run as
   * they are.
   */
  public Round run(Map<Function, Map<Integer, Boolean>> forced) {
    Set<GlobalValue> original = new HashSet<>(module.globals());
    Map<Function, Version> versions = new LinkedHashMap<>();
    forced.forEach((function, outcomes) -> versions.put(function, optimize(function, outcomes)));
    UnaryOperator<Function> bodies =
        function -> versions.containsKey(function) ? versions.get(function).body() : function;
    try (Executor executor = new Executor(module, options.withCounting(true).withBodies(bodies))) {
      Outcome outcome = workload.runOn(executor);
      Map<Function, Trial> trials = new LinkedHashMap<>();
      versions.forEach(
          (function, version) -> {
            if (executor.profile().calls(version.body()) > 0) {
              trials.put(
                  function,
                  new Trial(version.decisions(), executedCost(version.body(), executor.profile())));
            }
          });
      return new Round(outcome, trials);
    } finally {
      module.globals().stream()
          .filter(global -> !original.contains(global))
          .toList()
          .forEach(module::remove);
    }
  }

  private Version optimize(Function function, Map<Integer, Boolean> outcomes) {
    Function body = function.copy();
    var manager =
        new PassManager(
            passes,
            configuration.with(
                proposed -> outcomes.getOrDefault(proposed.ordinal(), proposed.applied())),
            List.of());
    manager.run(body);
    return new Version(body, manager.decisions());
  }

  /**
   * The blocks that ran, and a wrong prediction each time that a branch did not go its commonest
   * way.
   */
  private Cost executedCost(Function body, Profile profile) {
    CostModel model = Objects.requireNonNull(configuration.costModel());
    long misses = 0;
    for (BasicBlock block : body.blocks()) {
      if (block.terminator() instanceof Branch || block.terminator() instanceof Switch) {
        LongSummaryStatistics edges =
            block.successors().stream()
                .distinct()
                .mapToLong(next -> profile.count(block, next))
                .summaryStatistics();
        misses += edges.getSum() - edges.getMax();
      }
    }
    return model
        .function(body, kind)
        .weighted(profile::count)
        .plus(model.misprediction(kind).total().times((double) misses));
  }
}
