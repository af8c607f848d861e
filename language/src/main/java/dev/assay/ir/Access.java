package dev.assay.ir;

/**
 * How an instruction reaches memory. The alignment is in bytes; an empty scope is the whole system.
 */
public record Access(
    long alignment, boolean isVolatile, AtomicOrdering ordering, String syncScope) {
  /** Neither volatile nor atomic. */
  public static Access plain(long alignment) {
    return new Access(alignment, false, AtomicOrdering.NOT_ATOMIC, "");
  }

  public Access withAlignment(long newAlignment) {
    return new Access(newAlignment, isVolatile, ordering, syncScope);
  }
}
