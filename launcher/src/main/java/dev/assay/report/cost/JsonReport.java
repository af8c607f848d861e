package dev.assay.report.cost;

import dev.assay.audit.DecisionAudit;
import dev.assay.audit.FunctionCounts;
import dev.assay.audit.PricedFunction;
import dev.assay.audit.Totals;
import dev.assay.audit.llvm.CompiledModule;
import dev.assay.cost.Estimate;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.ir.Names;
import dev.assay.ir.flow.Loop;
import dev.assay.pass.RecordedDecision;
import dev.assay.target.Entry;
import java.io.PrintStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The findings as JSON Lines: one object for each function. An invalid cost is null. */
public final class JsonReport {
  private final Findings findings;
  private final Set<Detail> details;
  private final Spelling spelling = new Spelling();
  private final Map<Function, Integer> machineSizes = new HashMap<>();
  private final Map<BasicBlock, Double> machineCycles = new HashMap<>();
  private final Map<Function, FunctionCounts> counts = new HashMap<>();
  private final Map<Function, List<DecisionAudit.Verdict>> verdicts;

  public JsonReport(Findings findings, Set<Detail> details) {
    this.findings = findings;
    this.details = details;
    for (CompiledModule.Compiled compiled :
        findings.prices().isEmpty()
            ? List.<CompiledModule.Compiled>of()
            : findings.prices().getFirst().functions()) {
      machineSizes.put(compiled.function(), compiled.size());
      compiled.blocks().forEach(block -> machineCycles.put(block.block(), block.cycles()));
    }
    if (findings.counts() != null) {
      findings.counts().functions().forEach(function -> counts.put(function.function(), function));
    }
    verdicts =
        findings.decisions() == null
            ? Map.of()
            : findings.decisions().verdicts().stream()
                .collect(Collectors.groupingBy(DecisionAudit.Verdict::function));
  }

  public void print(PrintStream out) {
    findings.functions().forEach(priced -> out.println(function(priced)));
  }

  private Fields function(PricedFunction priced) {
    Function function = priced.function();
    Fields object =
        new Fields().put("function", Names.decode(function.name())).put("cost", priced.cost());
    FunctionCounts run = counts.get(function);
    if (run != null) {
      withTotals(object.put("calls", run.calls()), function.instructions())
          .put("exact", run.isExact())
          .put("exactCountsMissed", run.faults().size());
    }
    object
        .put("kind", findings.kind().keyword())
        .put("target", findings.target())
        .put("model", findings.model())
        .put("file", function.module().name())
        .put("instructions", function.instructionCount());
    object.putIfKnown("machineInstructions", machineSizes.get(function));
    if (details.contains(Detail.LOOP)) {
      object.put("loops", priced.loops().loops(), loop -> loop(priced, loop));
    }
    if (details.contains(Detail.BLOCK)
        || details.contains(Detail.INSTRUCTION)
        || details.contains(Detail.RULE)) {
      object.put("blocks", function.blocks(), block -> block(priced, block));
    }
    if (details.contains(Detail.OPCODE)) {
      object.put(
          "opcodes",
          priced.byOpcode().values(),
          alike ->
              withTotals(
                  new Fields()
                      .put("opcode", alike.getFirst().opcode().keyword())
                      .put("instructions", alike.size())
                      .put("cost", priced.costOf(alike)),
                  alike));
    }
    if (findings.decisions() != null) {
      object.put("decisions", verdicts.getOrDefault(function, List.of()), JsonReport::decision);
    }
    return object;
  }

  /** Adds what the instructions of one function executed, if it was run. */
  private Fields withTotals(Fields object, List<Instruction> instructions) {
    FunctionCounts run = counts.get(instructions.getFirst().function());
    if (run == null) {
      return object;
    }
    Totals totals = run.totals(instructions);
    return object
        .put("predictedInstructions", totals.predictedInstructions())
        .put("executedInstructions", totals.executedInstructions())
        .put("predictedCost", totals.predictedCost())
        .put("executedCost", totals.executedCost());
  }

  private Fields loop(PricedFunction priced, Loop loop) {
    Fields object =
        new Fields()
            .put("header", spelling.of(loop.header()))
            .put("depth", loop.depth())
            .put("cost", priced.cost(loop.blocks()));
    return withTotals(
        withCount(object, priced, loop.header()), PricedFunction.instructionsOf(loop));
  }

  private Fields block(PricedFunction priced, BasicBlock block) {
    Fields object =
        withTotals(
            withCount(
                new Fields()
                    .put("block", spelling.of(block))
                    .put("cost", priced.prices().of(block)),
                priced,
                block),
            block.instructions());
    object.putIfKnown("machineCycles", machineCycles.get(block));
    if (details.contains(Detail.INSTRUCTION) || details.contains(Detail.RULE)) {
      Map<Instruction, List<Estimate.Item>> items =
          details.contains(Detail.RULE) ? priced.items(block) : Map.of();
      object.put(
          "instructions",
          block.instructions(),
          instruction ->
              instruction(priced, instruction, items.getOrDefault(instruction, List.of())));
    }
    return object;
  }

  private Fields withCount(Fields object, PricedFunction priced, BasicBlock block) {
    FunctionCounts run = counts.get(priced.function());
    object
        .put("formula", priced.counts().formula(block).toString())
        .put(
            "exact",
            (run == null || run.calls() == 0)
                ? priced.counts().isExact(block)
                : run.isExact(block));
    return run == null
        ? object
        : object
            .put("predictedCount", run.predicted(block))
            .put("executedCount", run.executed(block));
  }

  private Fields instruction(
      PricedFunction priced, Instruction instruction, List<Estimate.Item> items) {
    Fields object =
        new Fields()
            .put("instruction", spelling.of(instruction))
            .put("cost", priced.prices().of(instruction));
    return details.contains(Detail.RULE)
        ? object.put(
            "rules",
            items,
            item ->
                new Fields()
                    .put("rule", item.rule())
                    .put("cost", item.cost())
                    .put("entries", item.entries().stream().map(Entry::describe).toList()))
        : object;
  }

  private static Fields decision(DecisionAudit.Verdict verdict) {
    RecordedDecision recorded = verdict.recorded();
    return new Fields()
        .put("pass", recorded.pass())
        .put("plan", recorded.decision().plan())
        .put("place", Spelling.place(recorded.decision().place()))
        .put("taken", recorded.applied())
        .put("reason", recorded.decision().reason())
        .put("executions", verdict.executions())
        .put("predictedGain", verdict.predictedGain())
        .put("executedGain", verdict.executedGain())
        .put("mispredictionGain", verdict.mispredictionGain())
        .put("wrong", verdict.isWrong());
  }
}
