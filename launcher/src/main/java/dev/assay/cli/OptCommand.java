package dev.assay.cli;

import dev.assay.audit.MeasuredChoices;
import dev.assay.cost.CostModel;
import dev.assay.ir.Function;
import dev.assay.ir.IrModule;
import dev.assay.pass.Pass;
import dev.assay.pass.PassConfiguration;
import dev.assay.pass.PassFailure;
import dev.assay.pass.PassManager;
import dev.assay.pass.PassObserver;
import dev.assay.pass.RecordedDecision;
import dev.assay.pipeline.PassList;
import dev.assay.pipeline.Passes;
import dev.assay.report.ChangePrinter;
import dev.assay.report.Remarks;
import dev.assay.report.diff.ValidationText;
import dev.assay.source.InputException;
import dev.assay.target.Target;
import dev.assay.text.IrPrinter;
import dev.assay.validate.opt.ValidatingObserver;
import dev.assay.validate.opt.ValidationSummary;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.Stack;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code assay opt}: runs passes on a module, and prints the result and what was done. */
@Command(
    description = {
      "Optimize a module, validating each pass by execution.",
      "IR goes to standard output, the summary to standard error. Words after -- are the arguments"
          + " of main."
    },
    footer = {
      "  assay opt program.ll -o optimized.ll -- 100",
      "  assay opt kernel.ll --passes=sroa,simplifycfg --target thumbv8m --remarks",
      "  assay opt kernel.ll --force 3=refuse --print-changed --disable-output",
      "  assay opt kernel.ll --passes='print<scalar-evolution>' --disable-output"
    })
final class OptCommand extends Subcommand {
  @Parameters(
      arity = "0..1",
      paramLabel = "FILE",
      description = "Textual IR or bitcode; without it, or with -, standard input.")
  private Path file = Path.of("-");

  @Option(
      names = {"-o", "--output"},
      paramLabel = "OUT",
      description = "Write the IR to this file.")
  private Path output = Path.of("-");

  @Mixin private final PipelineOptions pipeline = new PipelineOptions();

  @Mixin private final TargetOptions target = new TargetOptions();

  @Mixin private final ProcessorOptions processor = new ProcessorOptions();

  @Mixin private final MeasuredOptions measured = new MeasuredOptions();

  @Option(names = "--no-validate", description = "Do not execute anything.")
  private boolean noValidate;

  @Option(names = "--keep-unchecked", description = "Keep the changes that no run could check.")
  private boolean keepUnchecked;

  @Mixin private final SearchOptions search = new SearchOptions();

  @Option(names = "--verify-each", description = "Verify after every pass even with --no-validate.")
  private boolean verifyEach;

  @Option(
      names = {"--remarks", "--pass-remarks"},
      arity = "0..1",
      fallbackValue = "",
      paramLabel = "REGEX",
      preprocessor = AttachedValue.class,
      description =
          "Explain each cost-driven decision; with =REGEX, those of the passes that match.")
  private @Nullable Pattern remarks;

  @Option(
      names = "--explain",
      paramLabel = "N",
      split = ",",
      description = "Itemise decision #N down to the lines of the target file.")
  private Set<Integer> explained = new LinkedHashSet<>();

  @Option(
      names = "--print-changed",
      arity = "0..1",
      fallbackValue = "",
      paramLabel = "STYLE",
      preprocessor = AttachedValue.class,
      description = "Show each pass's diff. LLVM's styles are accepted, and all give a diff.")
  private @Nullable String printChanged;

  @Option(names = "--time-passes", description = "Show the time spent in each pass.")
  private boolean timePasses;

  @Option(names = "--disable-output", description = "Do not write the IR.")
  private boolean disableOutput;

  @Option(
      names = {"-q", "--quiet"},
      description = "Leave out the summary.")
  private boolean quiet;

  @Option(
      names = "--reproducers",
      paramLabel = "DIR",
      description = "Where reproducers are written. Default: the current directory.")
  private Path reproducers = Path.of("");

  @Option(names = "--print-passes", description = "List the passes, and stop.")
  private boolean printPasses;

  @Option(
      names = "--print-pipeline-passes",
      description = "Print the passes that would run, and stop.")
  private boolean printPipeline;

  @Option(
      names = {"-S", "-f"},
      description = "Accepted as in LLVM; the output is always text.")
  boolean text;

  @Option(names = "--aa-pipeline", hidden = true)
  @Nullable String withoutEffect;

  /**
   * An optional value counts only after {@code =}, so that the option may stand before the file.
   */
  static final class AttachedValue implements IParameterPreprocessor {
    @Override
    @SuppressWarnings("JdkObsolete") // The signature is picocli's.
    public boolean preprocess(
        Stack<String> words, CommandSpec command, ArgSpec option, Map<String, Object> info) {
      if (" ".equals(info.get("separator"))) {
        words.push("");
      }
      return false;
    }
  }

  @Spec
  void addPassOptions(CommandSpec spec) {
    pipeline.addTo(spec);
  }

  @Override
  boolean runsMain() {
    return true;
  }

