package dev.assay.transform.reassociate;

import dev.assay.cost.Cost;
import dev.assay.cost.Estimate;
import dev.assay.ir.Constant;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntConstant;
import dev.assay.ir.Opcode;
import dev.assay.ir.Value;
import dev.assay.ir.flow.LoopForest;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Plans a tree in each way that its family allows, and picks the cheapest. */
final class Planner {
  /** A plan, with what its code costs and what the code that it replaces costs. */
  record Priced(Plan plan, Estimate price, Estimate saved) {
    Cost gain() {
      return saved.total().minus(price.total());
    }
  }

  private interface Method {
    Term plan(Plan plan, Chains chains);
  }

  private final LoopForest loops;
  private final Ranks ranks;
  private final SharedPairs pairs;
  private final PlanPrices prices;

  Planner(LoopForest loops, Ranks ranks, SharedPairs pairs, PlanPrices prices) {
    this.loops = loops;
    this.ranks = ranks;
    this.pairs = pairs;
    this.prices = prices;
  }

  /** The plan that gains most; null if none gains, since a tie is not worth the flags it drops. */
  @Nullable Priced cheapest(Instruction root) {
    if (isIrreducible(root)) {
      return null;
    }
    Priced best = null;
    for (Method method : methods(root)) {
      for (Chains.Shape shape : Chains.Shape.values()) {
        Plan plan = new Plan(new Tree(root, loops), ranks, pairs);
        plan.finish(method.plan(plan, new Chains(plan, shape)));
        if (plan.isRewrite()) {
          Priced priced = prices.of(plan);
          if (priced.gain().isValid()
              && (best == null ? Cost.ZERO : best.gain()).isLessThan(priced.gain())) {
            best = priced;
          }
        }
        if (plan.tree().members().size() < 2) {
          break;
        }
      }
    }
    return best;
  }

  /** Whether a root is a whole tree, of two different leaves that neither fold nor vanish. */
  private static boolean isIrreducible(Instruction root) {
    List<Value> operands = root.operands();
    if (operands.getFirst().equals(operands.getLast()) || operands.getFirst() instanceof Constant) {
      return false;
    }
    for (Value operand : operands) {
      if (operand instanceof Instruction inner && Family.of(inner) != null) {
        return false;
      }
    }
    return !(operands.getLast() instanceof Constant)
        || (operands.getLast() instanceof IntConstant number
            && !number.isZero()
            && !number.isAllOnes()
            && !(number.isOne() && root.opcode() == Opcode.MUL));
  }

  private static List<Method> methods(Instruction root) {
    Family family = Objects.requireNonNull(Family.of(root));
    return switch (family) {
      case SUM ->
          root.operands().stream()
                  .anyMatch(
                      operand -> operand instanceof Instruction inner && Family.of(inner) != null)
              ? List.of(sum(false, false), sum(false, true), sum(true, false), sum(true, true))
              : List.of(sum(false, false));
      case PRODUCT ->
          List.of((plan, chains) -> new Products(plan, chains).plan(), sum(true, false));
      case AND, OR -> List.of((plan, chains) -> new BitwiseTrees(plan, chains).planAndOr(family));
      case XOR ->
          List.of(
              (plan, chains) -> new BitwiseTrees(plan, chains).planXor(false),
              (plan, chains) -> new BitwiseTrees(plan, chains).planXor(true));
    };
  }

  private static Method sum(boolean distributes, boolean factors) {
    return (plan, chains) -> new Sums(plan, chains).plan(distributes, factors);
  }
}
