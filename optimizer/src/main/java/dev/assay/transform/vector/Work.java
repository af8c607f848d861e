package dev.assay.transform.vector;

import dev.assay.cost.Cost;
import dev.assay.cost.Estimate;
import dev.assay.target.Unit;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Supplier;

/**
 * What some code costs, and how long it keeps each unit of the processor busy.
 *
 * @param busy in the unit of throughput costs
 */
record Work(Estimate estimate, Map<Unit, Double> busy) {
  static final Work NONE = new Work(Estimate.FREE, Map.of());

  /** Code around a tree hides this much of its wait for one unit. */
  private static final double HIDDEN_WAIT = 2;

  /** What is felt of the rest of the wait. */
  private static final double WAIT_SHARE = 0.75;

  Cost total() {
    return estimate.total();
  }

  Work plus(Work other) {
    if (other.busy.isEmpty()) {
      return new Work(estimate.plus(other.estimate), busy);
    }
    Map<Unit, Double> both = new EnumMap<>(other.busy);
    busy.forEach((unit, time) -> both.merge(unit, time, Double::sum));
    return new Work(estimate.plus(other.estimate), both);
  }

  Work minus(Work other) {
    return plus(other.times(-1));
  }

  Work times(double count) {
    if (count == 1) {
      return this;
    }
    Map<Unit, Double> scaled = new EnumMap<>(Unit.class);
    busy.forEach((unit, time) -> scaled.put(unit, time * count));
    return new Work(estimate.times(count), scaled);
  }

  Work labelled(String purpose) {
    return new Work(estimate.labelled(purpose), busy);
  }

  /** The issue slots that the code takes beyond its instructions, as for a load in an operand. */
  Estimate extraSlots() {
    double extra = busy.getOrDefault(Unit.ISSUE, 0.0) - total().value();
    return extra > 0 ? Estimate.of("further issue slots", Cost.of(extra)) : Estimate.FREE;
  }

  /**
   * What the code loses by queueing for its busiest unit, as a row of stores or of shuffles does.
   */
  Estimate congestion() {
    Unit unit = busiest();
    return waiting(unit, waitFor(unit));
  }

  /** Likewise, but no more than the block that holds the code waits for that unit. */
  Estimate congestionWithin(Supplier<Work> block) {
    Unit unit = busiest();
    return waitFor(unit) <= 0
        ? Estimate.FREE
        : waiting(unit, Math.min(waitFor(unit), block.get().waitFor(unit)));
  }

  private Unit busiest() {
    return busy.entrySet().stream()
        .max(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .orElse(Unit.ISSUE);
  }

  private double waitFor(Unit unit) {
    return busy.getOrDefault(unit, 0.0)
        - Math.max(total().value(), busy.getOrDefault(Unit.ISSUE, 0.0))
        - HIDDEN_WAIT;
  }

  private static Estimate waiting(Unit unit, double time) {
    return time > 0
        ? Estimate.of("waiting for the " + unit.keyword() + " unit", Cost.of(time * WAIT_SHARE))
        : Estimate.FREE;
  }
}
