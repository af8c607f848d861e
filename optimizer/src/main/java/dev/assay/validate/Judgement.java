package dev.assay.validate;

import dev.assay.validate.input.Input;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The result of comparing two functions.
 *
 * @param runs the inputs on which the source was defined and ended, and the target could be
 *     compared with it
 * @param attempts all inputs that were tried
 * @param coverage the share of the source's blocks that those runs reached, among the blocks that a
 *     defined run could
 * @param exhaustive whether every input without poison or undef was among the attempts
 * @param reason why the verdict is inconclusive; with another verdict, a remark or empty
 * @param corpus inputs that together give the coverage, which are worth trying on a later version
 */
public record Judgement(
    Verdict verdict,
    long runs,
    long attempts,
    double coverage,
    boolean exhaustive,
    String reason,
    @Nullable Counterexample counterexample,
    List<Input> corpus) {
  static Judgement inconclusive(String reason) {
    return new Judgement(Verdict.INCONCLUSIVE, 0, 0, 0, false, reason, null, List.of());
  }

  /** For keeping many: the inputs can be large. */
  public Judgement withoutCorpus() {
    return new Judgement(
        verdict, runs, attempts, coverage, exhaustive, reason, counterexample, List.of());
  }

  /**
   * With that of a search under other circumstances. One without runs adds nothing, and one with a
   * doubt prevails.
   */
  Judgement and(Judgement other) {
    if (other.runs == 0) {
      return this;
    }
    Judgement graver = runs == 0 || other.verdict != Verdict.AGREE ? other : this;
    return new Judgement(
        graver.verdict,
        runs + other.runs,
        attempts + other.attempts,
        Math.max(coverage, other.coverage),
        false,
        graver.reason,
        graver.counterexample,
        corpus);
  }

  Judgement with(Verdict other, String why) {
    return new Judgement(other, runs, attempts, coverage, exhaustive, why, counterexample, corpus);
  }
}
