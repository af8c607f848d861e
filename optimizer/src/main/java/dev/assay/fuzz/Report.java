package dev.assay.fuzz;

import dev.assay.tool.Shell;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/**
 * A finding as a file: the IR as the optimizer reads it, under comments that say what goes wrong
 * and how to see it again. {@link Reporter} makes one.
 */
public record Report(String name, String text) {
  static final String TITLE = "; finding: ";
  static final String REPLAY = "; replay: assay fuzz --replay ";
  static final String TRAITS = "; traits: ";
  static final String CHANGE = "; change: ";
  static final String SIZE = "; instructions: ";

  /** Among reports of one fault, the first is the one to keep. */
  static final Comparator<Report> SIMPLEST_FIRST =
      Comparator.<Report>comparingInt(report -> report.traits().words().size())
          .thenComparingInt(Report::instructions)
          .thenComparing(report -> report.textAt(Path.of("-")));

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
        REPLAY + "('[^']*'|\\\\'|[^\\s'])+",
        Matcher.quoteReplacement(REPLAY + Shell.line(List.of(file.toString()))));
  }

  Traits traits() {
    return Traits.parse(field(TRAITS));
  }

  boolean isOfSameFaultAs(Report other) {
    return traits().isAkinTo(other.traits())
        || Traits.parse(field(CHANGE)).isAkinTo(Traits.parse(other.field(CHANGE)));
  }

  private String field(String key) {
    return text.lines()
        .filter(line -> line.startsWith(key))
        .findFirst()
        .map(line -> line.substring(key.length()))
        .orElse("");
  }
}
