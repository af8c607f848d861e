package dev.assay.audit;

import dev.assay.analysis.count.StaticCounts;
import dev.assay.cost.Cost;
import dev.assay.cost.CostKind;
import dev.assay.cost.Estimate;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.ir.Opcode;
import dev.assay.ir.flow.Loop;
import dev.assay.ir.flow.LoopForest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A definition with one model's prices and its static counts. Each is worked out when first asked
 * for.
 */
public final class PricedFunction {
  private final Function function;
  private final Estimator model;
  private final CostKind kind;
  private Estimator.@Nullable Prices prices;
  private @Nullable StaticCounts counts;
  private @Nullable LoopForest loops;

  public PricedFunction(Function function, Estimator model, CostKind kind) {
    this.function = function;
    this.model = model;
    this.kind = kind;
  }

  public Function function() {
    return function;
  }

  public Estimator.Prices prices() {
    if (prices == null) {
      prices = model.price(function, kind);
    }
    return prices;
  }

  public StaticCounts counts() {
    if (counts == null) {
      counts = StaticCounts.of(function);
    }
    return counts;
  }

  public LoopForest loops() {
    if (loops == null) {
      loops = LoopForest.of(function);
    }
    return loops;
  }

  /** Each instruction once. */
  public Cost cost() {
    return cost(function.blocks());
  }

  public Cost cost(List<BasicBlock> blocks) {
    return cost(blocks, _ -> 1);
  }

  /** Each block's cost times its count. A block that never runs may be invalid. */
  public Cost cost(List<BasicBlock> blocks, ToDoubleFunction<BasicBlock> times) {
    Cost sum = Cost.ZERO;
    for (BasicBlock block : blocks) {
      double count = times.applyAsDouble(block);
      sum = count == 0 ? sum : sum.plus(prices().of(block).times(count));
    }
    return sum;
  }

  public Cost costOf(List<Instruction> instructions) {
    return instructions.stream().map(prices()::of).reduce(Cost.ZERO, Cost::plus);
  }

  public Map<Opcode, List<Instruction>> byOpcode() {
    return function.instructions().stream()
        .collect(Collectors.groupingBy(Instruction::opcode, TreeMap::new, Collectors.toList()));
  }

  public static List<Instruction> instructionsOf(Loop loop) {
    return loop.blocks().stream().flatMap(block -> block.instructions().stream()).toList();
  }

  /** The predicted cost of one call whose arguments are not known. */
  public Cost costPerCall() {
    return cost(
        function.blocks(),
        counts().evaluate(Collections.nCopies(function.arguments().size(), null))::count);
  }

  /** What each instruction of a block is charged for. */
  public Map<Instruction, List<Estimate.Item>> items(BasicBlock block) {
    Map<Instruction, List<Estimate.Item>> items = new HashMap<>();
    for (Estimator.Part part : prices().parts(block)) {
      items
          .computeIfAbsent(part.instruction(), _ -> new ArrayList<>())
          .addAll(part.estimate().items());
    }
    return items;
  }
}
