package dev.assay.transform.loop.reduce;

import dev.assay.cost.Estimate;

/**
 * Something that a solution pays for once, however many of its formulae need it.
 *
 * @param id dense, for the search's tables
 * @param estimate for one iteration
 * @param value the estimate's total
 * @param holdsRegister whether it takes a register throughout the loop
 */
record Charge(int id, Estimate estimate, double value, boolean holdsRegister) {
  Charge(int id, Estimate estimate, boolean holdsRegister) {
    this(id, estimate, estimate.total().value(), holdsRegister);
  }
}
