package dev.assay.arith;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * An immutable two's-complement integer of any width. Arithmetic wraps, and both operands of an
 * operation must have the same width.
 *
 * <p>Up to 128 bits the value is two {@code long}s, and everything but division is straight-line
 * code that escape analysis can keep in registers. Wider values also carry a {@link BigInteger}.
 */
public final class WideInt {
  private final int width;
  private final long low;
  private final long high;

  /** The whole unsigned value; present exactly when the width is over 128. */
  private final @Nullable BigInteger big;

  private WideInt(int width, long low, long high, @Nullable BigInteger big) {
    this.width = width;
    this.low = low;
    this.high = high;
    this.big = big;
  }

  private static WideInt small(int width, long low, long high) {
    long lowMask = width < 64 ? NarrowInt.mask(width) : -1;
    long highMask = width <= 64 ? 0 : NarrowInt.mask(width - 64);
    return new WideInt(width, low & lowMask, high & highMask, null);
  }

  /** {@code value}, sign-extended or truncated to {@code width}. */
  public static WideInt of(int width, long value) {
    return width <= 128 ? small(width, value, value >> 63) : largeSigned(width, value);
  }

  /** {@code value}, truncated to {@code width}; a negative one in two's complement. */
  @TruffleBoundary
  public static WideInt of(int width, BigInteger value) {
    long low = value.longValue();
    long high = value.shiftRight(64).longValue();
    if (width <= 128) {
      return small(width, low, high);
    }
    boolean fits = value.signum() >= 0 && value.bitLength() <= width;
    BigInteger bits =
        fits ? value : value.and(BigInteger.ONE.shiftLeft(width).subtract(BigInteger.ONE));
    return new WideInt(width, low, high, bits);
  }

  /** {@code value}, zero-extended or truncated to {@code width}. */
  public static WideInt ofUnsigned(int width, long value) {
    return ofWords(width, value, 0);
  }

  /** The 128 bits {@code high:low}, zero-extended or truncated to {@code width}. */
  public static WideInt ofWords(int width, long low, long high) {
    return width <= 128 ? small(width, low, high) : largeUnsigned(width, low, high);
  }

  public static WideInt ofBoolean(boolean value) {
    return small(1, value ? 1 : 0, 0);
  }

  public static WideInt zero(int width) {
    return of(width, 0);
  }

  public static WideInt one(int width) {
    return of(width, 1);
  }

  public static WideInt allOnes(int width) {
    return of(width, -1);
  }

  public static WideInt signedMin(int width) {
    return oneBit(width, width - 1);
  }

  public static WideInt signedMax(int width) {
    return lowBits(width, width - 1);
  }

  public static WideInt oneBit(int width, int bit) {
    return one(width).shl(bit);
  }

  /** The lowest {@code count} bits set. */
  public static WideInt lowBits(int width, int count) {
    return allOnes(width).shl(count).not();
  }

  public int width() {
    return width;
  }

  /** Bits 0 to 63, zero-extended: the narrow form of a value of up to 64 bits. */
  public long low() {
    return low;
  }

  /** Bits 64 to 127, zero-extended. */
  public long high() {
    return high;
  }

  /** The signed value; its low 64 bits if it does not {@linkplain #fitsSigned fit}. */
  public long signedLong() {
    return width < 64 ? NarrowInt.signed(low, width) : low;
  }

  /** The unsigned value, or {@code limit} if that is smaller. */
  public long limited(long limit) {
    return fitsUnsigned(63) && low < limit ? low : limit;
  }

  @TruffleBoundary
  public BigInteger unsignedValue() {
    if (big != null) {
      return big;
    }
    BigInteger lowWord = unsignedWord(low);
    return high == 0 ? lowWord : unsignedWord(high).shiftLeft(64).or(lowWord);
  }

  @TruffleBoundary
  public BigInteger signedValue() {
    if (width <= 64) {
      return BigInteger.valueOf(signedLong());
    }
    BigInteger value = unsignedValue();
    return isNegative() ? value.subtract(BigInteger.ONE.shiftLeft(width)) : value;
  }

  public boolean isZero() {
    return big == null ? (low | high) == 0 : largeBitLength() == 0;
  }

  /** Whether some bit is set in both. */
  public boolean intersects(WideInt other) {
    return big == null ? ((low & other.low) | (high & other.high)) != 0 : !and(other).isZero();
  }

  public boolean isOne() {
    return low == 1 && fitsUnsigned(1);
  }

  public boolean isAllOnes() {
    return popCount() == width;
  }

  public boolean isNegative() {
    return testBit(width - 1);
  }

  /** Whether the signed value is above zero. */
  public boolean isPositive() {
    return !isNegative() && !isZero();
  }

