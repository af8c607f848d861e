package dev.assay.audit;

import dev.assay.audit.llvm.LlvmTools;
import dev.assay.cost.Cost;
import dev.assay.cost.CostKind;
import dev.assay.cost.CostModel;
import dev.assay.cost.FunctionCost;
import dev.assay.cost.Term;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.target.LlvmTarget;
import dev.assay.target.Target;
import java.util.ArrayList;
import java.util.List;

/** Assay's own model, which can name the entries behind each cost. */
record AssayEstimator(Target target) implements Estimator {
  @Override
  public String name() {
    return "assay";
  }

  @Override
  public List<Contradiction> contradictions(
      LlvmTools tools, LlvmTarget llvm, List<Function> functions) {
    return Contradiction.find(tools, target, llvm, functions);
  }

  @Override
  public Prices price(Function function, CostKind kind) {
    FunctionCost cost = CostModel.of(target, function.module().layout()).function(function, kind);
    return new Prices() {
      @Override
      public Cost of(Instruction instruction) {
        return cost.of(instruction);
      }

      @Override
      public Cost of(BasicBlock block) {
        return cost.of(block);
      }

      @Override
      public String bottleneck(BasicBlock block) {
        return kind == CostKind.THROUGHPUT ? cost.bottleneck(block).keyword() : "";
      }

      @Override
      public List<Part> parts(BasicBlock block) {
        List<Part> parts = new ArrayList<>();
        for (Term term : cost.terms(block)) {
          // A price that its context all but waives cannot be to blame there.
          boolean paid = term.weight().size() > 0.25 || term.weight().throughput() > 0.25;
          List<String> sources =
              paid
                  ? List.of(term.price().describe(), term.weight().describe())
                  : List.of(term.weight().describe());
          parts.add(
              new Part(
                  FunctionCost.payer(block, term),
                  cost.explain(block, term),
                  sources,
                  term.quantity()));
        }
        return parts;
      }
    };
  }
}
