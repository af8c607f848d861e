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
    print(tables(findings, details, top), out);
  }

  /** What JSON Lines, with its one object for each function, has no place for. */
  public static void printSummary(Findings findings, PrintStream out) {
    List<Table> tables = new ArrayList<>();
    if (findings.counts() != null) {
      tables.add(new CountTables(findings.counts(), "", 0).faults());
    }
    if (findings.decisions() != null) {
      tables.add(DecisionTables.summary(findings.decisions()));
    }
    if (!findings.prices().isEmpty()) {
      tables.add(PriceTables.summary(findings.prices()));
      tables.add(PriceTables.contradictions(findings.prices().getFirst(), Integer.MAX_VALUE));
    }
    print(withContent(tables), out);
  }

  private static void print(List<Table> tables, PrintStream out) {
    String separator = "";
    for (Table table : tables) {
      out.print(separator);
      table.print(out);
      separator = "\n";
    }
  }

  static List<Table> tables(Findings findings, Set<Detail> details, int top) {
    List<Table> tables = new ArrayList<>();
    if (findings.counts() != null) {
      CountTables counts = new CountTables(findings.counts(), findings.heading(), top);
      tables.add(counts.faults());
      (details.isEmpty() ? EnumSet.range(Detail.FUNCTION, Detail.OPCODE) : details)
          .forEach(detail -> tables.add(counts.by(detail)));
    } else if (!details.isEmpty()
        || (findings.prices().isEmpty() && findings.decisions() == null)) {
      EstimateTables estimates = new EstimateTables(findings);
      (details.isEmpty() ? EnumSet.of(Detail.FUNCTION, Detail.LOOP) : details)
          .forEach(detail -> tables.add(estimates.by(detail)));
    }
    if (findings.decisions() != null) {
      tables.add(DecisionTables.summary(findings.decisions()));
      tables.add(DecisionTables.wrong(findings.decisions(), top));
    }
    if (!findings.prices().isEmpty()) {
      tables.addAll(new PriceTables(top).of(findings.prices()));
    }
    Table omissions = new Table("Left out");
    findings.omissions().forEach(omissions::note);
    tables.add(omissions);
    return withContent(tables);
  }

  private static List<Table> withContent(List<Table> tables) {
    return tables.stream()
        .filter(table -> !table.rows.isEmpty() || !table.notes.isEmpty())
        .toList();
  }
}
