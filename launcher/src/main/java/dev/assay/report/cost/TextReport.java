package dev.assay.report.cost;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** The findings as tables for a terminal. */
public final class TextReport {
  private TextReport() {}

  /** With no details named, those that suit the findings. {@code top} bounds each ranked table. */
  public static void print(Findings findings, Set<Detail> details, int top, PrintStream out) {
    String separator = "";
    for (Table table : tables(findings, details, top)) {
      out.print(separator);
      table.print(out);
      separator = "\n";
    }
  }

  /** What JSON Lines, with its one object for each function, has no place for. */
  public static void printSummary(Findings findings, PrintStream out) {
    if (!findings.prices().isEmpty()) {
      PriceTables.summary(findings.prices()).print(out);
    }
  }

  static List<Table> tables(Findings findings, Set<Detail> details, int top) {
    List<Table> tables = new ArrayList<>();
    if (findings.prices().isEmpty() || !details.isEmpty()) {
      EstimateTables estimates = new EstimateTables(findings);
      (details.isEmpty() ? EnumSet.of(Detail.FUNCTION, Detail.LOOP) : details)
          .forEach(detail -> tables.add(estimates.by(detail)));
    }
    if (!findings.prices().isEmpty()) {
      tables.addAll(new PriceTables(top).of(findings.prices()));
    }
    findings.omissions().forEach(omission -> tables.add(new Table("Left out").note(omission)));
    tables.removeIf(table -> table.rows.isEmpty() && table.notes.isEmpty());
    return tables;
  }
}