  public boolean isSignedMin() {
    return trailingZeros() == width - 1;
  }

  public boolean isSignedMax() {
    return trailingOnes() == width - 1;
  }

  /** Whether exactly one bit is set. */
  public boolean isPowerOfTwo() {
    return popCount() == 1;
  }

  public boolean fitsUnsigned(int bits) {
    return activeBits() <= bits;
  }

  public boolean fitsSigned(int bits) {
    return significantBits() <= bits;
  }

  public boolean testBit(int bit) {
    if (bit < 128) {
      return ((bit < 64 ? low : high) >>> bit & 1) != 0;
    }
    return largeTestBit(bit);
  }

  /** The bits needed for the unsigned value. */
  public int activeBits() {
    if (big != null) {
      return largeBitLength();
    }
    return high != 0 ? 128 - Long.numberOfLeadingZeros(high) : 64 - Long.numberOfLeadingZeros(low);
  }

  /** The bits needed for the signed value, sign included. */
  public int significantBits() {
    return width - signBits() + 1;
  }

  /** How many leading bits equal the sign bit, itself included. */
  public int signBits() {
    return isNegative() ? leadingOnes() : leadingZeros();
  }

  /** The position of the highest set bit, or -1 for zero. */
  public int log2() {
    return activeBits() - 1;
  }

  public int leadingZeros() {
    return width - activeBits();
  }

  public int leadingOnes() {
    return not().leadingZeros();
  }

  public int trailingZeros() {
    if (isZero()) {
      return width;
    }
    if (big != null) {
      return largeLowestBit();
    }
    return low != 0 ? Long.numberOfTrailingZeros(low) : 64 + Long.numberOfTrailingZeros(high);
  }

  public int trailingOnes() {
    return not().trailingZeros();
  }

  public int popCount() {
    return big == null ? Long.bitCount(low) + Long.bitCount(high) : largeBitCount();
  }

  public WideInt add(WideInt other) {
    if (big != null) {
      return LargeInt.add(this, other);
    }
    long sum = low + other.low;
    long carry = ((low & other.low) | ((low | other.low) & ~sum)) >>> 63;
    return small(width, sum, high + other.high + carry);
  }

  public WideInt add(long value) {
    return add(of(width, value));
  }

  public WideInt sub(WideInt other) {
    if (big != null) {
      return LargeInt.subtract(this, other);
    }
    long difference = low - other.low;
    long borrow = ((~low & other.low) | (~(low ^ other.low) & difference)) >>> 63;
    return small(width, difference, high - other.high - borrow);
  }

  public WideInt mul(WideInt other) {
    if (big != null) {
      return LargeInt.multiply(this, other);
    }
    long upper = Math.unsignedMultiplyHigh(low, other.low) + low * other.high + high * other.low;
    return small(width, low * other.low, upper);
  }

  public WideInt mul(long value) {
    return mul(of(width, value));
  }

  public WideInt negate() {
    return zero(width).sub(this);
  }

  /** The magnitude, to be read as unsigned: the smallest signed value is its own. */
  public WideInt abs() {
    return isNegative() ? negate() : this;
  }

  /** The unsigned quotient. As in the other divisions, the divisor must not be zero. */
  public WideInt udiv(WideInt divisor) {
    return big == null && (high | divisor.high) == 0
        ? small(width, Long.divideUnsigned(low, divisor.low), 0)
        : LargeInt.divide(this, divisor);
  }

  public WideInt urem(WideInt divisor) {
    return sub(udiv(divisor).mul(divisor));
  }

  public WideInt sdiv(WideInt divisor) {
    WideInt magnitude = abs().udiv(divisor.abs());
    return isNegative() == divisor.isNegative() ? magnitude : magnitude.negate();
  }

  public WideInt srem(WideInt divisor) {
    return sub(sdiv(divisor).mul(divisor));
  }

  public WideInt and(WideInt other) {
    return big == null
        ? new WideInt(width, low & other.low, high & other.high, null)
        : LargeInt.and(this, other);
  }

  public WideInt or(WideInt other) {
    return big == null
        ? new WideInt(width, low | other.low, high | other.high, null)
        : LargeInt.or(this, other);
  }

  public WideInt xor(WideInt other) {
    return big == null
        ? new WideInt(width, low ^ other.low, high ^ other.high, null)
        : LargeInt.xor(this, other);
  }

  public WideInt not() {
    return big == null ? small(width, ~low, ~high) : xor(allOnes(width));
  }

  public WideInt setBit(int bit) {
    return or(oneBit(width, bit));
  }

  public WideInt clearBit(int bit) {
    return and(oneBit(width, bit).not());
  }

