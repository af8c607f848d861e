package dev.assay.analysis.count;

import dev.assay.ir.BasicBlock;
import dev.assay.ir.Function;
import java.util.Map;
import java.util.Objects;

/** The predicted executions of each block in a call with given arguments. */
public final class Prediction {
  private final Map<BasicBlock, Amount> counts;

  Prediction(Map<BasicBlock, Amount> counts) {
    this.counts = counts;
  }

  public double count(BasicBlock block) {
    return amount(block).value();
  }

  /** Whether the block runs just this often, if the call returns. */
  public boolean isExact(BasicBlock block) {
    return amount(block).exact();
  }

  /** The function's own instructions that run, phis and terminators included. */
  public double instructions(Function function) {
    return function.blocks().stream().mapToDouble(block -> count(block) * block.size()).sum();
  }

  private Amount amount(BasicBlock block) {
    return Objects.requireNonNull(counts.get(block), "not a block of the function");
  }
}
