package dev.assay.cli;

import static java.util.Objects.requireNonNull;

import dev.assay.audit.MeasuredChoices;
import dev.assay.audit.ProgramWorkload;
import dev.assay.audit.Replays;
import dev.assay.audit.Trials;
import dev.assay.builtins.Host;
import dev.assay.cost.CostKind;
import dev.assay.exec.ExecutionOptions;
import dev.assay.exec.Outcome;
import dev.assay.ir.Function;
import dev.assay.ir.IrModule;
import dev.assay.pass.Pass;
import dev.assay.pass.PassConfiguration;
import dev.assay.pipeline.Passes;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Limits;
import dev.assay.source.InputException;
import java.util.List;
import picocli.CommandLine.Option;

/** The options that have {@code assay opt} settle close decisions by running {@code main}. */
final class MeasuredOptions {
  private static final long MAX_STEPS = 10_000_000_000L;

  @Option(
      names = "--measured",
      description =
          "Settle close decisions by the executed cost of main, run with each taken and refused.")
  private boolean measured;

  @Option(
      names = "--measured-runs",
      paramLabel = "N",
      description =
          "Run main at most N times for that. A run tries one decision in each function. Default:"
              + " ${DEFAULT-VALUE}.")
  private int maxRuns = 40;

  boolean isOn() {
    return measured;
  }

  MeasuredChoices choose(
      IrModule module, List<Pass> passes, PassConfiguration configuration, List<String> arguments) {

    Function main = module.function("main");
    if (main == null || main.isDeclaration()) {
      throw new InputException("--measured runs @main, which " + module + " does not define");
    }
    if (maxRuns < 1) {
      throw new InputException("--measured-runs must be at least 1");
    }
    ExecutionOptions options =
        ExecutionOptions.DEFAULT.withLimits(Limits.DEFAULT.withFuel(MAX_STEPS));
    var workload =
        new ProgramWorkload(
            module, options, Host.silent(), "main", executor -> executor.runMain(arguments));
    var _ = workload.observe((_, _) -> false);
    if (workload.outcome() instanceof Outcome.Faulted(Fault fault)) {
      throw new InputException(
          "--measured needs a run that ends by itself, but this one stopped: "
              + fault.getMessage());
    }
    var replays =
        new Replays(
            workload,
            Passes.modelAfter(passes, requireNonNull(configuration.costModel())),
            CostKind.THROUGHPUT);
    return new MeasuredChoices(module, new Trials(module, passes, configuration, replays), maxRuns);
  }
}
