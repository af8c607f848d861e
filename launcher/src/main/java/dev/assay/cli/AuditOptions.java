package dev.assay.cli;

import dev.assay.audit.FunctionCounts;
import dev.assay.audit.PriceAudit;
import dev.assay.report.cost.Findings;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** The options of {@code assay cost} that choose audits and bound them. */
final class AuditOptions {
  /**
   * Unless the audit is asked for by name, decisions are replayed for about this many instructions.
   */
  private static final long DEFAULT_REPLAY_STEPS = 100_000_000;

  /** Optimizing an instruction takes about as long as executing this many. */
  private static final long STEPS_TO_OPTIMIZE = 500;

  /** Unless the audit is asked for by name, no more instructions than this go to llc. */
  static final int MOST_DEFAULT_COMPILED = 50_000;

  private static final int FEWEST_USEFUL_RUNS = 20;
  private static final int MOST_DEFAULT_RUNS = 60;

  enum Question {
    COUNTS,
    DECISIONS,
    PRICES,
    ALL
  }

  @Option(
      names = "--run",
      description =
          "Run main, the entry, or else each function on generated inputs, and audit the"
              + " estimates.")
  boolean run;

  @Option(
      names = "--generate",
      description = "Run each function on generated inputs even if there is a main.")
  boolean generate;

  @Option(
      names = "--audit",
      split = ",",
      paramLabel = "Q",
      description =
          "counts (against a run), decisions (forced each way), prices (against llc and llvm-mca)"
              + " or all. With --run the default is each that is possible and quick, but only"
              + " counts with --json or --max-error.")
  Set<Question> named = new LinkedHashSet<>();

  @Option(
      names = "--max-error",
      paramLabel = "PERCENT",
      converter = Percentage.class,
      description =
          "Exit with 1 if a function's predicted instructions, or the mean of the prices, are off"
              + " by more.")
  @Nullable Double maxError;

  @Option(
      names = "--max-runs",
      paramLabel = "N",
      description = "Replay the program at most this often to audit decisions.")
  @Nullable Integer maxRuns;

  /** Reads {@code 25}, {@code 25%} or {@code 1.25x} as 0.25. */
  static final class Percentage implements CommandLine.ITypeConverter<Double> {
    @Override
    public Double convert(String text) {
      Matcher match = Pattern.compile("(\\d+\\.?\\d*(?:[eE]\\d+)?|\\.\\d+)([%x]?)").matcher(text);
      double share =
          !match.matches()
              ? -1
              : match.group(2).equals("x")
                  ? Double.parseDouble(match.group(1)) - 1
                  : Double.parseDouble(match.group(1)) / 100;
      if (share < 0) {
        throw new CommandLine.TypeConversionException(
            "expected a percentage such as 25, or a factor such as 1.25x, not '" + text + "'");
      }
      return share;
    }
  }

  boolean needsRun() {
    return run || generate || asks(Question.COUNTS) || asks(Question.DECISIONS);
  }

  boolean asks(Question question) {
    return named.contains(question)
        || named.contains(Question.ALL)
        || (question == Question.DECISIONS && maxRuns != null);
  }

  /**
   * How often to replay a run of this many steps through so much code; 0 if too seldom to be of
   * use.
   */
  int runsFor(long steps, long instructions) {
    if (asks(Question.DECISIONS)) {
      return maxRuns == null ? Integer.MAX_VALUE : maxRuns;
    }
    long affordable = DEFAULT_REPLAY_STEPS / Math.max(1, steps + STEPS_TO_OPTIMIZE * instructions);
    return affordable < FEWEST_USEFUL_RUNS ? 0 : (int) Math.min(affordable, MOST_DEFAULT_RUNS);
  }

  /**
   * What exceeds {@code --max-error}. With that option, so does a wrong count that was claimed
   * exact.
   */
  List<String> breaches(Findings findings) {
    if (maxError == null) {
      return List.of();
    }
    List<String> breaches = new ArrayList<>();
    for (FunctionCounts counts :
        findings.counts() == null ? List.<FunctionCounts>of() : findings.counts().called()) {
      check(
          counts.totals().error(),
          "the predicted instructions of " + counts.function() + " are",
          maxError,
          breaches);
      if (!counts.faults().isEmpty()) {
        breaches.add("a count in " + counts.function() + " was claimed exact, and is not");
      }
    }
    for (PriceAudit audit : findings.prices().stream().limit(1).toList()) {
      check(audit.size().accuracy().meanError(), "the mean function size is", maxError, breaches);
      check(
          audit.throughput().accuracy().meanError(),
          "the mean block throughput is",
          maxError,
          breaches);
    }
    boolean counted = findings.counts() != null && !findings.counts().called().isEmpty();
    if (!counted
        && findings.prices().stream().allMatch(audit -> audit.throughput().samples().isEmpty())) {
      breaches.add("nothing could be measured, so the limit is not shown to hold");
    }
    return breaches;
  }

  private static void check(double error, String what, double limit, List<String> breaches) {
    if (Math.abs(error) > limit) {
      breaches.add(
          String.format(
              Locale.ROOT,
              "%s off by %.1f%%, which is over the limit of %.1f%%",
              what,
              100 * Math.abs(error),
              100 * limit));
    }
  }
}
