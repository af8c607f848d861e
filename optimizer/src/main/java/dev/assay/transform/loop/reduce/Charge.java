package dev.assay.transform.loop.reduce;

import dev.assay.cost.Estimate;
import dev.assay.ir.BasicBlock;
import org.jspecify.annotations.Nullable;

/**
 * Something that a solution pays for once, however many of its formulae need it.
 *
 * @param id dense, for the search's tables
 * @param estimate for one iteration
 * @param value the estimate's total
 * @param holdsRegister whether it takes a register throughout the loop
 * @param condition the block that it is paid in, if it is a guess how often that runs
 */
record Charge(
    int id,
    Estimate estimate,
    double value,
    boolean holdsRegister,
    @Nullable BasicBlock condition) {
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Charge that && id == that.id;
  }

  @Override
  public int hashCode() {
    return id;
  }
}
