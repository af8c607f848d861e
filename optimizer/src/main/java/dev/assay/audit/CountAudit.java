package dev.assay.audit;

import dev.assay.ir.Function;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Are the counts right? Compares each function's static counts with those of a run. */
public record CountAudit(String workload, List<FunctionCounts> functions) {
  /** A function that does less in a call says little about how loops and branches are predicted. */
  public static final int MIN_INSTRUCTIONS_PER_CALL = 50;

  /** Runs the workload for the first time. */
  public static CountAudit of(Workload workload, List<PricedFunction> functions) {
    Map<Function, PricedFunction> wanted =
        functions.stream().collect(Collectors.toMap(PricedFunction::function, priced -> priced));
    Map<Function, CallLog> logs = new HashMap<>();
    Workload.Trace trace =
        workload.observe(
            (body, arguments) -> {
              PricedFunction priced = wanted.get(body);
              return priced != null
                  && logs.computeIfAbsent(
                          body, _ -> new CallLog(body, priced.counts().relevantArguments()))
                      .add(arguments);
            });
    List<FunctionCounts> counts = new ArrayList<>();
    for (PricedFunction priced : functions) {
      Executed executed = trace.of(priced.function());
      CallLog log = logs.get(priced.function());
      counts.add(
          executed == null || log == null
              ? new FunctionCounts(priced)
              : new FunctionCounts(priced, executed, log));
    }
    return new CountAudit(workload.description(), counts);
  }

  public List<FunctionCounts> called() {
    return functions.stream().filter(counts -> counts.calls() > 0).toList();
  }

  public Totals totals() {
    return called().stream().map(FunctionCounts::totals).reduce(Totals.NONE, Totals::plus);
  }

  /** The misses of the functions that execute enough in a call, least first. */
  public double[] misses() {
    return called().stream()
        .filter(
            counts ->
                counts.totals().executedInstructions()
                    >= MIN_INSTRUCTIONS_PER_CALL * counts.calls())
        .mapToDouble(counts -> counts.totals().miss())
        .sorted()
        .toArray();
  }

  /** NaN if there are no values. */
  public static double median(double[] sorted) {
    return sorted.length == 0
        ? Double.NaN
        : (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }
}
