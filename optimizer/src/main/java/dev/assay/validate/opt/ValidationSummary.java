package dev.assay.validate.opt;

import dev.assay.runtime.Fault;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What validation did in one run of the passes.
 *
 * @param unchecked the changes that no useful run could check
 * @param coverage the mean share of blocks reached, over the validated changes
 * @param predictedRatio the geometric mean, over the changed functions, of predicted cost after to
 *     before; NaN if there is none
 * @param executedRatio the same for executed cost, on the same inputs
 * @param main null if the module has no {@code main}
 */
public record ValidationSummary(
    int validated,
    int undone,
    List<Unchecked> unchecked,
    long runs,
    double coverage,
    double predictedRatio,
    double executedRatio,
    @Nullable Main main) {
  /** One change that could not be checked, and why. */
  public record Unchecked(String pass, String function, String reason) {}

  /**
   * The runs of {@code main} before and after.
   *
   * @param stop why it did not end before the passes, or null
   * @param costAfter zero unless it ended both times
   */
  public record Main(
      int capturedCalls, @Nullable Fault stop, double costBefore, double costAfter) {}
}
