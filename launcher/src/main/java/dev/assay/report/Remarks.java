package dev.assay.report;

import dev.assay.cost.Cost;
import dev.assay.cost.Decision;
import dev.assay.cost.Estimate;
import dev.assay.ir.Names;
import dev.assay.pass.RecordedDecision;
import dev.assay.source.Position;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;

/** Writes the decisions of a run, each with the costs that it rests on. */
public final class Remarks {
  private static final int MAX_PARTS = 8;

  private Remarks() {}

  /** A line for the decision, and one for each side of its comparison. */
  public static String brief(RecordedDecision recorded) {
    Decision decision = recorded.decision();
    return headline(recorded) + parts("price", decision.price()) + parts("saves", decision.saved());
  }

  /** The decision with every item, down to the lines of target files. */
  public static String full(RecordedDecision recorded) {
    Decision decision = recorded.decision();
    return headline(recorded) + items("price", decision.price()) + items("saves", decision.saved());
  }

  private static String headline(RecordedDecision recorded) {
    Decision decision = recorded.decision();
    Position position = decision.place().position();
    return "%sremark: #%d %s in @%s: %s%s: %s: %s\n"
        .formatted(
            position == null ? "" : position + ": ",
            recorded.number(),
            recorded.pass(),
            Names.identifier(recorded.function()),
            recorded.applied() ? "taken" : "refused",
            recorded.isForced() ? " (forced)" : "",
            decision.plan(),
            decision.reason());
  }

  private static String parts(String side, Estimate estimate) {
    Map<String, Cost> byPurpose = new LinkedHashMap<>();
    for (Estimate.Item item : estimate.items()) {
      byPurpose.merge(item.label().isEmpty() ? item.rule() : item.label(), item.cost(), Cost::plus);
    }
    byPurpose.values().removeIf(Cost::isZero);
    if (byPurpose.isEmpty()) {
      return "";
    }
    String shown =
        byPurpose.entrySet().stream()
            .limit(MAX_PARTS)
            .map(part -> part.getValue() + " (" + part.getKey() + ")")
            .collect(Collectors.joining(" + "));
    int hidden = byPurpose.size() - MAX_PARTS;
    return "  "
        + side
        + " "
        + estimate
        + " = "
        + shown
        + (hidden > 0 ? " + " + hidden + " more" : "")
        + "\n";
  }

  private static String items(String side, Estimate estimate) {
    return estimate.items().stream()
        .map(item -> "    " + item + "\n")
        .collect(Collectors.joining("", "  " + side + " " + estimate + "\n", ""));
  }
}
