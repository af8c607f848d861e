package dev.assay.audit;

import dev.assay.audit.llvm.LlvmTools;
import dev.assay.cost.Cost;
import dev.assay.cost.CostKind;
import dev.assay.cost.Estimate;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.target.LlvmTarget;
import dev.assay.target.Target;
import java.util.List;

/** A cost model under audit: Assay's, or LLVM's. */
public interface Estimator {
  /** The costs of one function. */
  interface Prices {
    Cost of(Instruction instruction);

    Cost of(BasicBlock block);

    /** The unit that limits a block's throughput; empty if the model or the kind has none. */
    default String bottleneck(BasicBlock block) {
      return "";
    }

    /** What a block's cost is made of. */
    List<Part> parts(BasicBlock block);
  }

  /**
   * A part of a block's cost.
   *
   * @param sources what would have to change to correct it: entries of a target file, or else the
   *     kind of instruction
   * @param quantity how many operations it stands for, whatever they cost
   */
  record Part(Instruction instruction, Estimate estimate, List<String> sources, double quantity) {}

  String name();

  Prices price(Function function, CostKind kind);

  /** The model's entries that measuring each by itself shows to be wrong, if it has entries. */
  default List<Contradiction> contradictions(
      LlvmTools tools, LlvmTarget llvm, List<Function> functions) {
    return List.of();
  }

  static Estimator assay(Target target) {
    return new AssayEstimator(target);
  }

  static Estimator llvm(LlvmTools tools, Target target) {
    return new LlvmEstimator(tools, target);
  }
}
