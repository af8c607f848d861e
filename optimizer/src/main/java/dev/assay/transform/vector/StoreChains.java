package dev.assay.transform.vector;

import dev.assay.ir.BasicBlock;
import dev.assay.ir.Instruction;
import dev.assay.ir.Lists;
import dev.assay.ir.Load;
import dev.assay.ir.Store;
import dev.assay.ir.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Vectorizes a block's runs of stores. Runs that share work are planned together as well as apart,
 * since each alone would pay for the values that the others still use.
 */
final class StoreChains {
  private static final int MAX_STORES_IN_PLAN = 64;

  /** How many instructions above each store are searched for shared work. */
  private static final int MAX_SEARCHED = 24;

  private final Scope scope;
  private final Search search;

  StoreChains(Scope scope) {
    this.scope = scope;
    search = new Search(scope);
  }

  void vectorize(BasicBlock block) {
    if (!hasTwoStores(block)) {
      return;
    }
    for (List<List<Store>> cluster : clusters(runsOf(block))) {
      List<VectorPlan> apart = new ArrayList<>();
      cluster.forEach(run -> apart.addAll(piecesOf(run)));

      VectorPlan together =
          Lists.allMatch(apart, VectorPlan::isSelfContained) && !apart.isEmpty()
              ? null
              : together(cluster);
      if (together != null && together.gain() > gainOf(apart)) {
        scope.decide(together);
        continue;
      }
      Cuts.decide(apart, scope);
    }
  }

  /**
   * What plans gain in all. Each counts the scalars that it replaces, but a shared one goes only
   * once.
   */
  private double gainOf(List<VectorPlan> plans) {
    Set<Instruction> replaced = new HashSet<>();
    double gain = 0;
    for (VectorPlan plan : Lists.filter(plans, VectorPlan::pays)) {
      gain += plan.gain();
      for (Instruction scalar : plan.dead()) {
        gain -= replaced.add(scalar) ? 0 : scope.prices().of(scalar).total().value();
      }
    }
    return gain;
  }

  private static boolean hasTwoStores(BasicBlock block) {
    int stores = 0;
    for (Instruction next = block.first(); next != null && stores < 2; next = next.next()) {
      stores += next instanceof Store ? 1 : 0;
    }
    return stores == 2;
  }

  private List<List<Store>> runsOf(BasicBlock block) {
    List<List<Store>> runs = new ArrayList<>();
    for (List<Store> run : new AccessRuns<>(block, Store.class, scope).runs()) {
      if (!Idioms.isSplitInteger(run.get(0), run.get(1))) {
        for (int start = 0; start + 1 < run.size(); start += MAX_STORES_IN_PLAN) {
          runs.add(run.subList(start, Math.min(run.size(), start + MAX_STORES_IN_PLAN)));
        }
      }
    }
    return runs;
  }

  /** Puts each run with the latest that reads the same instruction or the same array. */
  private List<List<List<Store>>> clusters(List<List<Store>> runs) {
    if (runs.size() < 2) {
      return runs.isEmpty() ? List.of() : List.of(runs);
    }
    List<List<List<Store>>> clusters = new ArrayList<>();
    Map<Object, List<List<Store>>> readers = new HashMap<>();
    for (List<Store> run : runs) {
      Set<Object> work = workOf(run);
      List<List<Store>> cluster =
          work.stream()
              .map(readers::get)
              .filter(Objects::nonNull)
              .filter(
                  other ->
                      other.stream().mapToInt(List::size).sum() + run.size() <= MAX_STORES_IN_PLAN)
              .findFirst()
              .orElse(null);
      if (cluster == null) {
        cluster = new ArrayList<>();
        clusters.add(cluster);
      }
      cluster.add(run);
      for (Object item : work) {
        readers.put(item, cluster);
      }
    }
    return clusters;
  }

  private Set<Object> workOf(List<Store> run) {
    Set<Object> work = new LinkedHashSet<>();
    Deque<Value> pending = new ArrayDeque<>(Lists.map(run, Store::value));
    while (!pending.isEmpty() && work.size() < MAX_SEARCHED * run.size()) {
      Value value = pending.removeFirst();
      if (value instanceof Load load) {
        work.add(scope.aliasing().addressOf(load.pointer()).withoutOffset());
      } else if (value instanceof Instruction instruction
          && work.add(value)
          && Form.of(value) != null) {
        pending.addAll(instruction.operands());
      }
    }
    return work;
  }

  private List<VectorPlan> piecesOf(List<Store> run) {
    return Cuts.of(
        Lists.map(run, Store::value),
        lane -> !scope.canJoin(run.subList(lane - 1, lane + 1)),
        scope,
        (start, width) -> {
          List<Store> group = run.subList(start, start + width);
          return isWorthPlanning(group) ? search.best(new StoreSeed(List.of(group))) : null;
        });
  }

  /** Two bytes leave a vector register only by way of an integer one, and so never gain. */
  private boolean isWorthPlanning(List<Store> group) {
    return (group.size() * scope.bytes(group.getFirst().accessType()) > 2
            || scope.threshold().isNegative())
        && scope.canJoin(group);
  }

  /** The best paying plan with a root for each piece of each run, or null. */
  private @Nullable VectorPlan together(List<List<Store>> cluster) {
    VectorPlan best = null;
    Set<List<List<Store>>> tried = new HashSet<>();
    for (int width = Scope.MAX_LANES; width > 1 && scope.hasEffortLeft(); width /= 2) {
      List<List<Store>> groups = new ArrayList<>();
      for (List<Store> run : cluster) {
        int widest = Math.min(width, scope.maxLanes(run.getFirst().accessType()));
        for (int start = 0; start + 1 < run.size() && widest > 1; ) {
          List<Store> group =
              run.subList(
                  start, start + Math.min(widest, Integer.highestOneBit(run.size() - start)));
          if (isWorthPlanning(group)) {
            groups.add(group);
          }
          start += group.size();
        }
      }
      VectorPlan plan =
          groups.size() > 1 && tried.add(groups) ? search.best(new StoreSeed(groups)) : null;
      if (plan != null && plan.pays() && plan.gain() > (best == null ? 0 : best.gain())) {
        best = plan;
      }
    }
    return best;
  }
}
