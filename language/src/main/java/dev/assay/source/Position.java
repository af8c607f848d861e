package dev.assay.source;

/** A byte of an input file. Line and column are worked out only when someone asks. */
public record Position(SourceFile file, int offset) {
  /** How much of a long line an excerpt shows on each side of the caret. */
  private static final int CONTEXT = 120;

  /** Counted from 1. */
  public int line() {
    return file.lineOf(offset);
  }

  /** Counted in bytes from 1, as LLVM does. */
  public int column() {
    return Math.max(0, offset - file.startOfLine(line())) + 1;
  }

  /** The line, and under it a caret at this position. Safe to show on a terminal. */
  public String excerpt() {
    int line = line();
    int start = file.startOfLine(line);
    int end = file.endOfLine(line);
    int from = Math.max(start, offset - CONTEXT);
    int to = Math.min(end, offset + CONTEXT);
    String before =
        (from > start ? "..." : "") + Printable.of(file.text(from, Math.min(offset, end)));
    String after = Printable.of(file.text(Math.min(offset, end), to)) + (to < end ? "..." : "");
    return before + after + "\n" + before.replaceAll("[^\t]", " ") + "^";
  }

  /** {@code file:line:column}. */
  @Override
  public String toString() {
    return file.name() + ":" + line() + ":" + column();
  }
}
