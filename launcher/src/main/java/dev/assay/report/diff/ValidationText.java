package dev.assay.report.diff;

import dev.assay.pass.Change;
import dev.assay.runtime.Fault;
import dev.assay.validate.Counterexample;
import dev.assay.validate.opt.ValidationSummary;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** What {@code assay opt} says of its validation. */
public final class ValidationText {
  private static final int MAX_LISTED = 5;

  private ValidationText() {}

  public static void printCounterexample(
      Change change, Counterexample counterexample, Path reproducer, PrintStream err) {
    err.println(
        "error: pass '"
            + change.pass().name()
            + "' miscompiled "
            + change.function().reference()
            + ": "
            + counterexample.kind().description()
            + "; the change was undone");
    counterexample.lines().forEach(line -> err.println("  " + line));
    err.println("  reproducer: " + reproducer);
  }

  /** Never left out, since the output is then not what was asked for, or not checked. */
  public static void printUnchecked(ValidationSummary summary, boolean kept, PrintStream err) {
    List<ValidationSummary.Unchecked> all = summary.unchecked();
    if (all.isEmpty()) {
      return;
    }
    err.println(
        "warning: "
            + changes(all.size())
            + " could not be checked, and "
            + (all.size() == 1 ? "was " : "were ")
            + (kept ? "kept all the same" : "not kept (see --keep-unchecked)"));
    Map<String, List<ValidationSummary.Unchecked>> byFunction =
        all.stream()
            .collect(
                Collectors.groupingBy(
                    ValidationSummary.Unchecked::function,
                    LinkedHashMap::new,
                    Collectors.toList()));
    byFunction.entrySet().stream()
        .limit(MAX_LISTED)
        .forEach(
            entry ->
                err.println(
                    "  "
                        + entry.getKey()
                        + " ("
                        + entry.getValue().stream()
                            .map(ValidationSummary.Unchecked::pass)
                            .distinct()
                            .collect(Collectors.joining(", "))
                        + "): "
                        + entry.getValue().getFirst().reason()));
    if (byFunction.size() > MAX_LISTED) {
      err.println("  and " + (byFunction.size() - MAX_LISTED) + " more functions");
    }
  }

  public static void printSummary(ValidationSummary summary, PrintStream err) {
    err.println(
        "validated "
            + changes(summary.validated())
            + (summary.validated() == 0
                ? ""
                : String.format(
                    Locale.ROOT,
                    " in %,d runs, with a mean block coverage of %d%%",
                    summary.runs(),
                    (int) (100 * summary.coverage())))
            + "; "
            + summary.undone()
            + " undone, "
            + summary.unchecked().size()
            + " unchecked");
    if (!Double.isNaN(summary.executedRatio())) {
      err.println(
          "cost of a changed function on generated inputs: predicted "
              + percent(summary.predictedRatio())
              + ", executed "
              + percent(summary.executedRatio()));
    }
    ValidationSummary.Main main = summary.main();
    if (main == null) {
      return;
    }
    Fault stop = main.stop();
    String outcome =
        stop == null
            ? main.costAfter() == 0
                ? "it did not end after the passes"
                : String.format(
                    Locale.ROOT,
                    "executed cost %,.0f -> %,.0f (%s)",
                    main.costBefore(),
                    main.costAfter(),
                    percent(main.costAfter() / main.costBefore()))
            : switch (stop.kind()) {
              case LIMIT, ENDLESS -> "only its start was run";
              case UNDEFINED -> "before any pass it has undefined behaviour: " + stop.getMessage();
              case UNSUPPORTED -> "it was run up to what is unsupported: " + stop.getMessage();
            };
    err.println(
        "@main: "
            + main.capturedCalls()
            + (main.capturedCalls() == 1 ? " call" : " calls")
            + " captured; "
            + outcome);
  }

  private static String changes(int count) {
    return count + (count == 1 ? " change" : " changes");
  }

  private static String percent(double ratio) {
    return String.format(Locale.ROOT, "%+.1f%%", 100 * (ratio - 1));
  }
}
