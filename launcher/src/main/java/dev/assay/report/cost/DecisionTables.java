package dev.assay.report.cost;

import dev.assay.audit.DecisionAudit;
import dev.assay.pass.RecordedDecision;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The tables of the decision audit. */
final class DecisionTables {
  private DecisionTables() {}

  static Table summary(DecisionAudit audit) {
    Table table =
        new Table("Decisions: each forced both ways")
            .text("pass")
            .numbers(
                "taken", "raised cost", "refused", "would have paid", "cost of the wrong ones");
    Map<String, List<DecisionAudit.Verdict>> byPass =
        audit.verdicts().stream()
            .collect(
                Collectors.groupingBy(
                    verdict -> verdict.recorded().pass(), TreeMap::new, Collectors.toList()));
    byPass.forEach((pass, verdicts) -> add(table, pass, verdicts));
    if (byPass.size() > 1) {
      add(table, "all", audit.verdicts());
    }
    long taken = count(audit.verdicts(), true, false);
    if (taken > 0) {
      table.note(
          Figures.percent(1 - (double) count(audit.verdicts(), true, true) / (double) taken)
              + " of the decisions taken on executed code did not raise executed cost.");
    }
    table.note(
        Figures.count(audit.verdicts().size(), "decision")
            + " measured in "
            + Figures.count(audit.runs(), "run")
            + "; "
            + audit.idle()
            + " more on code that did not run.");
    return audit.unmeasured() == 0
        ? table
        : table.note(
            audit.unmeasured()
                + " not measured: the runs were used up (--max-runs), or one did not end as the"
                + " first did.");
  }

  private static void add(Table table, String pass, List<DecisionAudit.Verdict> verdicts) {
    table.row(
        pass,
        count(verdicts, true, false),
        count(verdicts, true, true),
        count(verdicts, false, false),
        count(verdicts, false, true),
        Figures.amount(verdicts.stream().mapToDouble(DecisionAudit.Verdict::regret).sum()));
  }

  private static long count(
      List<DecisionAudit.Verdict> verdicts, boolean taken, boolean onlyWrong) {
    return verdicts.stream()
        .filter(
            verdict -> verdict.recorded().applied() == taken && (verdict.isWrong() || !onlyWrong))
        .count();
  }

  static Table wrong(DecisionAudit audit, int top) {
    Table table =
        new Table("Wrong decisions, dearest first")
            .numbers("predicted gain", "executed gain", "of it in mispredictions")
            .text("function", "where", "pass", "decision");
    return table.rows(
        audit.wrong(),
        top,
        verdict -> {
          RecordedDecision recorded = verdict.recorded();
          table.row(
              Figures.signed(verdict.predictedGain()),
              Figures.signed(verdict.executedGain()),
              Figures.signed(verdict.mispredictionGain()),
              verdict.function(),
              Spelling.place(recorded.decision().place()),
              recorded.pass(),
              (recorded.applied() ? "taken: " : "refused: ") + recorded.decision().plan());
        });
  }
}
