package dev.assay.report;

import dev.assay.fuzz.Campaign;
import dev.assay.fuzz.Findings;
import dev.assay.fuzz.Report;
import dev.assay.fuzz.trial.Tally;
import dev.assay.fuzz.trial.Tally.Count;
import dev.assay.source.Printable;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The progress and the results of {@code assay fuzz}. On a terminal, progress is one line that is
 * rewritten.
 */
public final class CampaignReport implements Campaign.Listener {
  private static final long LOG_INTERVAL_MILLIS = 10_000;
  private static final String ERASE_LINE = "\r\u001b[K";

  private final PrintStream out;
  private final PrintStream err;
  private final boolean terminal;
  private long nextLogLine = -1;

  public CampaignReport(PrintStream out, PrintStream err, boolean terminal) {
    this.out = out;
    this.err = err;
    this.terminal = terminal;
  }

  @Override
  public void progress(Tally tally, int findings) {
    long now = tally.get(Count.MILLISECONDS);
    String line =
        String.format(
            Locale.ROOT,
            "%d s: %,d functions, %,d/s, %s of runs useful, %s",
            now / 1000,
            tally.get(Count.FUNCTIONS),
            rate(tally),
            usefulShare(tally),
            findings(findings));
    if (terminal) {
      err.print(ERASE_LINE + line);
      err.flush();
    } else if (now >= nextLogLine) {
      if (nextLogLine >= 0) {
        err.println(line);
      }
      nextLogLine = now + LOG_INTERVAL_MILLIS;
    }
  }

  @Override
  public void found(Report report, Path file) {
    print("found " + describe(report, file));
  }

  @Override
  public void note(String message) {
    print("note: " + Printable.of(message));
  }

  public void summarize(Tally tally, Findings findings) {
    if (terminal) {
      err.print(ERASE_LINE);
      err.flush();
    }
    out.printf(
        Locale.ROOT,
        "checked %,d functions in %.1f s (%,d a second): %s%n",
        tally.get(Count.FUNCTIONS),
        tally.get(Count.MILLISECONDS) / 1e3,
        rate(tally),
        counts(tally));
    out.printf(
        Locale.ROOT,
        "%,d runs, %s of them useful (the source was defined and ended)%n",
        tally.get(Count.RUNS),
        usefulShare(tally));
    if (tally.get(Count.LOOKALIKES) > 0) {
      out.printf(
          Locale.ROOT,
          "%,d failures looked like a finding below, and were not reduced%n",
          tally.get(Count.LOOKALIKES));
    }
    if (tally.get(Count.FLAKY) > 0) {
      out.printf(
          Locale.ROOT,
          "%,d failures did not happen again when tried a second time%n",
          tally.get(Count.FLAKY));
    }
    List<Report> reports = findings.all();
    out.println(findings(reports.size()) + (reports.isEmpty() ? "" : ":"));
    reports.forEach(report -> out.println("  " + describe(report, findings.fileOf(report))));
  }

  private void print(String line) {
    err.println((terminal ? ERASE_LINE : "") + line);
  }

  /** What became of the functions. */
  public static String counts(Tally tally) {
    return Stream.of(Count.AGREED, Count.UNCHANGED, Count.INCONCLUSIVE, Count.REFUSED, Count.FAILED)
        .filter(count -> count == Count.AGREED || tally.get(count) > 0)
        .map(
            count ->
                String.format(
                    Locale.ROOT, "%,d %s", tally.get(count), count.name().toLowerCase(Locale.ROOT)))
        .collect(Collectors.joining(", "));
  }

  private static String describe(Report report, Path file) {
    return file
        + ": "
        + report.title()
        + " ("
        + report.instructions()
        + (report.instructions() == 1 ? " instruction)" : " instructions)");
  }

  private static String findings(int count) {
    return count == 0 ? "no findings" : count == 1 ? "1 finding" : count + " findings";
  }

  private static long rate(Tally tally) {
    return tally.get(Count.FUNCTIONS) * 1000 / Math.max(1, tally.get(Count.MILLISECONDS));
  }

  private static String usefulShare(Tally tally) {
    return tally.get(Count.USEFUL_RUNS) * 100 / Math.max(1, tally.get(Count.RUNS)) + "%";
  }
}
