package dev.assay.transform.reassociate;

import dev.assay.cost.Cost;
import dev.assay.cost.CostModel;
import dev.assay.cost.Decision;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.ir.Lists;
import dev.assay.ir.flow.LoopForest;
import dev.assay.pass.Pass;
import dev.assay.pass.PassContext;
import java.util.ArrayList;
import java.util.List;

/**
 * Regroups trees of add, multiply, and, or and xor where another grouping is cheaper.
 *
 * <pre>
 *   %x = add i32 %a, 1
 *   %y = add i32 %b, 2     =>    %1 = add i32 %a, %b
 *   %r = add i32 %x, %y          %r = add i32 %1, 3
 * </pre>
 */
public final class Reassociate implements Pass {
  @Override
  public String name() {
    return "reassociate";
  }

  @Override
  public void run(Function function, PassContext context) {
    CostModel model = context.costModel();
    if (model == null) {
      return;
    }
    LoopForest loops = context.analyses().loops();
    List<Instruction> candidates = new ArrayList<>();
    for (BasicBlock block : loops.dominators().reversePostOrder()) {
      for (Instruction instruction : block) {
        if (Family.of(instruction) != null) {
          candidates.add(instruction);
        }
      }
    }
    if (candidates.isEmpty()) {
      return;
    }
    Ranks ranks = new Ranks(function, loops);
    SharedPairs pairs =
        new SharedPairs(
            Lists.filter(candidates, candidate -> Tree.isRoot(candidate, loops)), loops);
    PlanPrices prices = new PlanPrices(model, function, ranks);
    Planner planner = new Planner(loops, ranks, pairs, prices);
    for (Instruction candidate : candidates) {
      if (!candidate.isAttached()) {
        continue;
      }
      pairs.visit(candidate);
      if (Family.of(candidate) == null || !candidate.hasUses() || !Tree.isRoot(candidate, loops)) {
        continue;
      }
      boolean typePays = model.reassociationPays(candidate.type());
      Planner.Priced best = planner.cheapest(candidate);
      if (best != null && context.decide(decision(best, typePays))) {
        prices.take(best.plan());
        for (Instruction made : Rewriter.apply(best.plan())) {
          if (made.isAttached()) {
            ranks.addBeside(made, candidate);
            pairs.visit(made);
          }
        }
      }
    }
  }

  private static Decision decision(Planner.Priced best, boolean typePays) {
    Instruction root = best.plan().tree().root();
    Decision decision =
        Decision.byGain(
            "regroup " + root.opcode().keyword() + " " + root.type(),
            root,
            best.price(),
            best.saved(),
            Cost.ZERO);
    return typePays
        ? decision
        : decision.overruled(false, "the target does not reassociate " + root.type());
  }
}
