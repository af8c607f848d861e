package dev.assay.validate.input;

import dev.assay.arith.WideInt;

/** One value that a run read, under the key by which another input can override it. */
public record Cell(long key, Place place, Demand demand, Datum value) {
  /**
   * Where a value came from, for reports.
   *
   * @param owner the argument, the object or the call, named by its {@code toString}
   * @param offset in memory the offset in bytes; otherwise which scalar of the whole value it is
   */
  public record Place(Role role, Object owner, long offset) {}

  public Role role() {
    return place.role();
  }

  public enum Role {
    ARGUMENT,
    MEMORY,
    /** What an unknown function returned. */
    RESULT,
    /** What else an unknown function did; zero is the least that it can do. */
    CONDUCT
  }

  /** The integer's low bits, or zero for anything else. */
  public long number() {
    return value instanceof Datum.Bits(WideInt bits) ? bits.low() : 0;
  }

  /** The width of an integer or a float; zero for anything else. */
  public int width() {
    return value instanceof Datum.Bits(WideInt bits) && role() != Role.CONDUCT ? bits.width() : 0;
  }
}
