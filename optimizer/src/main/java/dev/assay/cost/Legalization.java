package dev.assay.cost;

import dev.assay.target.MachineType;

/**
 * How a type is fitted into registers.
 *
 * @param parts how many registers a value takes
 * @param part what each of them holds
 */
public record Legalization(Action action, int parts, MachineType part) {
  /** What the back end does to the type. */
  public enum Action {
    LEGAL,
    /** It is held in a wider integer, or a vector with more or wider lanes. */
    PROMOTE,
    SPLIT,
    /** A vector whose lanes are held in scalar registers. */
    SCALARIZE,
    /** No registers hold it, as for a scalable vector. */
    UNSUPPORTED
  }

  public boolean isScalarized() {
    return action == Action.SCALARIZE;
  }
}
