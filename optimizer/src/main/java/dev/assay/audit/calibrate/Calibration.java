package dev.assay.audit.calibrate;

import dev.assay.audit.llvm.CompiledModule;
import dev.assay.audit.llvm.LlvmTools;
import dev.assay.cost.CostKind;
import dev.assay.cost.CostModel;
import dev.assay.cost.FunctionCost;
import dev.assay.cost.Term;
import dev.assay.ir.Function;
import dev.assay.ir.IrModule;
import dev.assay.source.SourceFile;
import dev.assay.target.ContextRule;
import dev.assay.target.LlvmTarget;
import dev.assay.target.Price;
import dev.assay.target.Target;
import dev.assay.target.TargetWriter;
import dev.assay.target.Targets;
import dev.assay.target.Unit;
import dev.assay.target.Weight;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** Measures a processor that LLVM models, and writes the target file for it. */
public final class Calibration {
  /** Blocks show which rule is at work, and functions what the total should be. */
  private static final double BLOCK_IMPORTANCE = 0.05;

  private static final double SIZE_STIFFNESS = 1;
  private static final double THROUGHPUT_STIFFNESS = 4;

  /** A block of this many instructions counts twice as much as a tiny one. */
  private static final double LARGE_BLOCK = 8;

  private static final double MAX_IMPORTANCE = 6;

  /**
   * Below this many instructions a function counts for less, since one more or less swamps its
   * error.
   */
  private static final double SMALL_FUNCTION = 10;

  private final LlvmTools tools;
  private final String base;
  private final LlvmTarget llvm;

  /** What was measured. With no samples there are no weights, so those of the base apply. */
  public record Result(LlvmTarget llvm, List<Price> prices, List<Weight> weights, int functions) {
    /** The text of the target file. */
    public String file(String name, String base) {
      String comment =
          "Written by 'assay calibrate'. Prices are measured with llc and llvm-mca."
              + (weights.isEmpty()
                  ? ""
                  : "\nContext weights are fitted to " + functions + " functions.");
      return TargetWriter.write(comment, name, base, llvm, prices, weights);
    }
  }

  /**
   * {@code base} is the name or path of the target that gives the registers and addressing modes.
   */
  public Calibration(LlvmTools tools, String base, LlvmTarget llvm) {
    this.tools = tools;
    this.base = base;
    this.llvm = llvm;
  }

  public Result run(List<IrModule> samples) {
    MeasuredPrices measured = MeasuredPrices.measure(tools, Targets.load(base), llvm, _ -> true);
    Result pricesOnly = new Result(llvm, measured.prices(), List.of(), 0);
    if (samples.isEmpty()) {
      return pricesOnly;
    }
    Target target = Targets.read(SourceFile.of(llvm.cpu(), pricesOnly.file(llvm.cpu(), base)));
    List<CompiledModule.Compiled> functions =
        samples.stream()
            .flatMap(module -> CompiledModule.of(tools, llvm, module).stream())
            .toList();
    return new Result(
        llvm,
        measured.prices(),
        weights(target, functions, measured.basicCycles()),
        functions.size());
  }

  private static List<Weight> weights(
      Target target, List<CompiledModule.Compiled> functions, double basicCycles) {
    List<ToDoubleFunction<Term>> size = List.of(term -> term.quantity() * term.price().size());
    List<ToDoubleFunction<Term>> units =
        Stream.of(Unit.values())
            .<ToDoubleFunction<Term>>map(unit -> term -> term.use(unit))
            .toList();
    WeightFit sizes = new WeightFit();
    WeightFit throughputs = new WeightFit();
    for (CompiledModule.Compiled compiled : functions) {
      Function function = compiled.function();
      FunctionCost cost =
          CostModel.of(target, function.module().layout()).function(function, CostKind.CODE_SIZE);
      if (!cost.total().isValid() || compiled.size() == 0) {
        continue;
      }
      List<Term> all =
          function.blocks().stream().flatMap(block -> cost.terms(block).stream()).toList();
      sizes.add(all, size, compiled.size(), Math.min(1, (double) compiled.size() / SMALL_FUNCTION));
      // One huge function must not outvote all the others.
      double share = Math.min(1, Math.sqrt(100.0 / function.blockCount()));
      for (CompiledModule.Block block : compiled.blocks()) {
        double importance = share * Math.min(MAX_IMPORTANCE, block.size() / LARGE_BLOCK);
        sizes.add(cost.terms(block.block()), size, block.size(), BLOCK_IMPORTANCE * importance);
        throughputs.add(
            cost.terms(block.block()), units, block.cycles() / basicCycles, share + importance);
      }
    }
    Map<ContextRule, Double> bySize =
        sizes.solve(rule -> target.weight(rule).size(), SIZE_STIFFNESS);
    Map<ContextRule, Double> byThroughput =
        throughputs.solve(rule -> target.weight(rule).throughput(), THROUGHPUT_STIFFNESS);
    return Stream.of(ContextRule.values())
        .map(
            rule ->
                new Weight(
                    rule,
                    Objects.requireNonNull(bySize.get(rule)),
                    Objects.requireNonNull(byThroughput.get(rule)),
                    null))
        .toList();
  }
}
