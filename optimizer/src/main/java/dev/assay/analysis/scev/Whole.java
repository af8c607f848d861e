package dev.assay.analysis.scev;

import dev.assay.arith.WideInt;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * An immutable whole number of any size. The bounds in a proof are those of 64-bit types times
 * small factors: too large for a {@code long}, and several times slower as a {@link BigInteger}.
 */
public final class Whole implements Comparable<Whole> {
  static final Whole ZERO = of(0);
  static final Whole ONE = of(1);
  static final Whole MINUS_ONE = of(-1);

  /** Two words hold a sum of two numbers of this many bits beside the sign. */
  private static final int MAX_SMALL_BITS = 126;

  // The low 128 bits, in two's complement.
  private final long high;
  private final long low;

  /** The value; present exactly when it has more than {@link #MAX_SMALL_BITS}. */
  private final @Nullable BigInteger big;

  private Whole(long high, long low, @Nullable BigInteger big) {
    this.high = high;
    this.low = low;
    this.big = big;
  }

  static Whole of(long value) {
    return new Whole(value >> 63, value, null);
  }

  public static Whole of(BigInteger value) {
    return value.bitLength() < Long.SIZE
        ? of(value.longValue())
        : new Whole(
            value.shiftRight(Long.SIZE).longValue(),
            value.longValue(),
            value.bitLength() > MAX_SMALL_BITS ? value : null);
  }

  static Whole of(WideInt bits, boolean signed) {
    if (bits.width() > Long.SIZE) {
      return of(signed ? bits.signedValue() : bits.unsignedValue());
    }
    return signed ? of(bits.signedLong()) : new Whole(0, bits.low(), null);
  }

  static Whole powerOfTwo(int exponent) {
    return exponent >= MAX_SMALL_BITS
        ? of(BigInteger.ONE.shiftLeft(exponent))
        : exponent < Long.SIZE
            ? new Whole(0, 1L << exponent, null)
            : new Whole(1L << (exponent - Long.SIZE), 0, null);
  }

  private static Whole ofWords(long high, long low) {
    boolean isSmall = high >> (MAX_SMALL_BITS - Long.SIZE) == high >> 63;
    return new Whole(high, low, isSmall ? null : join(high, low));
  }

  private static BigInteger join(long high, long low) {
    return WideInt.ofWords(2 * Long.SIZE, low, high).signedValue();
  }

  public BigInteger toBigInteger() {
    return big != null ? big : isLong() ? BigInteger.valueOf(low) : join(high, low);
  }

  /** The low bits. */
  WideInt truncate(int width) {
    return width <= 2 * Long.SIZE
        ? WideInt.ofWords(width, low, high)
        : WideInt.of(width, toBigInteger());
  }

  private boolean isLong() {
    return big == null && high == low >> 63;
  }

  boolean isOne() {
    return low == 1 && isLong();
  }

  int signum() {
    return big != null ? big.signum() : high < 0 ? -1 : (high | low) == 0 ? 0 : 1;
  }

  /** Without the sign, as {@link BigInteger#bitLength} counts. */
  int bitLength() {
    if (big != null) {
      return big.bitLength();
    }
    long sign = high >> 63;
    return high != sign
        ? 2 * Long.SIZE - Long.numberOfLeadingZeros(high ^ sign)
        : Long.SIZE - Long.numberOfLeadingZeros(low ^ sign);
  }

  Whole add(Whole other) {
    if (big != null || other.big != null) {
      return of(toBigInteger().add(other.toBigInteger()));
    }
    long sum = low + other.low;
    return ofWords(high + other.high + (Long.compareUnsigned(sum, low) < 0 ? 1 : 0), sum);
  }

  Whole subtract(Whole other) {
    return add(other.negate());
  }

  Whole negate() {
    return big != null ? of(big.negate()) : ofWords(low == 0 ? -high : ~high, -low);
  }

  Whole abs() {
    return signum() < 0 ? negate() : this;
  }

  Whole multiply(Whole other) {
    if (other.isOne()) {
      return this;
    }
    return bitLength() + other.bitLength() > MAX_SMALL_BITS
        ? of(toBigInteger().multiply(other.toBigInteger()))
        : ofWords(
            Math.unsignedMultiplyHigh(low, other.low) + low * other.high + high * other.low,
            low * other.low);
  }

  /** The quotient by a positive divisor, rounded down. */
  Whole floorDivide(Whole divisor) {
    if (divisor.isOne()) {
      return this;
    }
    if (isLong() && divisor.isLong()) {
      return of(Math.floorDiv(low, divisor.low));
    }
    BigInteger[] parts = toBigInteger().divideAndRemainder(divisor.toBigInteger());
    return parts[1].signum() < 0 ? of(parts[0]).subtract(ONE) : of(parts[0]);
  }

  Whole ceilDivide(Whole divisor) {
    return divisor.isOne() ? this : negate().floorDivide(divisor).negate();
  }

  boolean isMultipleOf(Whole positive) {
    return floorDivide(positive).multiply(positive).equals(this);
  }

  Whole gcd(Whole other) {
    return signum() == 0 ? other.abs() : of(toBigInteger().gcd(other.toBigInteger()));
  }

  Whole min(Whole other) {
    return compareTo(other) <= 0 ? this : other;
  }

  Whole max(Whole other) {
    return compareTo(other) >= 0 ? this : other;
  }

  @Override
  public int compareTo(Whole other) {
    if (big != null || other.big != null) {
      return big == null
          ? -other.signum()
          : other.big == null ? signum() : big.compareTo(other.big);
    }
    return high != other.high
        ? Long.compare(high, other.high)
        : Long.compareUnsigned(low, other.low);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Whole that && compareTo(that) == 0;
  }

  @Override
  public int hashCode() {
    return (int) (31 * high + low);
  }

  @Override
  public String toString() {
    return toBigInteger().toString();
  }
}
