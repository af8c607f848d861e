package dev.assay.report.diff;

import dev.assay.ir.Names;
import dev.assay.validate.Counterexample;
import dev.assay.validate.Judgement;
import dev.assay.validate.ModuleDiff;
import dev.assay.validate.Verdict;
import dev.assay.validate.run.Difference;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import tools.jackson.jr.ob.JSON;

/** One line of JSON for each function. */
final class DiffJson {
  private DiffJson() {}

  static String of(DiffResult result) {
    Judgement judgement = result.judgement();
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("file", result.file());
    fields.put("function", result.function());
    fields.put("verdict", judgement.verdict().label());
    fields.put("runs", judgement.runs());
    fields.put("coverage", Math.floor(judgement.coverage() * 10_000) / 10_000);
    fields.put("attempts", judgement.attempts());
    fields.put("exhaustive", judgement.exhaustive());
    if (!judgement.reason().isEmpty()) {
      fields.put(
          judgement.verdict() == Verdict.INCONCLUSIVE ? "reason" : "note", judgement.reason());
    }
    Counterexample counterexample = judgement.counterexample();
    if (counterexample != null) {
      fields.put("counterexample", fieldsOf(counterexample));
    }
    ModuleDiff.Costs costs = result.costs();
    if (costs != null) {
      fields.put("sourceCost", costs.source());
      fields.put("targetCost", costs.target());
      fields.put("costlier", result.isCostlier());
    }
    Optional.ofNullable(result.firstPass()).ifPresent(pass -> fields.put("firstPass", pass));
    Optional.ofNullable(result.reproducer())
        .ifPresent(path -> fields.put("reproducer", path.toString()));
    return JSON.std.asString(fields);
  }

  private static Map<String, Object> fieldsOf(Counterexample counterexample) {
    Difference difference = counterexample.difference();
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("kind", counterexample.kind().label());
    fields.put("entry", Names.decode(counterexample.entry().name()));
    fields.put("arguments", counterexample.arguments());
    fields.put("input", counterexample.description());
    fields.put("source", counterexample.sourceOutcome());
    fields.put("target", counterexample.targetOutcome());
    fields.put("subject", difference.subject());
    fields.put("expected", difference.source());
    fields.put("found", difference.target());
    return fields;
  }
}
