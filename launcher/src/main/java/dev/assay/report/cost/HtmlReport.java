package dev.assay.report.cost;

import static java.util.Objects.requireNonNull;

import dev.assay.audit.CountAudit;
import dev.assay.audit.FunctionCounts;
import dev.assay.audit.PriceAudit;
import dev.assay.audit.PricedFunction;
import dev.assay.audit.Totals;
import dev.assay.cost.CostKind;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The findings as one page that needs no other file and no script: plots, tables and the shaded IR.
 */
public final class HtmlReport {
  /** A miss of this factor gets the deepest shade. */
  private static final double WORST_MISS = 16;

  /** So does an instruction of this cost. */
  private static final double DEAREST_INSTRUCTION = 16;

  /** Functions past this many instructions in all start folded, which keeps the page quick. */
  private static final int UNFOLDED_INSTRUCTIONS = 3000;

  private final Findings findings;
  private final Markup out = new Markup();
  private final Spelling spelling = new Spelling();
  private final Map<Function, Integer> numbers = new HashMap<>();
  private int listed;

  private HtmlReport(Findings findings) {
    this.findings = findings;
    findings.functions().forEach(priced -> numbers.put(priced.function(), numbers.size()));
  }

  public static String of(Findings findings, String title, int top) {
    return new HtmlReport(findings).page(title, top);
  }

  private String page(String title, int top) {
    out.add(
        "<!DOCTYPE html>\n"
            + "<html lang=\"en\"><meta charset=\"utf-8\"><meta name=\"viewport\""
            + " content=\"width=device-width\"><title>{}: cost</title>\n",
        title);
    out.add("<style>" + styleSheet() + "</style>\n");
    out.add(
        "<h1>{}</h1><p class=\"note\">Cost is {}; an add is 1. <a href=\"#ir\">Go to the"
            + " IR</a></p>\n"
            + "<div class=\"plots\">",
        title,
        findings.heading());
    plots().forEach(plot -> plot.write(out));
    out.add("</div>\n");
    TextReport.tables(findings, Set.of(), top).forEach(this::table);
    out.add("<h2 id=\"ir\">IR</h2>\n");
    if (findings.kind() == CostKind.THROUGHPUT && findings.model().equals("assay")) {
      out.add(
          "<p class=\"note\">An instruction that does not need its block's busiest unit costs"
              + " 0.</p>\n");
    }
    CountAudit counts = findings.counts();
    if (counts == null) {
      out.add(
          "<p class=\"note\">Costs are <span class=\"heat\" style=\"--v:.6\">shaded</span> by"
              + " size.</p>\n");
      findings.functions().forEach(priced -> listing(priced, null, 0));
    } else {
      out.add(
          "<p class=\"note\">Most executed first. Counts are <span class=\"heat\""
              + " style=\"--v:.6\">shaded</span> by size, and code by whether its count was"
              + " predicted <span class=\"key high\">too high</span> or <span"
              + " class=\"key low\">too low</span>.</p>\n");
      long hottest =
          counts.called().stream()
              .flatMapToLong(run -> run.function().blocks().stream().mapToLong(run::executed))
              .max()
              .orElse(0);
      counts.functions().stream()
          .map(run -> Map.entry(run, run.totals().executedInstructions()))
          .sorted(Map.Entry.<FunctionCounts, Long>comparingByValue().reversed())
          .forEach(entry -> listing(entry.getKey().priced(), entry.getKey(), hottest));
    }
    return out.add("</html>\n").toString();
  }

