package dev.assay.audit;

import dev.assay.audit.llvm.LlvmCosts;
import dev.assay.audit.llvm.LlvmTools;
import dev.assay.cost.Cost;
import dev.assay.cost.CostKind;
import dev.assay.cost.Estimate;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Branch;
import dev.assay.ir.Call;
import dev.assay.ir.CallSite;
import dev.assay.ir.Cast;
import dev.assay.ir.FloatCompare;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntCompare;
import dev.assay.ir.Intrinsic;
import dev.assay.ir.Store;
import dev.assay.ir.Terminator;
import dev.assay.target.Target;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** LLVM's model, in which a block costs the sum of its instructions. */
final class LlvmEstimator implements Estimator {
  private final LlvmTools tools;
  private final Target target;
  private final Map<CostKind, Map<Instruction, Cost>> known = new EnumMap<>(CostKind.class);

  LlvmEstimator(LlvmTools tools, Target target) {
    this.tools = tools;
    this.target = target;
  }

  @Override
  public String name() {
    return "llvm";
  }

  @Override
  public Prices price(Function function, CostKind kind) {
    Map<Instruction, Cost> costs = known.computeIfAbsent(kind, _ -> new HashMap<>());
    if (!costs.containsKey(function.entry().first())) {
      costs.putAll(LlvmCosts.of(tools, target.llvm(), function.module(), kind));
    }
    return new Prices() {
      @Override
      public Cost of(Instruction instruction) {
        return Objects.requireNonNull(costs.get(instruction));
      }

      @Override
      public Cost of(BasicBlock block) {
        return block.instructions().stream().map(this::of).reduce(Cost.ZERO, Cost::plus);
      }

      @Override
      public List<Part> parts(BasicBlock block) {
        return block.instructions().stream()
            .map(
                instruction ->
                    new Part(
                        instruction,
                        Estimate.of("print<cost-model>", of(instruction)),
                        List.of(describe(instruction)),
                        1))
            .toList();
      }
    };
  }

  private static String describe(Instruction instruction) {
    Intrinsic intrinsic = instruction instanceof CallSite call ? call.intrinsic() : null;
    return switch (instruction) {
      case Cast cast -> cast.opcode() + " " + cast.value().type() + " to " + cast.type();
      case Call call when intrinsic != null -> intrinsic.baseName() + " " + call.type();
      case Branch _ -> "br i1";
      case Terminator _, Call _ -> instruction.opcode().keyword();
      case Store _, IntCompare _, FloatCompare _ ->
          instruction.opcode() + " " + instruction.operand(0).type();
      default -> instruction.opcode() + " " + instruction.type();
    };
  }
}
