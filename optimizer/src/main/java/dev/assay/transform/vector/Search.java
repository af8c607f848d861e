package dev.assay.transform.vector;

import dev.assay.ir.ExtractElement;
import dev.assay.ir.Lists;
import dev.assay.ir.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Compares the ways to vectorize a seed: other lane orders, other tactics, and smaller trees. */
final class Search {
  private static final int MAX_PRUNINGS = 2;

  private final Scope scope;

  Search(Scope scope) {
    this.scope = scope;
  }

  /** The plan that gains most, although that may be too little; null if none is legal. */
  @Nullable VectorPlan best(Seed seed) {
    VectorPlan whole = new VectorPlan(seed, Strategy.USUAL, scope);
    if (whole.isHopeless()) {
      return whole.isIdle() ? null : whole;
    }
    VectorPlan best = pruned(whole);
    Set<Tactic> tried = EnumSet.of(Tactic.KEEP_SCALARS);
    if (isPerfect(whole)) {
      tried.addAll(List.of(Tactic.REGROUP, Tactic.WRITTEN_ORDER));
    }
    boolean reordered = false;
    while (scope.hasEffortLeft()) {
      Tactic tactic = Lists.find(List.copyOf(whole.tree().offered()), tried::add);
      List<Integer> order = tactic == null && !reordered ? commonestOrder(whole.tree()) : List.of();
      if (tactic == null && order.isEmpty()) {
        break;
      }
      reordered |= tactic == null;
      VectorPlan other =
          new VectorPlan(
              seed,
              tactic != null ? whole.strategy().with(tactic) : whole.strategy().inOrder(order),
              scope);
      VectorPlan otherPruned = pruned(other);
      if (isBetter(otherPruned, best)) {
        whole = other;
        best = otherPruned;
      }
    }
    if (best.pays() && !best.isSchedulable()) {
      best =
          pruned(
              new VectorPlan(
                  seed, best.strategy().with(Tactic.KEEP_SCALARS).with(Tactic.EXACT_LOADS), scope));
    }
    return best.isIdle() || (best.pays() && !best.isSchedulable()) ? null : best;
  }

  /** Whether a tree gathers nothing but constants and splats, so that no other order can help. */
  static boolean isPerfect(VectorPlan plan) {
    return Lists.allMatch(
        plan.tree().packs(),
        pack ->
            !pack.isGathered()
                || Lists.allMatch(pack.lanes(), Gathers::isLiteral)
                || Lists.allMatch(pack.lanes(), pack.lanes().getFirst()::equals));
  }

  private static boolean isBetter(VectorPlan plan, VectorPlan than) {
    return !plan.isIdle() && (than.isIdle() || plan.gain() > than.gain());
  }

  private VectorPlan pruned(VectorPlan whole) {
    VectorPlan best = whole;
    for (int i = 0; i < MAX_PRUNINGS; i++) {
      List<List<Value>> losers = losers(best);
      if (losers.isEmpty()) {
        break;
      }
      VectorPlan smaller = new VectorPlan(whole.seed(), best.strategy().pruning(losers), scope);
      if (!isBetter(smaller, best)) {
        break;
      }
      best = smaller;
    }
    return best;
  }

  /**
   * The subtrees that seem to cost more than gathering their result. Pricing anew has the last
   * word.
   */
  private List<List<Value>> losers(VectorPlan plan) {
    // A negative threshold accepts that much loss, in a subtree as in a tree.
    double tolerance = Math.max(0, -scope.threshold().value());
    List<Pack> packs = plan.tree().packs();
    @Nullable Pack[] parents = new Pack[packs.size()];
    for (Pack pack : packs.reversed()) {
      for (Pack operand : pack.operands()) {
        parents[operand.index] = pack;
      }
    }
    double[] below = new double[packs.size()];
    List<List<Value>> losers = new ArrayList<>();
    for (Pack pack : packs.reversed()) {
      Pack parent = parents[pack.index];
      double cost = plan.balanceOf(pack).value() + below[pack.index];
      if (cost > tolerance && (!pack.isGathered() || !pack.operands().isEmpty())) {
        double gathered =
            costOfGathering(pack) * plan.frequency((parent == null ? pack : parent).block());
        if (gathered + tolerance < cost) {
          losers.add(pack.lanes());
          cost = gathered;
        }
      }
      if (parent != null) {
        below[parent.index] += cost;
      }
    }
    return losers;
  }

  /** Whether a list has each of its own indices once, and not all in place. */
  private static boolean isReordering(List<Integer> order) {
    BitSet taken = new BitSet();
    boolean moves = false;
    for (int lane = 0; lane < order.size(); lane++) {
      int from = order.get(lane);
      if (from < 0 || from >= order.size() || taken.get(from)) {
        return false;
      }
      taken.set(from);
      moves |= from != lane;
    }
    return moves;
  }

  private double costOfGathering(Pack pack) {
    double cost = 0;
    Deque<Recipe> work =
        new ArrayDeque<>(
            List.of(
                new Gathers(pack.type(), pack.block(), scope.prices())
                    .plan(pack.lanes(), _ -> null)));
    while (!work.isEmpty()) {
      Recipe recipe = work.pop();
      cost += scope.prices().of(recipe).total().value();
      work.addAll(recipe.inputs());
    }
    return cost;
  }

  /**
   * The permutation that most gathers are of one vector. Computing in that order saves them all.
   */
  private static List<Integer> commonestOrder(PackTree tree) {
    Map<List<Integer>, Integer> counts = new LinkedHashMap<>();
    for (Pack pack : tree.packs()) {
      if (!pack.isGathered()) {
        continue;
      }
      Pack home = tree.homeOf(pack.lanes().getFirst());
      List<Integer> order =
          Lists.map(
              pack.lanes(),
              lane ->
                  lane instanceof ExtractElement extract
                      ? Gathers.laneOf(extract)
                      : home == null ? -1 : home.lanes().indexOf(lane));
      if (isReordering(order)) {
        counts.merge(order, 1, Integer::sum);
      }
    }
    return counts.isEmpty()
        ? List.of()
        : Collections.max(counts.entrySet(), Map.Entry.comparingByValue()).getKey();
  }
}