  /** Shifts left. As in the other shifts, a count of the width or more shifts every bit out. */
  public WideInt shl(int count) {
    if (count >= width) {
      return zero(width);
    }
    if (big != null) {
      return LargeInt.shiftLeft(this, count);
    }
    long shifted = low << count;
    long upper = count < 64 ? high << count | low >>> 1 >>> (63 - count) : shifted;
    return small(width, count < 64 ? shifted : 0, upper);
  }

  public WideInt lshr(int count) {
    if (count >= width) {
      return zero(width);
    }
    if (big != null) {
      return LargeInt.shiftLeft(this, -count);
    }
    long shifted = high >>> count;
    long lower = count < 64 ? low >>> count | high << 1 << (63 - count) : shifted;
    return new WideInt(width, lower, count < 64 ? shifted : 0, null);
  }

  public WideInt ashr(int count) {
    WideInt sign = of(width, isNegative() ? -1 : 0);
    return xor(sign).lshr(count).xor(sign);
  }

  /** Zero-extends to a larger width, or truncates to a smaller one. */
  public WideInt zext(int newWidth) {
    return big == null || newWidth <= 128 ? ofWords(newWidth, low, high) : of(newWidth, big);
  }

  /** Sign-extends to a larger width, or truncates to a smaller one. */
  public WideInt sext(int newWidth) {
    if (newWidth > 128) {
      return of(newWidth, signedValue());
    }
    long lower = signedLong();
    long upper = width <= 64 ? lower >> 63 : NarrowInt.signed(high, Math.min(width - 64, 64));
    return small(newWidth, lower, upper);
  }

  public WideInt trunc(int newWidth) {
    return zext(newWidth);
  }

  public WideInt extend(int newWidth, boolean signed) {
    return signed ? sext(newWidth) : zext(newWidth);
  }

  /** The {@code count} bits that start at {@code position}. */
  public WideInt extract(int position, int count) {
    return lshr(position).zext(count);
  }

  /** This value with {@code bits} in place of those that start at {@code position}. */
  public WideInt insert(int position, WideInt bits) {
    WideInt hole = lowBits(width, bits.width).shl(position).not();
    return and(hole).or(bits.zext(width).shl(position));
  }

  public int compareUnsigned(WideInt other) {
    if (big != null) {
      return LargeInt.compare(this, other);
    }
    return high == other.high
        ? Long.compareUnsigned(low, other.low)
        : Long.compareUnsigned(high, other.high);
  }

  public int compareSigned(WideInt other) {
    boolean negative = isNegative();
    if (negative != other.isNegative()) {
      return negative ? -1 : 1;
    }
    return compareUnsigned(other);
  }

  public boolean ult(WideInt other) {
    return compareUnsigned(other) < 0;
  }

  public boolean ule(WideInt other) {
    return compareUnsigned(other) <= 0;
  }

  public boolean slt(WideInt other) {
    return compareSigned(other) < 0;
  }

  public boolean sle(WideInt other) {
    return compareSigned(other) <= 0;
  }

  public WideInt umin(WideInt other) {
    return ule(other) ? this : other;
  }

  public WideInt umax(WideInt other) {
    return ule(other) ? other : this;
  }

  public WideInt smin(WideInt other) {
    return sle(other) ? this : other;
  }

  public WideInt smax(WideInt other) {
    return sle(other) ? other : this;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof WideInt that && width == that.width && compareUnsigned(that) == 0;
  }

  @Override
  @TruffleBoundary
  public int hashCode() {
    int bits = big == null ? Long.hashCode(low) * 31 + Long.hashCode(high) : big.hashCode();
    return bits * 31 + width;
  }

  /** The signed value in decimal, as LLVM prints it. */
  @Override
  @TruffleBoundary
  public String toString() {
    return width <= 64 ? Long.toString(signedLong()) : signedValue().toString();
  }

  private static BigInteger unsignedWord(long word) {
    BigInteger magnitude = BigInteger.valueOf(word & Long.MAX_VALUE);
    return word < 0 ? magnitude.setBit(63) : magnitude;
  }

  @TruffleBoundary
  private static WideInt largeSigned(int width, long value) {
    return of(width, BigInteger.valueOf(value));
  }

  @TruffleBoundary
  private static WideInt largeUnsigned(int width, long low, long high) {
    return of(width, small(128, low, high).unsignedValue());
  }

  @TruffleBoundary
  private boolean largeTestBit(int bit) {
    return unsignedValue().testBit(bit);
  }

  @TruffleBoundary
  private int largeBitLength() {
    return unsignedValue().bitLength();
  }

  @TruffleBoundary
  private int largeLowestBit() {
    return unsignedValue().getLowestSetBit();
  }

  @TruffleBoundary
  private int largeBitCount() {
    return unsignedValue().bitCount();
  }
}
