package dev.assay.report.cost;

import dev.assay.audit.PriceAudit;
import dev.assay.audit.PricedFunction;
import dev.assay.cost.CostKind;
import java.util.List;

/**
 * All that one {@code assay cost} has to report.
 *
 * @param prices the audit of the chosen model, then that of the other; empty if not made
 * @param omissions why an audit that runs by default was left out
 */
public record Findings(
    String model,
    String target,
    CostKind kind,
    List<PricedFunction> functions,
    List<PriceAudit> prices,
    List<String> omissions) {
  String heading() {
    return kind + " on " + target + (model.equals("llvm") ? ", by LLVM's model" : "");
  }
}
