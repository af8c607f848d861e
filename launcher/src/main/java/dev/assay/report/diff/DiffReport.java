package dev.assay.report.diff;

import dev.assay.validate.Verdict;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Prints the results of {@code assay diff} as they come, under a progress bar on a terminal, and
 * sums them up.
 */
public final class DiffReport implements AutoCloseable {
  /** What goes to standard output. */
  public enum Format {
    TEXT,
    JSON,
    JUNIT
  }

  /**
   * How to print.
   *
   * @param quiet whether text leaves out the functions that agree
   * @param withFiles whether text names each function's file
   */
  public record Style(Format format, boolean quiet, boolean withFiles, boolean terminal) {}

  private final Style style;
  private final PrintStream out;
  private final PrintStream err;
  private final List<DiffResult> results = new ArrayList<>();
  private final Map<String, String> errors = new LinkedHashMap<>();
  private @Nullable ProgressBar progress;
  private int expected;
  private int unpaired;

  public DiffReport(Style style, PrintStream out, PrintStream err) {
    this.style = style;
    this.out = out;
    this.err = err;
  }

  /** Announces the pairs of one more file, and how many of its functions have no counterpart. */
  public void expect(int pairs, int withoutCounterpart) {
    expected += pairs;
    unpaired += withoutCounterpart;
    if (progress == null && style.terminal() && expected > 1) {
      progress =
          new ProgressBarBuilder()
              .setTaskName("diff")
              .setInitialMax(0)
              .clearDisplayOnFinish()
              .setUpdateIntervalMillis(200)
              .build();
    }
    if (progress != null) {
      progress.maxHint(expected);
    }
  }

  public void add(DiffResult result) {
    results.add(result);
    if (progress != null) {
      progress.stepTo(results.size());
      err.print("\r\u001b[K");
      err.flush();
    }
    if (style.format() == Format.JSON) {
      out.println(DiffJson.of(result));
    } else if (style.format() == Format.TEXT
        && (!style.quiet()
            || result.judgement().verdict() != Verdict.AGREE
            || result.isCostlier())) {
      DiffText.print(result, style.withFiles(), style.terminal(), out);
    }
    out.flush();
  }

  public void addBadFile(String file, String message) {
    errors.put(file, message);
    err.println(message);
  }

  public boolean has(Verdict verdict) {
    return results.stream().anyMatch(result -> result.judgement().verdict() == verdict);
  }

  public boolean hasBadFiles() {
    return !errors.isEmpty();
  }

  public String junit() {
    return DiffJunit.of(results, errors);
  }

  public void summarize() {
    if (style.format() == Format.JUNIT) {
      out.print(junit());
    }
    if (results.size() > 1 || unpaired > 0 || style.quiet()) {
      (style.format() == Format.TEXT ? out : err).println(DiffText.summary(results, unpaired));
    }
  }

  /** Takes the progress bar away. */
  @Override
  public void close() {
    if (progress != null) {
      progress.close();
    }
  }
}
