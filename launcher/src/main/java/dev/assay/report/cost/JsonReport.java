package dev.assay.report.cost;

import dev.assay.audit.PriceAudit;
import dev.assay.audit.PricedFunction;
import dev.assay.audit.llvm.CompiledModule;
import dev.assay.cost.Cost;
import dev.assay.cost.Estimate;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.ir.Names;
import dev.assay.ir.Opcode;
import dev.assay.ir.flow.Loop;
import dev.assay.target.Entry;
import java.io.PrintStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The findings as JSON Lines: one object for each function. An invalid cost is null. */
public final class JsonReport {
  private final Findings findings;
  private final Set<Detail> details;
  private final Spelling spelling = new Spelling();
  private final Map<Function, Double> machineSizes = new HashMap<>();
  private final Map<BasicBlock, Double> machineCycles = new HashMap<>();

  public JsonReport(Findings findings, Set<Detail> details) {
    this.findings = findings;
    this.details = details;
    for (PriceAudit audit : findings.prices()) {
      for (CompiledModule.Compiled compiled : audit.functions()) {
        machineSizes.put(compiled.function(), (double) compiled.size());
        compiled.blocks().forEach(block -> machineCycles.put(block.block(), block.cycles()));
      }
    }
  }

  public void print(PrintStream out) {
    findings.functions().forEach(priced -> out.println(function(priced)));
  }

  private Fields function(PricedFunction priced) {
    Function function = priced.function();
    Fields object =
        new Fields()
            .put("function", Names.decode(function.name()))
            .put("cost", priced.cost())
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
      Map<Opcode, List<Instruction>> byOpcode =
          function.instructions().stream()
              .collect(
                  Collectors.groupingBy(Instruction::opcode, TreeMap::new, Collectors.toList()));
      object.put("opcodes", byOpcode.values(), alike -> opcode(priced, alike));
    }
    return object;
  }

  private Fields loop(PricedFunction priced, Loop loop) {
    return counted(
        new Fields()
            .put("header", spelling.of(loop.header()))
            .put("depth", loop.depth())
            .put("cost", priced.cost(loop.blocks())),
        priced,
        loop.header());
  }

  private Fields block(PricedFunction priced, BasicBlock block) {
    Fields object =
        counted(
            new Fields().put("block", spelling.of(block)).put("cost", priced.prices().of(block)),
            priced,
            block);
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

  private static Fields counted(Fields object, PricedFunction priced, BasicBlock block) {
    return object
        .put("count", priced.counts().formula(block).toString())
        .put("exact", priced.counts().isExact(block));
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

  private static Fields opcode(PricedFunction priced, List<Instruction> alike) {
    return new Fields()
        .put("opcode", alike.getFirst().opcode().keyword())
        .put("instructions", alike.size())
        .put("cost", alike.stream().map(priced.prices()::of).reduce(Cost.ZERO, Cost::plus));
  }
}
