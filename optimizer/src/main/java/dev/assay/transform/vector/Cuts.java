package dev.assay.transform.vector;

import dev.assay.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Cuts a list of scalars into the groups of neighbours that gain most in all. */
final class Cuts {
  /** Of two ways that gain about the same, that with fewer and wider vectors is taken. */
  private static final double PER_GROUP = 0.25;

  /**
   * Plans the group of {@code width} scalars from {@code start} on; null if there is no legal plan.
   */
  interface Groups {
    @Nullable VectorPlan plan(int start, int width);
  }

  private record Cut(List<VectorPlan> plans, double score) {}

  private final List<Value> lanes;
  private final Scope scope;
  private final Groups groups;
  private final IntPredicate isApart;
  private final Map<Integer, Boolean> beginnings = new HashMap<>();
  private final Map<Integer, Cut> best = new HashMap<>();
  private @Nullable VectorPlan nearest;

  private Cuts(List<Value> lanes, IntPredicate isApart, Scope scope, Groups groups) {
    this.lanes = lanes;
    this.scope = scope;
    this.groups = groups;
    this.isApart = isApart;
  }

  /** The nearest lane, at or before this one, that does not go on as those before it do. */
  private int beginningOf(int lane) {
    int first = lane;
    while (first > 0
        && !beginnings.computeIfAbsent(
            first, at -> new LookAhead(scope).changesAt(lanes, at) || isApart.test(at))) {
      first--;
    }
    return first;
  }

  /**
   * The plans that pay. If none does, the one that comes nearest, so that its refusal is recorded.
   *
   * @param isApart whether a lane cannot be in a group with the one before it
   */
  static List<VectorPlan> of(List<Value> lanes, IntPredicate isApart, Scope scope, Groups groups) {
    Cuts cuts = new Cuts(lanes, isApart, scope, groups);
    List<VectorPlan> plans = cuts.from(0).plans();
    return plans.isEmpty() && cuts.nearest != null ? List.of(cuts.nearest) : plans;
  }

  private Cut from(int start) {
    Cut cut = start + 1 < lanes.size() ? best.get(start) : new Cut(List.of(), 0);
    if (cut == null) {
      cut = search(start);
      best.put(start, cut);
    }
    return cut;
  }

  private Cut search(int start) {
    Cut found = null;
    int widest = Math.min(scope.maxLanes(lanes.getFirst().type()), lanes.size() - start);
    for (int width = widest; width > 1; width = Integer.highestOneBit(width - 1)) {
      // Where the lanes go on alike, a group that fails would fail a lane further on as well.
      int step = Integer.highestOneBit(width);
      boolean worthTrying =
          scope.hasEffortLeft()
              ? start % step == 0 || (start - beginningOf(start)) % step == 0
              : start % step == 0 && step == Integer.highestOneBit(widest);
      VectorPlan plan = worthTrying ? groups.plan(start, width) : null;
      if (plan == null || !plan.pays()) {
        nearest =
            plan != null && (nearest == null || plan.gain() > nearest.gain()) ? plan : nearest;
        continue;
      }
      Cut rest = from(start + width);
      // A negative threshold asks for vectors, so each lane in one counts for that much.
      double score =
          plan.gain()
              - PER_GROUP
              - Math.min(0, scope.threshold().value()) * (width - 1)
              + rest.score();
      if (found == null || score > found.score()) {
        List<VectorPlan> plans = new ArrayList<>(rest.plans());
        plans.addFirst(plan);
        found = new Cut(plans, score);
      }
      if (width == step && (plan.isSelfContained() || !scope.hasEffortLeft())) {
        return found;
      }
    }
    Cut skipping = from(start + 1);
    return found == null || (!skipping.plans().isEmpty() && skipping.score() > found.score())
        ? skipping
        : found;
  }

  /** Offers each plan in turn. One that follows a change is made anew. */
  static void decide(List<VectorPlan> plans, Scope scope) {
    boolean changed = false;
    for (VectorPlan plan : plans) {
      VectorPlan current =
          !changed ? plan : plan.seed().isIntact() ? new Search(scope).best(plan.seed()) : null;
      changed |= current != null && scope.decide(current);
    }
  }
}
