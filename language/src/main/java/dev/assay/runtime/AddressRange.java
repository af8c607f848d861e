package dev.assay.runtime;

/**
 * The part of the address space where one kind of object lies. Between {@code globals} and {@code
 * heap} there is room for an embedder's objects.
 */
public record AddressRange(long start, long end) {
  public static AddressRange globals(int pointerBits) {
    return new AddressRange(Math.max(16, top(pointerBits) >>> 16), top(pointerBits) / 8);
  }

  public static AddressRange inputs(int pointerBits) {
    return new AddressRange(top(pointerBits) / 8, top(pointerBits) / 4);
  }

  static AddressRange heap(int pointerBits) {
    return new AddressRange(top(pointerBits) / 4, top(pointerBits) / 8 * 7);
  }

  static AddressRange stack(int pointerBits) {
    return new AddressRange(top(pointerBits) / 8 * 7, top(pointerBits) - 16);
  }

  /**
   * The first address after {@code address} that has the alignment and no more. So an access that
   * claims more always faults, and no object starts where another ends.
   */
  public static long place(long address, long alignment) {
    return ((address + 2 * alignment) & -(2 * alignment)) + alignment;
  }

  /** The most that {@link #place} skips. */
  public static long maxGap(long alignment) {
    return 3 * alignment;
  }

  private static long top(int pointerBits) {
    return 1L << Math.min(pointerBits, 47);
  }
}
