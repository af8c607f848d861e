package dev.assay.target;

import dev.assay.source.Position;
import org.jspecify.annotations.Nullable;

/**
 * What one operation costs by itself. A basic operation is an add of two registers.
 *
 * @param size machine instructions
 * @param latency cycles until the result is ready
 * @param throughput how long it keeps its busiest unit, in basic operations
 * @param issue how many issue slots it takes, in basic operations
 */
public record Price(
    PriceKey key,
    double size,
    double latency,
    double throughput,
    double issue,
    Form form,
    @Nullable Position position)
    implements Entry {
  /** How the operation is carried out. */
  public enum Form {
    INLINE,
    /** By the run-time library. The numbers cover the call, and not the routine's body. */
    CALL,
    /** Not at all: a plan that needs it is never chosen. */
    INVALID
  }

  @Override
  public String name() {
    return "price " + key;
  }
}
