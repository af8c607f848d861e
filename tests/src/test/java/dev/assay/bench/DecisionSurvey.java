package dev.assay.bench;

import dev.assay.audit.DecisionAudit;
import dev.assay.audit.ProgramWorkload;
import dev.assay.audit.Replays;
import dev.assay.audit.Workload;
import dev.assay.builtins.Host;
import dev.assay.cost.CostKind;
import dev.assay.cost.CostModel;
import dev.assay.cost.Decision;
import dev.assay.exec.ExecutionOptions;
import dev.assay.ir.Function;
import dev.assay.ir.IrModule;
import dev.assay.link.IrReader;
import dev.assay.pass.Pass;
import dev.assay.pass.PassConfiguration;
import dev.assay.pipeline.PassList;
import dev.assay.pipeline.Passes;
import dev.assay.target.Targets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * {@code DecisionSurvey [--passes=A,B] [--arg=N] [--wrong] FILE_OR_DIR...} audits the decisions of
 * a pass list on IR programs, for x86-64-v3, and counts by kind of plan those that were taken on
 * executed code and raised the executed cost. {@code --wrong} lists them.
 */
public final class DecisionSurvey {
  private static final int MAX_RUNS = 200;

  private DecisionSurvey() {}

  public static void main(String[] words) {
    Arguments arguments = new Arguments(words);
    List<Pass> passes = PassList.parse(arguments.take("--passes", "default"));
    String argument = arguments.take("--arg", "1");
    boolean listsWrong = arguments.takeFlag("--wrong");
    Map<String, List<DecisionAudit.Verdict>> byPlan = new TreeMap<>();
    for (Path file : arguments.files(".ll")) {
      for (DecisionAudit.Verdict verdict :
          audit(IrReader.read(file), passes, argument).verdicts()) {
        Decision decision = verdict.recorded().decision();
        byPlan
            .computeIfAbsent(
                verdict.recorded().pass() + " " + decision.plan().replaceAll(" .*", ""),
                _ -> new ArrayList<>())
            .add(verdict);
        if (listsWrong && verdict.isWrong()) {
          System.out.printf(
              Locale.ROOT,
              "%s %s: %s: %d runs, predicted %+.0f, executed %+.0f, of it in mispredictions"
                  + " %+.0f%n",
              decision.place(),
              verdict.function().name(),
              decision.plan(),
              verdict.executions(),
              verdict.predictedGain(),
              verdict.executedGain(),
              verdict.mispredictionGain());
        }
      }
    }
    byPlan.forEach(DecisionSurvey::print);
    print("all", byPlan.values().stream().flatMap(List::stream).toList());
  }

  private static DecisionAudit audit(IrModule module, List<Pass> passes, String argument) {
    CostModel model = CostModel.of(Targets.load("x86-64-v3"), module.layout());
    var workload =
        new ProgramWorkload(
            module,
            ExecutionOptions.DEFAULT,
            Host.silent(),
            "main",
            executor -> executor.runMain(List.of(argument)));
    Workload.Trace trace = workload.observe((_, _) -> false);
    List<Function> ran =
        module.definitions().stream()
            .filter(
                function -> Objects.requireNonNull(trace.of(function)).count(function.entry()) > 0)
            .toList();
    return DecisionAudit.ofTaken(
        new Replays(workload, Passes.modelAfter(passes, model), CostKind.THROUGHPUT),
        ran,
        passes,
        new PassConfiguration(model),
        MAX_RUNS);
  }

  private static void print(String plan, List<DecisionAudit.Verdict> taken) {
    long wrong = taken.stream().filter(DecisionAudit.Verdict::isWrong).count();
    System.out.printf(
        Locale.ROOT,
        "%-28s %5d taken, %4d raised cost, %5.1f%% did not; gain %,14.0f, loss %,12.0f%n",
        plan,
        taken.size(),
        wrong,
        100 - (100.0 * wrong / taken.size()),
        taken.stream().mapToDouble(verdict -> Math.max(0, verdict.executedGain())).sum(),
        taken.stream().mapToDouble(DecisionAudit.Verdict::regret).sum());
  }
}
