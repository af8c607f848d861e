package dev.assay.cli;

import dev.assay.cost.Cost;
import dev.assay.fuzz.Subject;
import dev.assay.fuzz.trial.Optimizer;
import dev.assay.fuzz.trial.OutsideTool;
import dev.assay.fuzz.trial.OwnPasses;
import dev.assay.fuzz.trial.Trial;
import dev.assay.ir.IrModule;
import dev.assay.pass.Pass;
import dev.assay.pipeline.PassList;
import dev.assay.pipeline.Passes;
import dev.assay.source.InputException;
import dev.assay.target.Targets;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of {@code fuzz} and {@code reduce} that say what is tested. */
final class SubjectOptions {
  @Option(
      names = "--tool",
      paramLabel = "COMMAND",
      description =
          "Test this shell command, which reads IR on standard input and writes IR to standard"
              + " output, in place of Assay's passes.")
  private @Nullable String tool;

  @Mixin final PipelineOptions pipeline = new PipelineOptions();

  @Mixin final TargetOptions target = new TargetOptions();

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Decides all random choices. Default: 0.")
  long seed;

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "When a run of the optimizer counts as a hang. Default: 10.")
  private double timeout = 10;

  /** What a campaign draws its optimizers from. */
  Subject subject(boolean undef) {
    if (tool != null) {
      return new Subject.Outside(outsideTool(tool), undef);
    }
    List<Pass> pool =
        pipeline.namesPasses()
            ? List.of()
            : Stream.concat(Passes.all().stream(), pipeline.passes().stream()).toList();
    return new Subject.Own(
        pipeline.passes(), pool, pipeline.settings(), pipeline.outcomes(), timeout());
  }

  /** One module with exactly the optimizer that the options name. */
  Trial trial(IrModule module) {
    String name = target.nameFor(module);
    Optimizer optimizer =
        tool != null
            ? outsideTool(tool)
            : new OwnPasses(
                pipeline.passes(),
                name,
                Targets.load(name),
                pipeline.settings(),
                pipeline.outcomes(),
                Cost.INVALID,
                timeout());
    optimizer.dialect().restrict(module);
    return new Trial(module, optimizer);
  }

  List<String> targetNames() {
    return target.target == null && target.triple == null
        ? Targets.BUILT_IN
        : List.of(target.nameFor(new IrModule("")));
  }

  /** All that makes one campaign differ from another. */
  List<String> settings() {
    return Stream.of(
            tool,
            seed,
            targetNames(),
            pipeline.namesPasses(),
            PassList.spell(pipeline.passes()),
            pipeline.settings().asOptions(),
            pipeline.outcomes())
        .map(String::valueOf)
        .toList();
  }

  private OutsideTool outsideTool(String command) {
    if (pipeline.namesPasses()) {
      throw new InputException("with --tool, name the passes in the tool's own command");
    }
    return OutsideTool.probe(command, timeout());
  }

  private Duration timeout() {
    if (!(timeout >= 0.01)) {
      throw new InputException("--timeout must be at least 0.01");
    }
    return Duration.ofMillis((long) (Math.min(timeout, 1e6) * 1000));
  }
}
