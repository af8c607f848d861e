package dev.assay.cost;

import dev.assay.ir.Instruction;
import dev.assay.source.Position;
import org.jspecify.annotations.Nullable;

/**
 * A choice between carrying out a plan and leaving the code alone, with the costs that it rests on.
 * The pass manager adds the pass and the function when it records one. Costs are for one execution
 * of the block of {@code place}.
 *
 * @param plan what would be done, such as {@code speculate %then}
 * @param price what the plan's code costs
 * @param saved what the code that it replaces costs
 * @param taken whether the costs call for the plan
 * @param reason the comparison or the other cause that settled it, for remarks
 */
public record Decision(
    String plan,
    Place place,
    Estimate price,
    Estimate saved,
    Cost threshold,
    boolean taken,
    String reason) {
  /**
   * Where a decision was made. It outlives the instruction, which the plan may erase.
   *
   * @param block the name of the block, which is empty if it has only a number
   * @param blockId its id in the function as the pass found it
   */
  public record Place(String block, int blockId, @Nullable Position position) {
    public static Place of(Instruction instruction) {
      return new Place(
          instruction.block().name(), instruction.block().id(), instruction.position());
    }

    @Override
    public String toString() {
      return position != null ? position.toString() : "%" + block;
    }
  }

  /** Taken if the plan gains more than {@code threshold}. */
  public static Decision byGain(
      String plan, Instruction at, Estimate price, Estimate saved, Cost threshold) {
    Cost gain = saved.total().minus(price.total());
    boolean taken = gain.isValid() && threshold.isLessThan(gain);
    String reason =
        "gain "
            + gain
            + " ("
            + saved
            + " - "
            + price
            + ") is "
            + (taken ? "" : "not ")
            + "above the threshold "
            + threshold;
    return new Decision(plan, Place.of(at), price, saved, threshold, taken, reason);
  }

  /**
   * Taken if the whole price fits {@code budget}; {@code saved} only informs the predicted gain.
   */
  public static Decision byBudget(
      String plan, Instruction at, Estimate price, Estimate saved, Cost budget) {
    boolean taken = price.total().fits(budget);
    String reason =
        "cost " + price + " is " + (taken ? "within" : "over") + " the budget " + budget;
    return new Decision(plan, Place.of(at), price, saved, budget, taken, reason);
  }

  /** This decision, settled by something other than its threshold, such as branch weights. */
  public Decision overruled(boolean take, String cause) {
    return new Decision(plan, place, price, saved, threshold, take, cause);
  }

  /** Negative if the plan is expected to lose, and invalid if either side is. */
  public Cost predictedGain() {
    return saved.total().minus(price.total());
  }

  @Override
  public String toString() {
    return (taken ? "taken: " : "refused: ") + plan + ": " + reason;
  }
}
