package dev.assay.transform.vector;

import dev.assay.cost.Cost;
import dev.assay.cost.Estimate;
import dev.assay.target.Unit;
import java.util.EnumMap;
import java.util.Map;

/**
 * What some code costs, and how long it keeps each unit of the processor busy.
 *
 * @param busy in the unit of throughput costs
 */
record Work(Estimate estimate, Map<Unit, Double> busy) {
  static final Work NONE = new Work(Estimate.FREE, Map.of());

  /** Code around a tree hides this much of its wait for one unit, and half of the rest. */
  private static final double HIDDEN_WAIT = 2;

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

  /**
   * What the code loses by queueing for its busiest unit, as a row of stores or of shuffles does.
   */
  Estimate congestion() {
    var busiest = busy.entrySet().stream().max(Map.Entry.comparingByValue());
    double wait =
        busiest.map(Map.Entry::getValue).orElse(0.0)
            - Math.max(total().value(), busy.getOrDefault(Unit.ISSUE, 0.0))
            - HIDDEN_WAIT;
    return wait > 0
        ? Estimate.of(
            "waiting for the " + busiest.orElseThrow().getKey().keyword() + " unit",
            Cost.of(wait / 2))
        : Estimate.FREE;
  }
}
