package dev.assay.report.cost;

import dev.assay.audit.CountAudit;
import dev.assay.audit.FunctionCounts;
import dev.assay.audit.Totals;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Opcode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The tables of the count audit. Each has the largest errors first. */
final class CountTables {
  private record Row<T>(FunctionCounts counts, T subject, Totals totals) {}

  private final CountAudit audit;
  private final String heading;
  private final int top;
  private final Spelling spelling = new Spelling();

  CountTables(CountAudit audit, String heading, int top) {
    this.audit = audit;
    this.heading = heading;
    this.top = top;
  }

  Table by(Detail detail) {
    return switch (detail) {
      case FUNCTION -> functions();
      case LOOP -> loops();
      case BLOCK -> blocks();
      case OPCODE -> opcodes();
      case INSTRUCTION, RULE -> instructions(detail == Detail.RULE);
    };
  }

  private static Table withTotals(Table table) {
    return table.numbers("predicted", "executed", "miss", "predicted cost", "executed cost");
  }

  private static void add(Table table, List<Object> before, Totals totals, Object... after) {
    List<Object> cells = new ArrayList<>(before);
    cells.addAll(
        List.of(
            Figures.amount(totals.predictedInstructions()),
            Figures.amount((double) totals.executedInstructions()),
            Figures.factor(totals.miss()),
            Figures.amount(totals.predictedCost()),
            Figures.amount(totals.executedCost())));
    cells.addAll(List.of(after));
    table.row(cells.toArray());
  }

  private static <T> List<Row<T>> ranked(Stream<Row<T>> rows) {
    return rows.filter(
            row ->
                row.totals().executedInstructions() > 0 || row.totals().predictedInstructions() > 0)
        .sorted(
            Comparator.comparingDouble((Row<T> row) -> -row.totals().gap())
                .thenComparingLong(row -> -row.totals().executedInstructions()))
        .toList();
  }

  private Table functions() {
    Table table =
        withTotals(
                new Table("Counts: instructions and " + heading + ", running " + audit.workload())
                    .text("function")
                    .numbers("calls"))
            .text("counts");
    table.rows(
        ranked(
            audit.called().stream()
                .map(counts -> new Row<>(counts, counts.function(), counts.totals()))),
        top,
        row ->
            add(
                table,
                List.of(row.subject(), Figures.amount((double) row.counts().calls())),
                row.totals(),
                row.counts().isExact() ? "exact" : "guess"));
    if (audit.called().size() > 1) {
      add(table, List.of("all", ""), audit.totals(), "");
    }
    double[] misses = audit.misses();
    table.note(
        audit.called().size()
            + " of "
            + Figures.count(audit.functions().size(), "function")
            + " ran.");
    return misses.length == 0
        ? table
        : table.note(
            "Median miss "
                + Figures.factor(CountAudit.median(misses))
                + ", over the "
                + Figures.count(misses.length, "function")
                + " with "
                + CountAudit.MIN_INSTRUCTIONS_PER_CALL
                + " or more instructions a call.");
  }

  private Table loops() {
    Table table =
        withTotals(new Table("By loop, with its inner loops").text("function", "header"))
            .text("counts", "iterations per call");
    return table.rows(
        ranked(
            audit.called().stream()
                .flatMap(
                    counts ->
                        counts.priced().loops().loops().stream()
                            .map(loop -> new Row<>(counts, loop.header(), counts.totals(loop))))),
        top,
        row -> addBlock(table, row));
  }

  private Table blocks() {
    Table table =
        withTotals(new Table("By block").text("function", "block"))
            .text("counts", "executions per call");
    return table.rows(
        ranked(
            audit.called().stream()
                .flatMap(
                    counts ->
                        counts.function().blocks().stream()
                            .map(
                                block ->
                                    new Row<>(
                                        counts, block, counts.totals(block.instructions()))))),
        top,
        row -> addBlock(table, row));
  }

  private void addBlock(Table table, Row<BasicBlock> row) {
    add(
        table,
        List.of(row.counts().function(), spelling.of(row.subject())),
        row.totals(),
        !row.counts().isExact(row.subject())
            ? "guess"
            : row.totals().miss() == 1 ? "exact" : "header exact",
        EstimateTables.formula(row.counts().priced(), row.subject()));
  }

  private Table opcodes() {
    Map<Opcode, Row<Opcode>> rows = new EnumMap<>(Opcode.class);
    for (FunctionCounts counts : audit.called()) {
      counts
          .priced()
          .byOpcode()
          .forEach(
              (opcode, alike) ->
                  rows.merge(
                      opcode,
                      new Row<>(counts, opcode, counts.totals(alike)),
                      (sum, more) -> new Row<>(counts, opcode, sum.totals().plus(more.totals()))));
    }
    Table table = withTotals(new Table("By opcode").text("opcode"));
    return table.rows(
        ranked(rows.values().stream()),
        top,
        row -> add(table, List.of(row.subject().keyword()), row.totals()));
  }

  private Table instructions(boolean withRules) {
    Table table = withTotals(new Table("By instruction")).text("");
    for (FunctionCounts counts : audit.called()) {
      EstimateTables.listing(
          counts.priced(),
          withRules,
          spelling,
          (instructions, text) -> add(table, List.of(), counts.totals(instructions), text),
          rule -> table.row("", "", "", "", "", rule));
    }
    return table;
  }

  /** Empty unless Assay is at fault. */
  Table faults() {
    Table table =
        new Table("FAULT IN ASSAY: counts that were claimed exact, and are not")
            .text("function", "block")
            .numbers("predicted", "executed")
            .text("executions per call");
    for (FunctionCounts counts : audit.called()) {
      counts
          .faults()
          .forEach(
              block ->
                  table.row(
                      counts.function(),
                      spelling.of(block),
                      Figures.amount(counts.predicted(block)),
                      Figures.amount((double) counts.executed(block)),
                      EstimateTables.formula(counts.priced(), block)));
    }
    return table;
  }
}
