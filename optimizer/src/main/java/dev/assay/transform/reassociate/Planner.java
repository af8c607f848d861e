package dev.assay.transform.reassociate;

import dev.assay.cost.Cost;
import dev.assay.cost.Estimate;
import dev.assay.ir.Constant;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntConstant;
import dev.assay.ir.Opcode;
import dev.assay.ir.Value;
import dev.assay.ir.flow.LoopForest;
import java.util.Collections;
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
    Search search = new Search(root);
    Family family = Objects.requireNonNull(Family.of(root));
    switch (family) {
      case SUM -> {
        Tree plain = search.sums(false);
        if (plain.members().stream().anyMatch(member -> Family.of(member) == Family.PRODUCT)) {
          search.sums(true);
        }
      }
      case PRODUCT -> {
        search.inEachShape((plan, chains) -> new Products(plan, chains).plan());
        search.inEachShape(sum(true, false));
      }
      case AND, OR ->
          search.inEachShape((plan, chains) -> new BitwiseTrees(plan, chains).planAndOr(family));
      case XOR -> {
        search.inEachShape((plan, chains) -> new BitwiseTrees(plan, chains).planXor(false));
        search.inEachShape((plan, chains) -> new BitwiseTrees(plan, chains).planXor(true));
      }
    }
    return search.best;
  }

  /** The best plan so far for one root. Ways that could only repeat an earlier plan are skipped. */
  private final class Search {
    private final Instruction root;
    private @Nullable Priced best;

    Search(Instruction root) {
      this.root = root;
    }

    Tree sums(boolean distributes) {
      Tree tree = inEachShape(sum(distributes, false));
      if (tree.hasProductAsLeaf()) {
        inEachShape(sum(distributes, true));
      }
      return tree;
    }

    /** Returns the tree as the method reads it. */
    Tree inEachShape(Method method) {
      Tree tree = attempt(method, Chains.Shape.SERIAL);
      if (tree.members().size() > 1) {
        attempt(method, Chains.Shape.SHARING);
      }
      if (tree.members().size() > 2) {
        attempt(method, Chains.Shape.BALANCED);
      }
      return tree;
    }

    private Tree attempt(Method method, Chains.Shape shape) {
      Plan plan = new Plan(new Tree(root, loops), ranks, pairs);
      plan.finish(method.plan(plan, new Chains(plan, shape)));
      if (plan.isRewrite()) {
        Priced priced = prices.of(plan);
        if (priced.gain().isValid()
            && (best == null ? Cost.ZERO : best.gain()).isLessThan(priced.gain())) {
          best = priced;
        }
      }
      return plan.tree();
    }
  }

  /** Whether a root is a whole tree, of two different leaves that neither fold nor vanish. */
  private static boolean isIrreducible(Instruction root) {
    List<Value> operands = root.operands();
    if (operands.getFirst().equals(operands.getLast()) || operands.getFirst() instanceof Constant) {
      return false;
    }
    for (Value operand : operands) {
      if (operand instanceof Instruction inner && Family.of(inner) != null && inner.hasOneUse()) {
        return false;
      }
      // A value that others use too is a leaf, but it may be the complement of the other operand.
      if (operand instanceof Instruction inner
          && Family.of(inner) != null
          && !Collections.disjoint(inner.operands(), operands)) {
        return false;
      }
    }
    return !(operands.getLast() instanceof Constant)
        || (operands.getLast() instanceof IntConstant number
            && !number.isZero()
            && !number.isAllOnes()
            && !(number.isOne() && root.opcode() == Opcode.MUL));
  }

  private static Method sum(boolean distributes, boolean factors) {
    return (plan, chains) -> new Sums(plan, chains).plan(distributes, factors);
  }
}
