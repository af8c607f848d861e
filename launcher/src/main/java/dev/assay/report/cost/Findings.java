package dev.assay.report.cost;

import dev.assay.audit.CountAudit;
import dev.assay.audit.DecisionAudit;
import dev.assay.audit.PriceAudit;
import dev.assay.audit.PricedFunction;
import dev.assay.cost.CostKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that one {@code assay cost} has to report. An audit that was not made is null or empty.
 *
 * @param prices the audit of the chosen model, then that of the other
 * @param omissions why an audit that is made by default was left out
 */
public record Findings(
    String model,
    String target,
    CostKind kind,
    List<PricedFunction> functions,
    @Nullable CountAudit counts,
    @Nullable DecisionAudit decisions,
    List<PriceAudit> prices,
    List<String> omissions) {
  String heading() {
    return kind + " on " + target + (model.equals("llvm") ? ", by LLVM's model" : "");
  }
}
