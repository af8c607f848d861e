package dev.assay.audit;

import static java.util.Objects.requireNonNull;

import dev.assay.cost.Cost;
import dev.assay.ir.Function;
import dev.assay.ir.GlobalValue;
import dev.assay.ir.IrModule;
import dev.assay.pass.Pass;
import dev.assay.pass.PassConfiguration;
import dev.assay.pass.PassManager;
import dev.assay.pass.RecordedDecision;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Optimizes copies of functions with some decisions forced, and finds what the copies cost to run.
 */
public final class Trials {
  /**
   * One version of a function.
   *
   * @param cost that of its own code over the whole workload
   */
  public record Trial(List<RecordedDecision> decisions, Cost cost) {}

  private final IrModule module;
  private final List<Pass> passes;
  private final PassConfiguration configuration;
  private final Replays replays;

  /** The module's functions are not changed. */
  public Trials(
      IrModule module, List<Pass> passes, PassConfiguration configuration, Replays replays) {
    this.module = module;
    this.passes = passes;
    this.configuration = configuration;
    this.replays = replays;
  }

  /**
   * Tries each function, in one run, with the outcomes that are given by decisions' ordinals.
   *
   * @return in the order asked for; empty if the workload did not end as it should
   */
  public Map<Function, Trial> run(Map<Function, Map<Integer, Boolean>> forced) {
    Set<GlobalValue> original = new HashSet<>(module.globals());
    Map<Function, Function> bodies = new LinkedHashMap<>();
    Map<Function, List<RecordedDecision>> decisions = new HashMap<>();
    forced.forEach(
        (function, outcomes) -> {
          Function body = function.copy();
          var manager =
              new PassManager(
                  passes,
                  configuration.with(
                      proposed -> outcomes.getOrDefault(proposed.ordinal(), proposed.applied())),
                  List.of());
          manager.run(body);
          bodies.put(function, body);
          decisions.put(function, manager.decisions());
        });
    Map<Function, Trial> trials = new LinkedHashMap<>();
    replays
        .measure(bodies, Map.of())
        .forEach(
            (function, result) ->
                trials.put(
                    function, new Trial(requireNonNull(decisions.get(function)), result.cost())));
    module.globals().stream()
        .filter(global -> !original.contains(global))
        .toList()
        .forEach(module::remove);
    return trials;
  }
}
