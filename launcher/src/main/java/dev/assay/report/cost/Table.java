package dev.assay.report.cost;

import dev.assay.source.Printable;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A titled table of text, which is shown alike on a terminal and in the HTML page. */
final class Table {
  /** A longer cell pushes its row out of line, rather than widening every row. */
  private static final int MAX_PADDED_WIDTH = 48;

  record Column(String heading, boolean numeric) {}

  final String title;
  final List<Column> columns = new ArrayList<>();
  final List<List<String>> rows = new ArrayList<>();
  final List<String> notes = new ArrayList<>();

  Table(String title) {
    this.title = title;
  }

  Table text(String... headings) {
    Stream.of(headings).forEach(heading -> columns.add(new Column(heading, false)));
    return this;
  }

  Table numbers(String... headings) {
    Stream.of(headings).forEach(heading -> columns.add(new Column(heading, true)));
    return this;
  }

  void row(Object... cells) {
    rows.add(Stream.of(cells).map(Object::toString).toList());
  }

  /** Adds a row for each of the first {@code limit} items, and says how many that leaves out. */
  <T> Table rows(List<T> items, int limit, Consumer<T> addRow) {
    items.stream().limit(limit).forEach(addRow);
    return items.size() > limit
        ? note("... and " + (items.size() - limit) + " more (--top).")
        : this;
  }

  Table note(String sentence) {
    notes.add(sentence);
    return this;
  }

  void print(PrintStream out) {
    out.println(Printable.of(title));
    if (!rows.isEmpty()) {
      List<List<String>> lines = new ArrayList<>(rows);
      lines.addFirst(columns.stream().map(Column::heading).toList());
      int[] widths = new int[columns.size()];
      for (List<String> line : lines) {
        for (int i = 0; i < widths.length; i++) {
          widths[i] = Math.clamp(line.get(i).length(), widths[i], MAX_PADDED_WIDTH);
        }
      }
      lines.forEach(line -> out.println(Printable.of(aligned(line, widths))));
    }
    notes.forEach(note -> out.println("  " + Printable.of(note)));
  }

  private String aligned(List<String> cells, int[] widths) {
    StringBuilder line = new StringBuilder();
    for (int i = 0; i < widths.length; i++) {
      String padding = " ".repeat(Math.max(0, widths[i] - cells.get(i).length()));
      line.append("  ")
          .append(columns.get(i).numeric() ? padding + cells.get(i) : cells.get(i) + padding);
    }
    return line.toString().stripTrailing();
  }
}