  private static String styleSheet() {
    try (InputStream in = requireNonNull(HtmlReport.class.getResourceAsStream("report.css"))) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private String anchor(BasicBlock block) {
    return "f" + numbers.get(block.function()) + "b" + block.id();
  }

  private List<Plot> plots() {
    List<Plot> plots = new ArrayList<>();
    if (findings.counts() != null) {
      List<Plot.Point> functions = new ArrayList<>();
      List<Plot.Point> blocks = new ArrayList<>();
      for (FunctionCounts run : findings.counts().called()) {
        Totals totals = run.totals();
        functions.add(
            new Plot.Point(
                totals.predictedCost(),
                totals.executedCost(),
                run.isExact() ? "exact" : "guess",
                run.function().toString(),
                anchor(run.function().entry())));
        run.function().blocks().stream()
            .filter(block -> run.executed(block) > 0 || run.predicted(block) >= 1)
            .forEach(
                block ->
                    blocks.add(
                        new Plot.Point(
                            run.predicted(block),
                            (double) run.executed(block),
                            run.isExact(block) ? "exact" : "guess",
                            run.function() + " " + spelling.of(block),
                            anchor(block))));
      }
      plots.add(
          new Plot(
              "Cost of each function",
              "predicted",
              "executed",
              "Green counts are exact, and orange ones are guesses.",
              functions));
      plots.add(
          new Plot(
              "Executions of each block",
              "predicted",
              "executed",
              "Zero is drawn on the axis. Each point links to its code.",
              blocks));
    }
    if (!findings.prices().isEmpty()) {
      PriceAudit audit = findings.prices().getFirst();
      plots.add(plot("Size of each function", "llc", audit.size()));
      plots.add(plot("Cycles of each block", "llvm-mca", audit.throughput()));
    }
    return plots;
  }

  private Plot plot(String title, String tool, PriceAudit.Comparison comparison) {
    List<Plot.Point> points = new ArrayList<>();
    for (PriceAudit.Sample sample : comparison.samples()) {
      BasicBlock block = sample.block();
      points.add(
          new Plot.Point(
              comparison.accuracy().scale() * sample.estimate(),
              sample.actual(),
              "price",
              sample.function() + (block == null ? "" : " " + spelling.of(block)),
              anchor(block == null ? sample.function().entry() : block)));
    }
    return new Plot(
        title,
        "estimate",
        tool,
        "Mean error " + Figures.percent(comparison.accuracy().meanError()) + " at the best scale.",
        points);
  }

  private void table(Table table) {
    out.add("<h2>{}</h2><div class=\"scroll\"><table><tr>", table.title);
    for (Table.Column column : table.rows.isEmpty() ? List.<Table.Column>of() : table.columns) {
      out.add(column.numeric() ? "<th class=\"n\">{}" : "<th>{}", column.heading());
    }
    for (List<String> row : table.rows) {
      out.add("\n<tr>");
      for (int i = 0; i < row.size(); i++) {
        out.add(table.columns.get(i).numeric() ? "<td class=\"n\">{}" : "<td>{}", row.get(i));
      }
    }
    out.add("</table></div>\n");
    table.notes.forEach(note -> out.add("<p class=\"note\">{}</p>\n", note));
  }

  private void listing(PricedFunction priced, @Nullable FunctionCounts run, long hottest) {
    boolean ran = run != null && run.calls() > 0;
    out.add(
        listed < UNFOLDED_INSTRUCTIONS && (run == null || ran) ? "<details open>" : "<details>");
    listed += priced.function().instructionCount();
    out.add(
        "<summary><code>{}</code> <span class=\"note\">cost {}{}</span></summary>",
        priced.function(),
        Figures.amount(priced.cost()),
        run == null ? "" : ", " + Figures.count(run.calls(), "call"));
    out.add(
        "<div class=\"scroll\"><table class=\"ir\"><tr>"
            + (ran ? "<th class=\"n\">predicted<th class=\"n\">executed" : "")
            + "<th class=\"n\">cost<th>");
    for (BasicBlock block : priced.function().blocks()) {
      block(priced, ran ? run : null, block, hottest);
    }
    out.add("</table></div></details>\n");
  }

  private void block(
      PricedFunction priced, @Nullable FunctionCounts run, BasicBlock block, long hottest) {
    double ratio =
        run == null ? 0 : Math.log((run.predicted(block) + 1) / (double) (run.executed(block) + 1));
    out.add(
        "\n<tbody id=\"{}\" class=\"{}\" style=\"--miss:{}\"><tr class=\"label\">",
        anchor(block),
        ratio > 0 ? "high" : "low",
        Math.min(1, Math.abs(ratio) / Math.log(WORST_MISS)));
    if (run != null) {
      heat(run.predicted(block), (double) hottest, block.size() + 1);
      heat((double) run.executed(block), (double) hottest, block.size() + 1);
    }
    out.add(
        "<td class=\"n\">{}<td>{}: <span class=\"note\">{} {}</span>",
        Figures.amount(priced.prices().of(block)),
        spelling.of(block).substring(1),
        priced.counts().isExact(block) ? "=" : "~",
        EstimateTables.formula(priced, block));
    for (Instruction instruction : block) {
      double cost = priced.prices().of(instruction).value();
      if (findings.counts() == null) {
        out.add("\n<tr>");
        heat(cost, DEAREST_INSTRUCTION, 1);
      } else {
        out.add("\n<tr><td class=\"n\">{}", Figures.amount(cost));
      }
      out.add("<td>  {}", spelling.of(instruction));
    }
  }

  private void heat(double count, double hottest, int rows) {
    out.add(
        "<td class=\"n heat\" rowspan=\"{}\" style=\"--v:{}\">{}",
        rows,
        share(count, hottest),
        Figures.amount(count));
  }

  private static double share(double value, double most) {
    return Math.min(1, Math.log1p(value) / Math.log1p(most));
  }
}
