package dev.assay.analysis.scev;

import java.math.BigInteger;

/** The whole numbers from {@code low} to {@code high}, both included. */
public record Interval(BigInteger low, BigInteger high) {
  static Interval of(BigInteger only) {
    return new Interval(only, only);
  }

  static Interval upTo(BigInteger high) {
    return new Interval(BigInteger.ZERO, high);
  }

  /** All that {@code bits} bits can hold. */
  public static Interval full(int bits, boolean signed) {
    BigInteger limit = BigInteger.ONE.shiftLeft(signed ? bits - 1 : bits);
    return new Interval(signed ? limit.negate() : BigInteger.ZERO, limit.subtract(BigInteger.ONE));
  }

  Interval plus(Interval other) {
    return new Interval(low.add(other.low), high.add(other.high));
  }

  Interval times(BigInteger factor) {
    BigInteger a = low.multiply(factor);
    BigInteger b = high.multiply(factor);
    return new Interval(a.min(b), a.max(b));
  }

  Interval times(Interval other) {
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
