package dev.assay.fuzz.trial;

import java.util.EnumMap;
import java.util.Map;

/** How much was checked, and how much of it was of use. Not thread-safe. */
public final class Tally {
  public enum Count {
    /** Given to the optimizer. */
    FUNCTIONS,
    /** Returned by it untouched, and so in need of no run. */
    UNCHANGED,
    /** Run on both sides, and found to agree. */
    AGREED,
    /** Changed, but the runs were too few to tell. */
    INCONCLUSIVE,
    /** In a module that one side could not read. */
    REFUSED,
    FAILED,
    /** Failed like a known finding, and not reduced. */
    LOOKALIKES,
    /** Failed once, but not when tried again. */
    FLAKY,
    /** Inputs tried. */
    RUNS,
    /** Those on which the source was defined and ended. */
    USEFUL_RUNS,
    MILLISECONDS
  }

  private final Map<Count, Long> counts = new EnumMap<>(Count.class);

  public long get(Count count) {
    return counts.getOrDefault(count, 0L);
  }

  public void add(Count count, long amount) {
    counts.merge(count, amount, Long::sum);
  }

  public void addAll(Tally other) {
    other.counts.forEach(this::add);
  }
}
