package dev.assay.pass;

import java.util.Map;

/** Has the last word on each decision. */
public interface Forcing {
  /** Whether to carry out the plan of a decision that is recorded as its costs call for. */
  boolean applies(RecordedDecision proposed);

  /** Leaves every decision to its costs. */
  static Forcing none() {
    return RecordedDecision::applied;
  }

  /** Takes or refuses the decisions with these numbers, and leaves the rest to their costs. */
  static Forcing byNumber(Map<Integer, Boolean> outcomes) {
    return proposed -> outcomes.getOrDefault(proposed.number(), proposed.applied());
  }
}
