package dev.assay.transform.vector;

import dev.assay.cost.Cost;
import dev.assay.cost.Estimate;
import dev.assay.target.Unit;
import java.util.List;
import java.util.function.Supplier;

/** What some code costs, and how long it keeps each unit of the processor busy. Immutable. */
final class Work {
  private static final List<Unit> UNITS = List.of(Unit.values());
  private static final double[] IDLE = new double[UNITS.size()];

  static final Work NONE = new Work(Estimate.FREE);

  /** Code around a tree hides this much of its wait for one unit. */
  private static final double HIDDEN_WAIT = 2;

  /** What is felt of the rest of the wait. */
  private static final double WAIT_SHARE = 0.75;

  private final Estimate estimate;

  /** By unit, in the measure of throughput costs. */
  private final double[] busy;

  /** Code that keeps no unit busy. */
  Work(Estimate estimate) {
    this(estimate, IDLE);
  }

  private Work(Estimate estimate, double[] busy) {
    this.estimate = estimate;
    this.busy = busy;
  }

  Estimate estimate() {
    return estimate;
  }

  Cost total() {
    return estimate.total();
  }

  /** This, with a unit busy for that much longer. */
  Work occupying(Unit unit, double time) {
    double[] longer = busy.clone();
    longer[indexOf(unit)] += time;
    return new Work(estimate, longer);
  }

  /** The same use of the units at another price. */
  Work costing(Estimate other) {
    return new Work(other, busy);
  }

  Work plus(Work other) {
    double[] both = new double[busy.length];
    for (int i = 0; i < both.length; i++) {
      both[i] = busy[i] + other.busy[i];
    }
    return new Work(estimate.plus(other.estimate), both);
  }

  Work minus(Work other) {
    return plus(other.times(-1));
  }

  Work times(double count) {
    if (count == 1) {
      return this;
    }
    double[] scaled = new double[busy.length];
    for (int i = 0; i < scaled.length; i++) {
      scaled[i] = busy[i] * count;
    }
    return new Work(estimate.times(count), scaled);
  }

  Work labelled(String purpose) {
    return costing(estimate.labelled(purpose));
  }

  /** The issue slots that the code takes beyond its instructions, as for a load in an operand. */
  Estimate extraSlots() {
    double extra = busy(Unit.ISSUE) - total().value();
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
    Unit busiest = null;
    for (Unit unit : UNITS) {
      if (busy(unit) != 0 && (busiest == null || busy(unit) > busy(busiest))) {
        busiest = unit;
      }
    }
    return busiest == null ? Unit.ISSUE : busiest;
  }

  private double busy(Unit unit) {
    return busy[indexOf(unit)];
  }

  @SuppressWarnings("EnumOrdinal") // The index of a table that has a place for each unit.
  private static int indexOf(Unit unit) {
    return unit.ordinal();
  }

  private double waitFor(Unit unit) {
    return busy(unit) - Math.max(total().value(), busy(Unit.ISSUE)) - HIDDEN_WAIT;
  }

  private static Estimate waiting(Unit unit, double time) {
    return time > 0
        ? Estimate.of("waiting for the " + unit.keyword() + " unit", Cost.of(time * WAIT_SHARE))
        : Estimate.FREE;
  }
}
