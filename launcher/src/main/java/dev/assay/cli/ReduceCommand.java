package dev.assay.cli;

import dev.assay.fuzz.Report;
import dev.assay.fuzz.Reporter;
import dev.assay.fuzz.reduce.Reducer;
import dev.assay.fuzz.trial.Examiner;
import dev.assay.fuzz.trial.Finding;
import dev.assay.fuzz.trial.Tally;
import dev.assay.fuzz.trial.Trial;
import dev.assay.ir.Function;
import dev.assay.ir.Names;
import dev.assay.report.CampaignReport;
import dev.assay.source.InputException;
import dev.assay.source.OutputFile;
import dev.assay.source.Suggestion;
import dev.assay.tool.Shell;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code assay reduce}: shrinks a module on which an optimizer fails. */
@Command(
    description = {
      "Shrink an input that is miscompiled, or that crashes or hangs the optimizer.",
      "The IR and the list of passes shrink while the failure remains and the source stays defined."
    },
    footer = {
      "  assay reduce bad.ll --tool 'opt-22 -passes=sroa,instcombine,gvn -S' -o small.ll",
      "  assay reduce bad.ll --passes=sroa,licm --target aarch64",
      "  llvm-reduce --test=./assay --test-arg=reduce --test-arg=--interesting \\",
      "      --test-arg=--tool='opt-22 -O2 -S' bad.ll"
    })
final class ReduceCommand extends Subcommand {
  @Parameters(paramLabel = "FILE", description = "Textual IR or bitcode; with -, standard input.")
  private Path file = Path.of("-");

  @Option(
      names = {"-o", "--output"},
      paramLabel = "OUT",
      description = "Write to this file, which always holds the smallest result so far.")
  private Path output = Path.of("-");

  @Mixin private final SubjectOptions subject = new SubjectOptions();

  @Option(
      names = "--function",
      converter = FunctionName.class,
      paramLabel = "F",
      description = "Reduce the failure of this function. Default: the first that fails.")
  private @Nullable String function;

  @Option(
      names = "--kind",
      paramLabel = "K",
      description =
          "Count only this kind of failure: miscompilation, crash, hang or invalid-output.")
  private Finding.@Nullable Kind kind;

  @Option(
      names = "--seconds",
      paramLabel = "N",
      description = "Stop after this long, with what has been reached.")
  private double seconds = Double.POSITIVE_INFINITY;

  @Option(
      names = "--interesting",
      description =
          "Do not reduce; exit with 0 if FILE fails and with 1 if not, as llvm-reduce expects of a"
              + " test.")
  private boolean interesting;

  @Spec
  void addPassOptions(CommandSpec spec) {
    subject.pipeline.addTo(spec);
  }

  @Override
  public Integer call() {
    long start = System.nanoTime();
    if (!(seconds > 0)) {
      throw new InputException("--seconds must be greater than 0");
    }
    Trial trial = subject.trial(ModuleInput.read(file, streams()));
    List<String> names = trial.module().definitions().stream().map(Function::name).toList();
    if (function != null && !interesting && !names.contains(function)) {
      throw new InputException(
          file
              + " does not define '"
              + Names.decode(function)
              + "'"
              + Suggestion.didYouMean(function, names));
    }
    Tally tally = new Tally();

    Optional<Finding> first =
        Optional.ofNullable(Examiner.thorough(subject.seed).examine(trial, function, tally))
            .filter(finding -> kind == null || kind == finding.kind());
    if (interesting) {
      first.ifPresent(finding -> err().println(finding.title()));
      return first.isPresent() ? ExitStatus.OK : 1;
    }
    Finding finding =
        first.orElseThrow(
            () ->
                new InputException(
                    "there is nothing to reduce: "
                        + file
                        + " shows no such failure with "
                        + Shell.line(trial.optimizer().options())
                        + " ("
                        + CampaignReport.counts(tally)
                        + ")"));
    Finding reduced =
        Reducer.reduce(
            finding, subject.seed, () -> (System.nanoTime() - start) / 1e9 < seconds, this::keep);
    Report report = Reporter.complete(reduced);
    streams().write(output, report.textAt(output));
    err()
        .println(
            report.title()
                + ": reduced from "
                + trial.instructionCount()
                + " to "
                + report.instructions()
                + " instructions");
    return ExitStatus.OK;
  }

  private void keep(Finding smaller) {
    if (!Streams.isStandard(output)) {
      OutputFile.replace(output, Reporter.provisional(smaller, "-").textAt(output));
    }
    if (streams().terminal()) {
      err().println(smaller.trial().instructionCount() + " instructions");
    }
  }
}
