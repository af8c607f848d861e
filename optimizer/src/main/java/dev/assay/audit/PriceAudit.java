package dev.assay.audit;

import dev.assay.audit.llvm.CompiledModule;
import dev.assay.audit.llvm.LlvmTools;
import dev.assay.cost.Cost;
import dev.assay.cost.CostKind;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Function;
import dev.assay.source.InputException;
import dev.assay.target.LlvmTarget;
import dev.assay.target.Target;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Are the prices right? Compares a model's function sizes with {@code llc}'s, and its block
 * throughputs with {@code llvm-mca}'s. Nothing is executed, so counts cannot blur the answer.
 */
public record PriceAudit(
    String model,
    List<CompiledModule.Compiled> functions,
    Comparison size,
    Comparison throughput,
    List<Contradiction> contradictions) {
  /** In smaller functions one instruction more or less swamps the figure. */
  public static final int MIN_FUNCTION_SIZE = 10;

  /**
   * An estimate beside its measurement.
   *
   * @param block null for a whole function
   */
  public record Sample(
      Function function, @Nullable BasicBlock block, double estimate, double actual) {}

  /** One measure over all its samples, with the likeliest causes of error first. */
  public record Comparison(List<Sample> samples, Accuracy accuracy, List<Suspect> suspects) {
    private static Comparison of(List<Sample> samples, List<Suspect.Evidence> blocks) {
      double[] estimates = samples.stream().mapToDouble(Sample::estimate).toArray();
      return new Comparison(
          samples,
          Accuracy.of(estimates, samples.stream().mapToDouble(Sample::actual).toArray()),
          Suspect.rank(blocks));
    }

    /** By the size of the miss, at the best scale. */
    public List<Sample> worstFirst() {
      return samples.stream()
          .sorted(
              Comparator.comparingDouble(
                  sample -> -Math.abs(accuracy.scale() * sample.estimate() - sample.actual())))
          .toList();
    }
  }

  /** Audits each model on the same machine code. */
  public static List<PriceAudit> of(
      List<Estimator> models, LlvmTools tools, Target target, List<Function> functions) {
    LlvmTarget llvm = target.llvm();
    if (llvm == null) {
      throw new InputException(
          "the target '"
              + target.name()
              + "' names no LLVM processor to compare prices with; choose another with --target");
    }
    Set<Function> wanted = new HashSet<>(functions);
    List<CompiledModule.Compiled> compiled =
        functions.stream()
            .map(Function::module)
            .distinct()
            .flatMap(module -> CompiledModule.of(tools, llvm, module).stream())
            .filter(function -> wanted.contains(function.function()))
            .toList();
    return models.stream()
        .map(model -> of(model, compiled, model.contradictions(tools, llvm, functions)))
        .toList();
  }

  /** Leaves out what the model calls invalid. */
  private static PriceAudit of(
      Estimator model,
      List<CompiledModule.Compiled> functions,
      List<Contradiction> contradictions) {
    List<Sample> sizes = new ArrayList<>();
    List<Sample> throughputs = new ArrayList<>();
    List<Suspect.Evidence> sizeEvidence = new ArrayList<>();
    List<Suspect.Evidence> throughputEvidence = new ArrayList<>();
    for (CompiledModule.Compiled compiled : functions) {
      Function function = compiled.function();
      Estimator.Prices size = model.price(function, CostKind.CODE_SIZE);
      Estimator.Prices throughput = model.price(function, CostKind.THROUGHPUT);
      Cost total = function.blocks().stream().map(size::of).reduce(Cost.ZERO, Cost::plus);
      if (total.isValid() && compiled.size() >= MIN_FUNCTION_SIZE) {
        sizes.add(new Sample(function, null, total.value(), compiled.size()));
      }
      for (CompiledModule.Block measured : compiled.blocks()) {
        BasicBlock block = measured.block();
        if (size.of(block).isValid() && throughput.of(block).isValid()) {
          throughputs.add(
              new Sample(function, block, throughput.of(block).value(), measured.cycles()));
          sizeEvidence.add(
              new Suspect.Evidence(size.parts(block), size.of(block).value(), measured.size()));
          throughputEvidence.add(
              new Suspect.Evidence(
                  throughput.parts(block), throughput.of(block).value(), measured.cycles()));
        }
      }
    }
    return new PriceAudit(
        model.name(),
        functions,
        Comparison.of(sizes, sizeEvidence),
        Comparison.of(throughputs, throughputEvidence),
        contradictions);
  }
}
