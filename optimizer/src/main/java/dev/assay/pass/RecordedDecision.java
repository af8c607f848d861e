package dev.assay.pass;

import dev.assay.cost.Decision;

/**
 * A decision, with where it was made and what became of it.
 *
 * <p>Passes are deterministic, so a second run with the same input and options gives the same
 * numbers up to and including the first decision that is forced differently. The ordinal does not
 * depend on other functions either.
 *
 * @param number its place among all decisions of the run, from 1
 * @param ordinal its place among the decisions in its function, from 1
 * @param applied whether the pass was told to carry out its plan
 */
public record RecordedDecision(
    int number, int ordinal, String pass, String function, Decision decision, boolean applied) {
  /** Whether the outcome is not the one that the costs called for. */
  public boolean isForced() {
    return applied != decision.taken();
  }

  RecordedDecision withOutcome(boolean outcome) {
    return new RecordedDecision(number, ordinal, pass, function, decision, outcome);
  }
}
