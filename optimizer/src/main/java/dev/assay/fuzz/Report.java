package dev.assay.fuzz;

import dev.assay.fuzz.trial.Examiner;
import dev.assay.fuzz.trial.Finding;
import dev.assay.fuzz.trial.Optimizer;
import dev.assay.fuzz.trial.OutsideTool;
import dev.assay.fuzz.trial.Trial;
import dev.assay.link.IrReader;
import dev.assay.text.IrPrinter;
import dev.assay.tool.Shell;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A finding as a file: the IR as the optimizer reads it, under comments that say what goes wrong
 * and how to see it again.
 */
public record Report(String name, String text) {
  private static final String TITLE = "; finding: ";
  private static final String REPLAY = "; replay: ";
  private static final String TRAITS = "; traits: ";
  private static final String SIZE = "; instructions: ";
  private static final String COMMAND = "assay fuzz --replay ";

  /** How many seeds are tried for a replay that needs no help to hit a counterexample. */
  private static final int REPLAY_SEEDS = 4;

  /** Among reports of one fault, the first is the one to keep. */
  static final Comparator<Report> SIMPLEST_FIRST =
      Comparator.<Report>comparingInt(report -> report.traits().words().size())
          .thenComparingInt(Report::instructions)
          .thenComparing(Report::text);

  /** The report of a finding as it stands, to be saved as {@code name}. */
  public static Report provisional(Finding finding, String name) {
    return new Report(name, text(finding, name, List.of(), List.of()));
  }

  /** Replays a finding from its text, as a user will, for the command and the details to report. */
  public static Report of(Finding finding) {
    Optimizer optimizer = finding.trial().optimizer();
    String name =
        "%s-%08x.ll"
            .formatted(
                finding.kind().keyword(),
                (Traits.of(finding) + (optimizer instanceof OutsideTool tool ? tool.command() : ""))
                    .hashCode());
    if (finding.kind() != Finding.Kind.MISCOMPILATION) {
      return provisional(finding, name);
    }
    Trial reread =
        finding
            .trial()
            .with(IrReader.read(name, optimizer.dialect().print(finding.trial().module())));
    Finding unaided =
        new Finding(finding.kind(), reread, finding.cause(), List.of(), finding.function(), null);
    for (int seed = 0; seed < REPLAY_SEEDS; seed++) {
      Finding replayed = Examiner.thorough(seed).reproduce(reread, unaided);
      if (replayed != null) {
        return new Report(
            name,
            text(
                replayed.with(finding.trial()),
                name,
                seed == 0 ? List.of() : List.of("--seed=" + seed),
                optimized(finding)));
      }
    }
    return new Report(
        name,
        text(
            finding,
            name,
            List.of(),
            Stream.concat(
                    Stream.of("A replay seldom hits this input."), optimized(finding).stream())
                .toList()));
  }

  /** Null if the text is not a report. */
  static @Nullable Report parse(String name, String text) {
    Report report = new Report(name, text);
    return text.startsWith(TITLE) && report.field(SIZE).matches("\\d{1,9}") ? report : null;
  }

  public String title() {
    return field(TITLE);
  }

  public int instructions() {
    return Integer.parseInt(field(SIZE));
  }

  /** The text with a replay command that names the file where it is. */
  public String textAt(Path file) {
    return text.replaceFirst(
        "(?m)^" + REPLAY + COMMAND + "('([^']|'\\\\'')*'|\\S+)",
        Matcher.quoteReplacement(REPLAY + COMMAND + Shell.line(List.of(file.toString()))));
  }

  Traits traits() {
    return Traits.parse(field(TRAITS));
  }

  private String field(String key) {
    return text.lines()
        .filter(line -> line.startsWith(key))
        .findFirst()
        .map(line -> line.substring(key.length()))
        .orElse("");
  }

  private static List<String> optimized(Finding finding) {
    Trial trial = finding.trial();
    var result =
        trial.optimizer().run(trial.module()) instanceof Optimizer.Done done
            ? done.results().get(finding.function())
            : null;
    String culprit =
        trial.optimizer() instanceof OutsideTool tool ? tool.firstPassAtFault(finding) : null;
    return result == null
        ? List.of()
        : ((culprit == null ? "" : "First wrong after " + culprit + ". ")
                + "It becomes:\n"
                + IrPrinter.print(result))
            .lines()
            .toList();
  }

  private static String text(
      Finding finding, String name, List<String> replayOptions, List<String> notes) {
    Trial trial = finding.trial();
    List<String> words =
        Stream.of(List.of(name), trial.optimizer().options(), replayOptions)
            .flatMap(List::stream)
            .toList();
    Stream<String> header =
        Stream.of(
            TITLE + finding.title(),
            REPLAY + COMMAND + Shell.line(words),
            TRAITS + Traits.of(finding),
            SIZE + trial.instructionCount(),
            ";");
    Stream<String> explanation =
        Stream.concat(finding.details().stream(), notes.stream())
            .flatMap(String::lines)
            .map(line -> ";   " + line);
    return Stream.concat(header, explanation)
            .map(line -> line.replaceAll("[\\p{Cc}&&[^\t]]", "?").stripTrailing())
            .collect(Collectors.joining("\n", "", "\n"))
        + trial.optimizer().dialect().print(trial.module()).replaceFirst("; ModuleID.*", "");
  }
}
