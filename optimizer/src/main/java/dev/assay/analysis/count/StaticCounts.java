package dev.assay.analysis.count;

import dev.assay.analysis.scev.ScalarEvolution;
import dev.assay.arith.WideInt;
import dev.assay.ir.Argument;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Function;
import dev.assay.ir.FunctionCopy;
import dev.assay.ir.Instruction;
import dev.assay.ir.LocalNumbers;
import dev.assay.ir.edit.AllocaPromotion;
import dev.assay.ir.flow.LoopForest;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The predicted executions of each block in one call of a function.
 *
 * <p>A count that is <em>exact</em> equals the executed one in every call that returns. A call that
 * unwinds, ends the program or has undefined behaviour promises nothing.
 */
public final class StaticCounts {
  private final Function function;
  private final CountModel model;
  private final Map<BasicBlock, Formula> formulas = new LinkedHashMap<>();

  StaticCounts(Function function, Weights weights) {
    this.function = function;
    // Unoptimized code keeps its counters in memory, so the analysis reads a promoted copy.
    FunctionCopy copy = function.copyWithMapping();
    nameAfterOriginal(copy);
    LoopForest loops = LoopForest.of(copy.copy());
    AllocaPromotion.promoteAll(copy.copy(), loops.dominators());
    model = new CountModel(ScalarEvolution.assumingReturn(copy.copy(), loops), weights);
    for (BasicBlock block : function.blocks()) {
      formulas.put(block, model.count(copy.blockFor(block)));
    }
  }

  public static StaticCounts of(Function function) {
    return new StaticCounts(function, Weights.FITTED);
  }

  /** The model, which is of a copy of the function that has the same blocks in the same order. */
  CountModel model() {
    return model;
  }

  /** Promotion renumbers unnamed values, but formulas must speak of the user's text. */
  private void nameAfterOriginal(FunctionCopy copy) {
    LocalNumbers numbers = new LocalNumbers(function);
    for (Argument argument : function.arguments()) {
      if (argument.name().isEmpty()) {
        copy.copy().argument(argument.index()).setName(numbers.nameOf(argument));
      }
    }
    for (BasicBlock block : function.blocks()) {
      if (block.name().isEmpty()) {
        copy.blockFor(block).setName(numbers.nameOf(block));
      }
      for (Instruction instruction : block) {
        if (instruction.name().isEmpty() && !instruction.type().isVoid()) {
          copy.instructionFor(instruction).setName(numbers.nameOf(instruction));
        }
      }
    }
  }

  public Formula formula(BasicBlock block) {
    return Objects.requireNonNull(formulas.get(block), "not a block of the function");
  }

  /**
   * Whether the count is exact for all arguments. For some, a guessed one may turn out exact too.
   */
  public boolean isExact(BasicBlock block) {
    return formula(block).isExact();
  }

  /** The arguments that some count depends on. The values of the others are never read. */
  public List<Argument> relevantArguments() {
    return model.arguments().stream().mapToObj(function::argument).toList();
  }

  /**
   * The counts for one call.
   *
   * @param arguments the bits of each integer and the address in each pointer; null where unknown
   */
  public Prediction evaluate(List<? extends @Nullable WideInt> arguments) {
    Evaluation evaluation = new Evaluation(model, arguments);
    Frame call = Frame.ofCall(evaluation);
    Map<BasicBlock, Amount> counts = new HashMap<>();
    model.prepare(call);
    formulas.forEach((block, formula) -> counts.put(block, call.evaluate(formula)));
    if (evaluation.isInDoubt()) {
      counts.replaceAll(
          (block, count) ->
              formula(block) instanceof Formula.Fixed ? count : Amount.guess(count.value()));
    }
    return new Prediction(counts);
  }

  /** One line for each block, with {@code =} before an exact count and {@code ~} before a guess. */
  @Override
  public String toString() {
    StringBuilder text = new StringBuilder();
    formulas.forEach(
        (block, formula) ->
            text.append(block)
                .append(formula.isExact() ? " = " : " ~ ")
                .append(formula)
                .append('\n'));
    return text.toString();
  }
}
