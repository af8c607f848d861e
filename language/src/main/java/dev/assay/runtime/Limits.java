package dev.assay.runtime;

/**
 * What one run may use.
 *
 * @param fuel instructions to execute
 * @param heapBytes live heap bytes, past which allocation gives null
 * @param depth nested calls
 */
public record Limits(long fuel, long heapBytes, long stackBytes, int depth) {
  public static final long UNLIMITED = Long.MAX_VALUE;
  public static final Limits DEFAULT = new Limits(UNLIMITED, 4L << 30, 256L << 20, 500_000);

  public Limits withFuel(long fuel) {
    return new Limits(fuel, heapBytes, stackBytes, depth);
  }

  public Limits withHeapBytes(long heapBytes) {
    return new Limits(fuel, heapBytes, stackBytes, depth);
  }

  public Limits withStackBytes(long stackBytes) {
    return new Limits(fuel, heapBytes, stackBytes, depth);
  }

  public Limits withDepth(int depth) {
    return new Limits(fuel, heapBytes, stackBytes, depth);
  }
}
