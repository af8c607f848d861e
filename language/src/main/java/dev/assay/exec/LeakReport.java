package dev.assay.exec;

import dev.assay.runtime.Allocation;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The objects that were never freed, grouped by where they were allocated, most bytes first. */
public final class LeakReport {
  private LeakReport() {}

  public static String of(List<Allocation> leaked) {
    ReportText report = new ReportText();
    Map<Optional<Object>, LongSummaryStatistics> sites =
        leaked.stream()
            .collect(
                Collectors.groupingBy(
                    object -> Optional.ofNullable(object.origin()),
                    LinkedHashMap::new,
                    Collectors.summarizingLong(Allocation::size)));
    sites.entrySet().stream()
        .sorted(Comparator.comparingLong(site -> -site.getValue().getSum()))
        .forEach(
            site ->
                report.note(
                    "leak: "
                        + amount(site.getValue().getSum(), site.getValue().getCount())
                        + " allocated here",
                    site.getKey().orElse(null)));
    report.line(
        "leaks: "
            + (leaked.isEmpty()
                ? "none"
                : amount(leaked.stream().mapToLong(Allocation::size).sum(), leaked.size())));
    return report.toString();
  }

  private static String amount(long bytes, long objects) {
    return bytes
        + (bytes == 1 ? " byte in " : " bytes in ")
        + objects
        + (objects == 1 ? " object" : " objects");
  }
}