  @Override
  public Integer call() {
    List<Pass> passes = pipeline.passes();
    if (measured.isOn() && !pipeline.forcedNumbers().isEmpty()) {
      throw new InputException("--force and --measured cannot be combined");
    }
    if (printPasses) {
      Stream.concat(Passes.all().stream(), Passes.printers().stream())
          .forEach(pass -> out().println(pass.name()));
      return ExitStatus.OK;
    }
    if (printPipeline) {
      out().println(PassList.spell(passes));
      return ExitStatus.OK;
    }
    IrModule module = ModuleInput.read(file, streams());
    String targetName = processor.targetName(target, module);
    Target machine = processor.load(targetName);
    if (!quiet) {
      processor.notes(machine).forEach(note -> err().println("note: " + note));
    }
    PassConfiguration configuration =
        pipeline.configuration(CostModel.of(machine, module.layout()));
    try {
      if (!measured.isOn()) {
        return optimize(module, passes, configuration);
      }
      MeasuredChoices choices = measured.choose(module, passes, configuration, programArguments());

      int status = optimize(module, passes, configuration.with(choices.forcing()));
      if (!quiet) {
        err().println(choices.summary());
      }
      return status;
    } catch (PassFailure failure) {
      int status = streams().internalError(String.valueOf(failure.getMessage()), failure);
      List<String> options = new ArrayList<>(configuration.settings().asOptions());
      options.add("--target=" + targetName);
      options.addAll(processor.asOptions());
      err().println("reproducer: " + Reproducers.ofCrash(failure, options, reproducers));
      return status;
    }
  }

  private int optimize(IrModule module, List<Pass> passes, PassConfiguration configuration) {
    List<PassObserver> observers = new ArrayList<>();
    ValidatingObserver validation =
        noValidate || passes.isEmpty()
            ? null
            : validation(
                Passes.modelAfter(passes, Objects.requireNonNull(configuration.costModel())));
    if (validation != null || verifyEach) {
      observers.add(validation != null ? validation : new PassObserver() {});
    }
    if (printChanged != null) {
      observers.add(new ChangePrinter(err(), streams().terminal()));
    }
    int instructions = instructionCount(module);
    PassManager manager = new PassManager(passes, configuration, observers);
    manager.run(module);
    err().print(manager.printed());
    printDecisions(manager.decisions());
    if (!disableOutput) {
      streams().write(output, IrPrinter.print(module));
    }
    if (timePasses) {
      manager
          .times()
          .forEach(
              (pass, time) ->
                  err().printf(Locale.ROOT, "%10.1f ms  %s%n", time.toNanos() / 1e6, pass));
    }
    if (!quiet && !passes.isEmpty()) {
      summarize(module, manager, instructions);
    }
    return validation == null ? ExitStatus.OK : report(validation.summary());
  }

  private ValidatingObserver validation(CostModel model) {
    return new ValidatingObserver(
        new ValidatingObserver.Setup(search.options(), keepUnchecked, programArguments(), model),
        (change, counterexample) ->
            ValidationText.printCounterexample(
                change,
                counterexample,
                Reproducers.ofCounterexample(counterexample, reproducers),
                err()));
  }

  private int report(ValidationSummary summary) {
    if (!quiet) {
      ValidationText.printSummary(summary, err());
    }
    ValidationText.printUnchecked(summary, keepUnchecked, err());
    return summary.undone() > 0 ? ExitStatus.FOUND : ExitStatus.OK;
  }

  private void printDecisions(List<RecordedDecision> decisions) {
    for (int number :
        Stream.concat(explained.stream(), pipeline.forcedNumbers().stream()).toList()) {
      if (number < 1 || number > decisions.size()) {
        throw new InputException(
            "there is no decision #" + number + "; this run made " + decisions.size());
      }
    }
    for (RecordedDecision decision : decisions) {
      if (explained.contains(decision.number())) {
        err().print(Remarks.full(decision));
      } else if (remarks != null && remarks.matcher(decision.pass()).find()) {
        err().print(Remarks.brief(decision));
      }
    }
  }

  private void summarize(IrModule module, PassManager manager, int instructionsBefore) {
    List<RecordedDecision> decisions = manager.decisions();
    err()
        .printf(
            "changed %d of %d functions: %d -> %d instructions; %d of %d cost-driven plans taken%n",
            manager.functionsChanged(),
            module.definitions().size(),
            instructionsBefore,
            instructionCount(module),
            decisions.stream().filter(RecordedDecision::applied).count(),
            decisions.size());
    List<Function> skipped = manager.skipped();
    if (!skipped.isEmpty()) {
      err()
          .printf(
              "note: %s%s left alone because of 'optnone', which clang -O0 adds.%n      For input"
                  + " that can be optimized, use clang -O2 -Xclang -disable-llvm-passes.%n",
              skipped.getFirst().reference(),
              skipped.size() == 1 ? " was" : " and " + (skipped.size() - 1) + " more were");
    }
  }

  private static int instructionCount(IrModule module) {
    return module.definitions().stream().mapToInt(Function::instructionCount).sum();
  }
}
