package dev.assay.tool;

import java.util.List;
import java.util.stream.Collectors;

/** Command lines for a POSIX shell. */
public final class Shell {
  private Shell() {}

  /** Runs a line that the user wrote, with its quotes and pipes. */
  public static ExternalTool command(String line) {
    return new ExternalTool(List.of("sh", "-c", line));
  }

  /**
   * One line that a shell splits into these words again, but for line breaks, which become spaces.
   */
  public static String line(List<String> words) {
    return words.stream().map(Shell::quoted).collect(Collectors.joining(" "));
  }

  private static String quoted(String word) {
    return word.matches("[-\\w=,./]+")
        ? word
        : "'" + word.replace("'", "'\\''").replaceAll("\\R", " ") + "'";
  }
}
