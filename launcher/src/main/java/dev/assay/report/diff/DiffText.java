package dev.assay.report.diff;

import dev.assay.ir.Names;
import dev.assay.validate.Judgement;
import dev.assay.validate.Verdict;
import java.io.PrintStream;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The results of {@code assay diff} for a person. */
final class DiffText {
  private DiffText() {}

  static void print(DiffResult result, boolean withFile, boolean colour, PrintStream out) {
    String headline = result.headline();
    String code =
        switch (result.judgement().verdict()) {
          case AGREE -> "32";
          case DIFFER -> "1;31";
          case INCONCLUSIVE -> "33";
        };
    out.println(
        (withFile ? result.file() + ": " : "")
            + "@"
            + Names.identifier(Names.encode(result.function()))
            + ": "
            + (colour
                ? headline.replaceFirst("^\\w+", "\u001b[" + code + "m$0\u001b[0m")
                : headline));
    result.details().forEach(line -> out.println("  " + line));
  }

  /** {@code unpaired} counts the source's functions that have no counterpart. */
  static String summary(List<DiffResult> results, int unpaired) {
    Map<Verdict, Long> counts =
        results.stream()
            .collect(
                Collectors.groupingBy(
                    result -> result.judgement().verdict(), Collectors.counting()));
    long costlier = results.stream().filter(DiffResult::isCostlier).count();
    OptionalDouble coverage =
        results.stream()
            .map(DiffResult::judgement)
            .filter(judgement -> judgement.verdict() == Verdict.AGREE)
            .mapToDouble(Judgement::coverage)
            .average();
    return results.size()
        + (results.size() == 1 ? " function: " : " functions: ")
        + Stream.of(Verdict.values())
            .map(verdict -> counts.getOrDefault(verdict, 0L) + " " + verdict.label())
            .collect(Collectors.joining(", "))
        + (costlier == 0 ? "" : "; " + costlier + " cost more")
        + (unpaired == 0 ? "" : "; " + unpaired + " more only in the source, run only where called")
        + (coverage.isEmpty()
            ? "."
            : ". Agreement is on the inputs tried, which reach "
                + (int) (100 * coverage.getAsDouble())
                + "% of blocks on average.");
  }
}
