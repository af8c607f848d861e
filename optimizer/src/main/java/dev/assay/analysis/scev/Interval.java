package dev.assay.analysis.scev;

import java.math.BigInteger;
import java.util.List;
import java.util.stream.IntStream;

/** The whole numbers from {@code low} to {@code high}, both included. */
public record Interval(BigInteger low, BigInteger high) {
  static final Interval ZERO = of(BigInteger.ZERO);

  /** By twice the width, plus one if signed. */
  private static final List<Interval> TYPES =
      IntStream.range(0, 2 * (ScalarEvolution.MAX_BITS + 1))
          .mapToObj(i -> ofType(Math.max(1, i / 2), i % 2 == 1))
          .toList();

  static Interval of(BigInteger only) {
    return new Interval(only, only);
  }

  static Interval upTo(BigInteger high) {
    return new Interval(BigInteger.ZERO, high);
  }

  /** All that {@code bits} bits can hold. */
  public static Interval full(int bits, boolean signed) {
    return bits <= ScalarEvolution.MAX_BITS
        ? TYPES.get(2 * bits + (signed ? 1 : 0))
        : ofType(bits, signed);
  }

  private static Interval ofType(int bits, boolean signed) {
    BigInteger limit = BigInteger.ONE.shiftLeft(signed ? bits - 1 : bits);
    return new Interval(signed ? limit.negate() : BigInteger.ZERO, limit.subtract(BigInteger.ONE));
  }

  Interval plus(Interval other) {
    return new Interval(low.add(other.low), high.add(other.high));
  }

  Interval times(BigInteger factor) {
    if (factor.equals(BigInteger.ONE)) {
      return this;
    }
    BigInteger fromLow = WholeNumbers.multiply(low, factor);
    BigInteger fromHigh = WholeNumbers.multiply(high, factor);
    return factor.signum() >= 0 ? new Interval(fromLow, fromHigh) : new Interval(fromHigh, fromLow);
  }

  Interval times(Interval other) {
    if (low.signum() >= 0 && other.low.signum() >= 0) {
      return new Interval(low.multiply(other.low), high.multiply(other.high));
    }
    BigInteger a = low.multiply(other.low);
    BigInteger b = low.multiply(other.high);
    BigInteger c = high.multiply(other.low);
    BigInteger d = high.multiply(other.high);
    return new Interval(a.min(b).min(c.min(d)), a.max(b).max(c.max(d)));
  }

  Interval intersect(Interval other) {
    return new Interval(low.max(other.low), high.min(other.high));
  }

  Interval hull(Interval other) {
    return new Interval(low.min(other.low), high.max(other.high));
  }

  public boolean contains(Interval other) {
    return low.compareTo(other.low) <= 0 && other.high.compareTo(high) <= 0;
  }

  @Override
  public String toString() {
    return "[" + low + ", " + high + "]";
  }
}
