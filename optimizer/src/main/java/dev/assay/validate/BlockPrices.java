package dev.assay.validate;

import dev.assay.cost.Cost;
import dev.assay.cost.CostKind;
import dev.assay.cost.CostModel;
import dev.assay.cost.FunctionCost;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Function;
import java.util.HashMap;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** The throughput cost of each block of functions that do not change. */
public final class BlockPrices {
  private final CostModel model;
  private final Map<Function, FunctionCost> costs = new HashMap<>();

  public BlockPrices(CostModel model) {
    this.model = model;
  }

  /** Zero for what the target cannot do. */
  double of(BasicBlock block) {
    Cost cost =
        costs
            .computeIfAbsent(
                block.function(),
                function -> model.forFunction(function).function(function, CostKind.THROUGHPUT))
            .of(block);
    return cost.isValid() ? cost.value() : 0;
  }

  /** With counts by block id. */
  public double of(Function function, long[] counts) {
    return of(function, block -> counts[block.id()]);
  }

  public double of(Function function, ToDoubleFunction<BasicBlock> counts) {
    return function.blocks().stream()
        .filter(block -> counts.applyAsDouble(block) > 0)
        .mapToDouble(block -> counts.applyAsDouble(block) * of(block))
        .sum();
  }
}
