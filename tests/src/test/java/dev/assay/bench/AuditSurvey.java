package dev.assay.bench;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.audit.CountAudit;
import dev.assay.testing.Cli;
import dev.assay.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import tools.jackson.jr.ob.JSON;

/**
 * Audits whole programs, and gives the median miss of the static counts or the share of decisions
 * that did not raise executed cost.
 *
 * <pre>
 * AuditSurvey [--decisions] [--optimized] [--arg=N] [--worst=N] [COST-OPTION...] FILE_OR_DIR...
 * </pre>
 *
 * <p>Programs are C, C++ or IR with a {@code main}. Sources are compiled as {@code -O2} leaves them
 * before LLVM's passes, or with {@code --optimized} after them.
 */
public final class AuditSurvey {
  private record Finding(double size, String text) {}

  private final List<Finding> findings = new ArrayList<>();
  private final Map<String, List<Map<String, Object>>> takenByPass = new TreeMap<>();

  private AuditSurvey() {}

  public static void main(String[] words) throws IOException {
    Arguments arguments = new Arguments(words);
    boolean decisions = arguments.takeFlag("--decisions");
    String flags = arguments.takeFlag("--optimized") ? "-O2" : "-O2 -Xclang -disable-llvm-passes";
    String argument = arguments.take("--arg", "1");
    int worst = Integer.parseInt(arguments.take("--worst", "0"));
    Path directory =
        Files.createDirectories(Path.of(arguments.take("--work", "target/audit-survey")));
    AuditSurvey survey = new AuditSurvey();
    for (Path source : arguments.files(".c", ".cpp", ".ll")) {
      Path ir = source.toString().endsWith(".ll") ? source : Tools.emitIr(source, flags, directory);
      Cli.Result result =
          Cli.assay(
              Stream.of(
                      List.of("cost", ir, "--json", "--audit", decisions ? "decisions" : "counts"),
                      arguments.options(),
                      List.of("--", argument))
                  .flatMap(List::stream)
                  .toArray());
      assertThat(result.status()).as("%s: %s", source, result.err()).isZero();
      for (String line : result.out().lines().toList()) {
        survey.add(source.getFileName().toString(), JSON.std.mapFrom(line), decisions);
      }
    }
    survey.findings.sort(Comparator.comparingDouble(Finding::size));
    survey.findings.reversed().stream()
        .limit(worst)
        .forEach(
            finding ->
                System.out.printf(Locale.ROOT, "%12.2f %s%n", finding.size(), finding.text()));
    if (decisions) {
      survey.takenByPass.forEach(AuditSurvey::printShare);
      printShare("all", survey.takenByPass.values().stream().flatMap(List::stream).toList());
    } else {
      System.out.printf(
          Locale.ROOT,
          "median miss %.2fx over %d functions%n",
          CountAudit.median(survey.findings.stream().mapToDouble(Finding::size).toArray()),
          survey.findings.size());
    }
  }

  @SuppressWarnings("unchecked")
  private void add(String program, Map<String, Object> function, boolean decisions) {
    String name = program + " @" + function.get("function");
    assertThat(number(function, "exactCountsMissed"))
        .as("exact counts missed in %s", name)
        .isZero();
    double executed = number(function, "executedInstructions");
    double predicted = number(function, "predictedInstructions");
    if (decisions) {
      for (Map<String, Object> decision :
          (List<Map<String, Object>>) requireNonNull(function.get("decisions"))) {
        if (Boolean.TRUE.equals(decision.get("taken"))) {
          takenByPass
              .computeIfAbsent(String.valueOf(decision.get("pass")), _ -> new ArrayList<>())
              .add(decision);
          if (number(decision, "executedGain") < 0) {
            findings.add(new Finding(-number(decision, "executedGain"), name + " " + decision));
          }
        }
      }
    } else if (executed > 0
        && executed >= CountAudit.MIN_INSTRUCTIONS_PER_CALL * number(function, "calls")) {
      findings.add(
          new Finding(
              Math.max(predicted / executed, executed / predicted),
              name + (predicted > executed ? " high" : " low")));
    }
  }

  private static void printShare(String pass, List<Map<String, Object>> taken) {
    long harmless =
        taken.stream().filter(decision -> number(decision, "executedGain") >= 0).count();
    double gained =
        taken.stream().mapToDouble(decision -> Math.max(0, number(decision, "executedGain"))).sum();
    double lost =
        taken.stream()
            .mapToDouble(decision -> Math.max(0, -number(decision, "executedGain")))
            .sum();
    System.out.printf(
        Locale.ROOT,
        "%-16s %5d taken, %5.1f%% did not raise executed cost; gained %,.0f, lost %,.0f%n",
        pass,
        taken.size(),
        100.0 * (double) harmless / taken.size(),
        gained,
        lost);
  }

  private static double number(Map<String, Object> object, String field) {
    return ((Number) requireNonNull(object.get(field))).doubleValue();
  }
}
