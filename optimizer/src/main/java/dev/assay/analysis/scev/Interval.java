package dev.assay.analysis.scev;

import java.util.List;
import java.util.stream.IntStream;

/** The whole numbers from {@code low} to {@code high}, both included. */
record Interval(Whole low, Whole high) {

  /** By twice the width, plus one if signed. */
  private static final List<Interval> TYPES =
      IntStream.range(0, 2 * (ScalarEvolution.MAX_BITS + 1))
          .mapToObj(i -> ofType(Math.max(1, i / 2), i % 2 == 1))
          .toList();

  static Interval upTo(Whole high) {
    return new Interval(Whole.ZERO, high);
  }

  /** All that {@code bits} bits can hold. */
  static Interval full(int bits, boolean signed) {
    return bits <= ScalarEvolution.MAX_BITS
        ? TYPES.get(2 * bits + (signed ? 1 : 0))
        : ofType(bits, signed);
  }

  private static Interval ofType(int bits, boolean signed) {
    Whole limit = Whole.powerOfTwo(signed ? bits - 1 : bits);
    return new Interval(signed ? limit.negate() : Whole.ZERO, limit.subtract(Whole.ONE));
  }

  Interval times(Whole factor) {
    if (factor.isOne()) {
      return this;
    }
    Whole fromLow = low.multiply(factor);
    Whole fromHigh = high.multiply(factor);
    return factor.signum() >= 0 ? new Interval(fromLow, fromHigh) : new Interval(fromHigh, fromLow);
  }

  Interval times(Interval other) {
    if (low.signum() >= 0 && other.low.signum() >= 0) {
      return new Interval(low.multiply(other.low), high.multiply(other.high));
    }
    Whole a = low.multiply(other.low);
    Whole b = low.multiply(other.high);
    Whole c = high.multiply(other.low);
    Whole d = high.multiply(other.high);
    return new Interval(a.min(b).min(c.min(d)), a.max(b).max(c.max(d)));
  }

  Interval intersect(Interval other) {
    return new Interval(low.max(other.low), high.min(other.high));
  }

  Interval hull(Interval other) {
    return new Interval(low.min(other.low), high.max(other.high));
  }

  boolean contains(Interval other) {
    return low.compareTo(other.low) <= 0 && other.high.compareTo(high) <= 0;
  }

  @Override
  public String toString() {
    return "[" + low + ", " + high + "]";
  }
}
