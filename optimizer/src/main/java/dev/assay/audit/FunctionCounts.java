package dev.assay.audit;

import dev.assay.analysis.count.Prediction;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.ir.Return;
import dev.assay.ir.flow.Loop;
import java.util.BitSet;
import java.util.List;

/** The predicted and the executed counts of one function, over all its calls. */
public final class FunctionCounts {
  /** Predictions are doubles, which round when they are huge. */
  private static final double ROUNDING = 1e-12;

  private final PricedFunction priced;
  private final double[] predicted;
  private final long[] executed;
  private final BitSet guessed = new BitSet();
  private final long calls;
  private long returns;

  /** For a function that never ran. */
  FunctionCounts(PricedFunction priced) {
    this(priced, 0);
  }

  FunctionCounts(PricedFunction priced, Executed run, CallLog log) {
    this(priced, run.count(priced.function().entry()));
    run.forEach(
        function(),
        (instruction, count) -> {
          executed[instruction.id()] = count;
          returns += instruction instanceof Return ? count : 0;
        });
    List<BasicBlock> blocks = function().blocks();
    for (CallLog.Group group : log.groups(calls)) {
      Prediction prediction = priced.counts().evaluate(group.arguments());
      for (BasicBlock block : blocks) {
        predicted[block.id()] += group.calls() * prediction.count(block);
        if (!prediction.isExact(block) || log.isSampled()) {
          guessed.set(block.id());
        }
      }
    }
  }

  private FunctionCounts(PricedFunction priced, long calls) {
    this.priced = priced;
    this.calls = calls;
    predicted = new double[priced.function().blockIdLimit()];
    executed = new long[priced.function().valueIdLimit()];
  }

  public PricedFunction priced() {
    return priced;
  }

  public Function function() {
    return priced.function();
  }

  public long calls() {
    return calls;
  }

  public double predicted(BasicBlock block) {
    return predicted[block.id()];
  }

  public long executed(BasicBlock block) {
    return executed[block.first().id()];
  }

  /** Whether the prediction is claimed to be right. The claim covers only calls that return. */
  public boolean isExact(BasicBlock block) {
    return returns == calls && !guessed.get(block.id());
  }

  public boolean isExact() {
    return returns == calls && guessed.isEmpty();
  }

  /** The blocks whose count was claimed exact, and is not. Each is a fault in Assay. */
  public List<BasicBlock> faults() {
    return function().blocks().stream()
        .filter(
            block ->
                isExact(block)
                    && Math.abs(predicted(block) - (double) executed(block))
                        > ROUNDING * predicted(block))
        .toList();
  }

  public Totals totals() {
    return totals(function().instructions());
  }

  public Totals totals(Loop loop) {
    return totals(PricedFunction.instructionsOf(loop));
  }

  public Totals totals(List<Instruction> instructions) {
    Totals sum = Totals.NONE;
    for (Instruction instruction : calls == 0 ? List.<Instruction>of() : instructions) {
      double expected = predicted(instruction.block());
      long actual = executed[instruction.id()];
      double cost = priced.prices().of(instruction).value();
      // What never runs adds nothing, even if its cost is invalid.
      sum =
          sum.plus(
              new Totals(
                  expected,
                  actual,
                  expected == 0 ? 0 : expected * cost,
                  actual == 0 ? 0 : (double) actual * cost));
    }
    return sum;
  }
}
