package dev.assay.report.cost;

import dev.assay.audit.Accuracy;
import dev.assay.audit.PriceAudit;
import dev.assay.ir.BasicBlock;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** The tables of the price audit. */
final class PriceTables {
  private final Spelling spelling = new Spelling();
  private final int top;

  PriceTables(int top) {
    this.top = top;
  }

  /** The first audit is shown in full, and the others beside its summary. */
  List<Table> of(List<PriceAudit> audits) {
    PriceAudit chosen = audits.getFirst();
    return List.of(
        summary(audits),
        contradictions(chosen, top),
        suspects("size", chosen.size()),
        suspects("throughput", chosen.throughput()),
        misses("Functions whose size is furthest from llc's", chosen.size()),
        misses("Blocks whose cycles are furthest from llvm-mca's", chosen.throughput()));
  }

  static Table summary(List<PriceAudit> audits) {
    Table table =
        new Table("Prices: estimates against llc and llvm-mca")
            .text("measure", "model")
            .numbers("samples", "mean error", "weighted error", "rank correlation", "scale");
    audits.forEach(
        audit -> accuracy(table, "function size", audit.model(), audit.size().accuracy()));
    audits.forEach(
        audit -> accuracy(table, "block throughput", audit.model(), audit.throughput().accuracy()));
    return table.note(
        "Each model is at its best scale. Functions of under "
            + PriceAudit.MIN_FUNCTION_SIZE
            + " machine instructions are left out of the sizes.");
  }

  private static void accuracy(Table table, String measure, String model, Accuracy accuracy) {
    double correlation = accuracy.rankCorrelation();
    table.row(
        measure,
        model,
        accuracy.samples(),
        Figures.percent(accuracy.meanError()),
        Figures.percent(accuracy.weightedError()),
        Double.isNaN(correlation) ? "-" : String.format(Locale.ROOT, "%.3f", correlation),
        Figures.amount(accuracy.scale()));
  }

  static Table contradictions(PriceAudit audit, int top) {
    Table table =
        new Table("Wrong entries: each measured by itself")
            .text("entry")
            .numbers("uses")
            .text("stated");
    return table.rows(
        audit.contradictions(),
        top,
        entry ->
            table.row(
                entry.stated().describe(),
                entry.uses(),
                entry.differences().stream()
                    .map(
                        field ->
                            field.field()
                                + "="
                                + Figures.amount(field.stated())
                                + " (measured "
                                + Figures.amount(field.measured())
                                + ")")
                    .collect(Collectors.joining(", "))));
  }

  private Table suspects(String measure, PriceAudit.Comparison comparison) {
    Table table =
        new Table("Most at fault for " + measure)
            .numbers("error", "off by", "blocks")
            .text("price", "example");
    return table.rows(
        comparison.suspects().stream().limit(top).toList(),
        top,
        suspect ->
            table.row(
                Figures.percent(suspect.improvement()),
                Figures.signed(-suspect.correction()),
                suspect.blocks(),
                suspect.source(),
                Spelling.place(suspect.example()) + ": " + spelling.of(suspect.example())));
  }

  private Table misses(String title, PriceAudit.Comparison comparison) {
    Table table = new Table(title).numbers("estimate", "measured").text("where");
    double scale = comparison.accuracy().scale();
    for (PriceAudit.Sample sample : comparison.worstFirst().stream().limit(top).toList()) {
      BasicBlock block = sample.block();
      table.row(
          Figures.amount(scale * sample.estimate()),
          Figures.amount(sample.actual()),
          sample.function() + (block == null ? "" : " " + spelling.of(block)));
    }
    return table;
  }
}
