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
import java.util.stream.Stream;
import tools.jackson.jr.ob.JSON;

/**
 * Runs whole programs, and gives the median miss of their functions' static counts.
 *
 * <pre>
 * AuditSurvey [--optimized] [--arg=N] [--worst=N] [COST-OPTION...] FILE_OR_DIR...
 * </pre>
 *
 * <p>Programs are C, C++ or IR with a {@code main}. Sources are compiled as {@code -O2} leaves them
 * before LLVM's passes, or with {@code --optimized} after them.
 */
public final class AuditSurvey {
  private record Finding(double size, String text) {}

  private final List<Finding> findings = new ArrayList<>();

  private AuditSurvey() {}

  public static void main(String[] words) throws IOException {
    Arguments arguments = new Arguments(words);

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
                      List.of("cost", ir, "--json", "--run"),
                      arguments.options(),
                      List.of("--", argument))
                  .flatMap(List::stream)
                  .toArray());
      assertThat(result.status()).as("%s: %s", source, result.err()).isZero();
      for (String line : result.out().lines().toList()) {
        survey.add(source.getFileName().toString(), JSON.std.mapFrom(line));
      }
    }
    survey.findings.sort(Comparator.comparingDouble(Finding::size));
    survey.findings.reversed().stream()
        .limit(worst)
        .forEach(
            finding ->
                System.out.printf(Locale.ROOT, "%12.2f %s%n", finding.size(), finding.text()));

    System.out.printf(
        Locale.ROOT,
        "median miss %.2fx over %d functions%n",
        CountAudit.median(survey.findings.stream().mapToDouble(Finding::size).toArray()),
        survey.findings.size());
  }

  private void add(String program, Map<String, Object> function) {
    String name = program + " @" + function.get("function");
    assertThat(number(function, "exactCountsMissed"))
        .as("exact counts missed in %s", name)
        .isZero();
    double executed = number(function, "executedInstructions");
    double predicted = number(function, "predictedInstructions");
    if (executed > 0
        && executed >= CountAudit.MIN_INSTRUCTIONS_PER_CALL * number(function, "calls")) {
      findings.add(
          new Finding(
              Math.max(predicted / executed, executed / predicted),
              name + (predicted > executed ? " high" : " low")));
    }
  }

  private static double number(Map<String, Object> object, String field) {
    return ((Number) requireNonNull(object.get(field))).doubleValue();
  }
}
