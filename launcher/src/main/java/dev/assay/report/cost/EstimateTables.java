package dev.assay.report.cost;

import dev.assay.audit.PricedFunction;
import dev.assay.cost.Cost;
import dev.assay.cost.Estimate;
import dev.assay.ir.Argument;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Instruction;
import dev.assay.ir.Opcode;
import dev.assay.ir.flow.Loop;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** The tables of static estimates. */
final class EstimateTables {
  private static final int MAX_FORMULA_LENGTH = 200;

  private final Findings findings;
  private final Spelling spelling = new Spelling();

  EstimateTables(Findings findings) {
    this.findings = findings;
  }

  Table by(Detail detail) {
    return switch (detail) {
      case FUNCTION -> functions();
      case LOOP -> loops();
      case BLOCK -> blocks();
      case OPCODE -> opcodes();
      case INSTRUCTION -> instructions(false);
      case RULE -> instructions(true);
    };
  }

  private Table functions() {
    Table table =
        new Table("Estimates: " + findings.heading())
            .text("function")
            .numbers("instructions", "cost", "cost per call")
            .text("counts");
    Cost total = Cost.ZERO;
    for (PricedFunction priced : findings.functions()) {
      table.row(
          priced.function(),
          priced.function().instructionCount(),
          Figures.amount(priced.cost()),
          Figures.amount(priced.costPerCall()),
          certainty(priced));
      total = total.plus(priced.cost());
    }
    return table.note(
        Figures.count(findings.functions().size(), "function")
            + ", total cost "
            + Figures.amount(total)
            + ". The cost counts each instruction once, and an add is 1.");
  }

  private static String certainty(PricedFunction priced) {
    if (!priced.function().blocks().stream().allMatch(priced.counts()::isExact)) {
      return "guess";
    }
    List<Argument> arguments = priced.counts().relevantArguments();
    return arguments.isEmpty()
        ? "exact"
        : "exact given "
            + arguments.stream().map(Argument::reference).collect(Collectors.joining(", "));
  }

  private Table loops() {
    Table table =
        new Table("Loops")
            .text("function", "header")
            .numbers("depth", "cost")
            .text("counts", "iterations per call");
    for (PricedFunction priced : findings.functions()) {
      for (Loop loop : priced.loops().loops()) {
        table.row(
            priced.function(),
            spelling.of(loop.header()),
            loop.depth(),
            Figures.amount(priced.cost(loop.blocks())),
            certainty(priced, loop.header()),
            formula(priced, loop.header()));
      }
    }
    return table;
  }

  private Table blocks() {
    Table table =
        new Table("Blocks")
            .text("function", "block")
            .numbers("instructions", "cost")
            .text("limited by", "counts", "executions per call");
    for (PricedFunction priced : findings.functions()) {
      for (BasicBlock block : priced.function().blocks()) {
        table.row(
            priced.function(),
            spelling.of(block),
            block.size(),
            Figures.amount(priced.prices().of(block)),
            priced.prices().bottleneck(block),
            certainty(priced, block),
            formula(priced, block));
      }
    }
    return table;
  }

  static String certainty(PricedFunction priced, BasicBlock block) {
    return priced.counts().isExact(block) ? "exact" : "guess";
  }

  static String formula(PricedFunction priced, BasicBlock block) {
    String formula = priced.counts().formula(block).toString();
    return formula.length() > MAX_FORMULA_LENGTH
        ? formula.substring(0, MAX_FORMULA_LENGTH) + "..."
        : formula;
  }

  private Table opcodes() {
    Map<Opcode, Integer> numbers = new EnumMap<>(Opcode.class);
    Map<Opcode, Cost> costs = new EnumMap<>(Opcode.class);
    for (PricedFunction priced : findings.functions()) {
      priced
          .byOpcode()
          .forEach(
              (opcode, alike) -> {
                numbers.merge(opcode, alike.size(), Integer::sum);
                costs.merge(opcode, priced.costOf(alike), Cost::plus);
              });
    }
    Table table = new Table("Opcodes").text("opcode").numbers("instructions", "cost");
    costs.entrySet().stream()
        .sorted(Map.Entry.<Opcode, Cost>comparingByValue().reversed())
        .forEach(
            cost ->
                table.row(
                    cost.getKey().keyword(),
                    numbers.getOrDefault(cost.getKey(), 0),
                    Figures.amount(cost.getValue())));
    return table;
  }

  private Table instructions(boolean withRules) {
    Table table = new Table("Instructions").numbers("cost").text("");
    for (PricedFunction priced : findings.functions()) {
      listing(
          priced,
          withRules,
          spelling,
          (instructions, text) -> table.row(Figures.amount(priced.costOf(instructions)), text),
          rule -> table.row("", rule));
    }
    return table;
  }

  /**
   * Gives each line of a function with the instructions that it stands for, and each rule under its
   * instruction.
   */
  static void listing(
      PricedFunction priced,
      boolean withRules,
      Spelling spelling,
      BiConsumer<List<Instruction>, String> line,
      Consumer<String> rule) {
    line.accept(priced.function().instructions(), priced.function().toString());
    for (BasicBlock block : priced.function().blocks()) {
      line.accept(block.instructions(), "  " + spelling.of(block) + ":");
      Map<Instruction, List<Estimate.Item>> items = withRules ? priced.items(block) : Map.of();
      for (Instruction instruction : block) {
        line.accept(List.of(instruction), "    " + spelling.of(instruction));
        items.getOrDefault(instruction, List.of()).forEach(item -> rule.accept("        " + item));
      }
    }
  }
}
