package dev.assay.fuzz;

import dev.assay.fuzz.trial.Examiner;
import dev.assay.fuzz.trial.Finding;
import dev.assay.fuzz.trial.Optimizer;
import dev.assay.fuzz.trial.OutsideTool;
import dev.assay.fuzz.trial.Trial;
import dev.assay.ir.Function;
import dev.assay.link.IrReader;
import dev.assay.source.Printable;
import dev.assay.text.IrPrinter;
import dev.assay.tool.Shell;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes findings up as {@linkplain Report reports}. */
public final class Reporter {
  /** How many seeds are tried for a replay that needs no help to hit a counterexample. */
  private static final int REPLAY_SEEDS = 4;

  private final Finding finding;
  private final Trial trial;
  private final List<String> options;
  private final List<String> explanation;
  private String culprit = "";
  private Traits change = Traits.NONE;

  private Reporter(Finding finding) {
    this.finding = finding;
    trial = finding.trial();
    options = new ArrayList<>(trial.optimizer().options());
    explanation = new ArrayList<>(finding.details());
  }

  /** The report of a finding as it stands, which takes no time to make. */
  public static Report provisional(Finding finding, String name) {
    return new Reporter(finding).report(name);
  }

  /** The full report, under a name that depends only on what the fault is. */
  public static Report complete(Finding finding) {
    Reporter reporter = new Reporter(finding);
    if (finding.kind() == Finding.Kind.MISCOMPILATION) {
      reporter.rehearseReplay();
      reporter.showResult();
    }
    String tool =
        finding.trial().optimizer() instanceof OutsideTool outside ? outside.command() : "";
    return reporter.report(
        "%s-%08x.ll".formatted(finding.kind().keyword(), (Traits.of(finding) + tool).hashCode()));
  }

  /** Replays from the text, as a user will, and reports the input that the user will see. */
  private void rehearseReplay() {
    Trial reread =
        trial.with(IrReader.read("finding", trial.optimizer().dialect().print(trial.module())));
    Finding unaided =
        new Finding(finding.kind(), reread, finding.cause(), List.of(), finding.function(), null);
    for (int seed = 0; seed < REPLAY_SEEDS; seed++) {
      Finding replayed = Examiner.thorough(seed).reproduce(reread, unaided);
      if (replayed != null) {
        explanation.clear();
        explanation.addAll(replayed.details());
        options.addAll(seed == 0 ? List.of() : List.of("--seed=" + seed));
        return;
      }
    }
    explanation.add("A replay seldom hits this input.");
  }

  private void showResult() {
    String name = Objects.requireNonNull(finding.function());
    Function result =
        trial.optimizer().run(trial.module()) instanceof Optimizer.Done done
            ? done.results().get(name)
            : null;
    String pass =
        trial.optimizer() instanceof OutsideTool tool ? tool.firstPassAtFault(finding) : null;
    if (pass != null) {
      explanation.add("first wrong after " + pass);
      culprit = pass.replaceFirst(" .*", "");
    }
    if (result != null) {
      explanation.add("");
      explanation.add(IrPrinter.print(result).replaceFirst("; Function Attrs:.*\n", ""));
      change =
          Traits.ofChange(
              finding, Objects.requireNonNull(trial.module().function(name)), result, culprit);
    }
  }

  private Report report(String name) {
    List<String> comments = new ArrayList<>();
    comments.add(
        Report.TITLE
            + finding.title()
            + (culprit.isEmpty() || !trial.optimizer().passNames().isEmpty()
                ? ""
                : " by " + culprit));
    comments.add(
        Report.REPLAY + Shell.line(Stream.concat(Stream.of(name), options.stream()).toList()));
    comments.add(Report.TRAITS + Traits.of(finding));
    if (!change.equals(Traits.NONE)) {
      comments.add(Report.CHANGE + change);
    }
    comments.add(Report.SIZE + trial.instructionCount());
    comments.add(";");
    String.join("\n", explanation).lines().forEach(line -> comments.add(";   " + line));
    return new Report(
        name,
        comments.stream()
                .map(line -> Printable.of(line).stripTrailing())
                .collect(Collectors.joining("\n", "", "\n"))
            + trial.optimizer().dialect().print(trial.module()).replaceFirst("; ModuleID.*", ""));
  }
}
