package dev.assay.runtime;

import dev.assay.arith.FloatFormat;
import dev.assay.arith.WideInt;
import org.jspecify.annotations.Nullable;

/**
 * The values that a float could have had under other choices.
 *
 * @param low above {@code high} when it can only be a NaN
 * @param terms set while the value is part of an expression that may still be regrouped
 */
public record FloatBounds(
    FloatFormat format, double low, double high, boolean mayBeNaN, @Nullable Terms terms)
    implements Uncertain.Detail {

  /**
   * What bounds the rounding error of an expression, however it is grouped.
   *
   * @param magnitude its value if no term cancelled another
   * @param largest no intermediate result of any grouping is larger
   * @param smallest no nonzero product of any grouping is smaller
   */
  public record Terms(double magnitude, double largest, double smallest, double operations) {}

  public static FloatBounds onlyNaN(FloatFormat format) {
    return new FloatBounds(format, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, true, null);
  }

  public boolean isOnlyNaN() {
    return low > high;
  }

  public boolean contains(WideInt bits) {
    double value = format.toDouble(bits);
    return Double.isNaN(value) ? mayBeNaN : low <= value && value <= high;
  }
}
