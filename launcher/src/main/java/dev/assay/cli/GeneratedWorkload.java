package dev.assay.cli;

import static java.util.Objects.requireNonNull;

import dev.assay.audit.Executed;
import dev.assay.audit.Workload;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Function;
import dev.assay.nodes.CallListener;
import dev.assay.validate.Sampler;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Each function by itself, on the inputs that the validator would generate for it. */
final class GeneratedWorkload implements Workload {
  private final Map<Function, Sampler> samplers = new LinkedHashMap<>();
  private long steps;

  GeneratedWorkload(List<Function> functions, long seed) {
    functions.forEach(function -> samplers.put(function, new Sampler(function, seed)));
  }

  @Override
  public String description() {
    return "generated inputs";
  }

  @Override
  public long steps() {
    return steps;
  }

  @Override
  public Trace observe(CallListener listener) {
    Trace trace = run(Map.of(), samplers.keySet(), listener);
    for (Function function : samplers.keySet()) {
      Executed executed = trace.of(function);
      if (executed != null) {
        executed.forEach(function, (_, count) -> steps += count);
      }
    }
    return trace;
  }

  @Override
  public Trace replay(Map<Function, Function> bodies, Set<Function> measured) {
    return run(bodies, measured, (_, _) -> false);
  }

  private Trace run(
      Map<Function, Function> bodies, Set<Function> functions, CallListener listener) {
    Map<Function, Executed> results = new HashMap<>();
    for (Function function : functions) {
      Sampler.Counts counts =
          requireNonNull(samplers.get(function))
              .run(bodies.getOrDefault(function, function), listener);
      if (counts != null) {
        results.put(function, new Sampled(counts));
      }
    }
    return results::get;
  }

  private record Sampled(Sampler.Counts counts) implements Executed {
    @Override
    public long count(BasicBlock block) {
      return counts.blocks()[block.id()];
    }

    @Override
    public long count(BasicBlock from, BasicBlock to) {
      return counts.edges().count(from, to);
    }
  }
}
