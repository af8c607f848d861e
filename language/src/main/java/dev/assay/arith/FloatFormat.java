package dev.assay.arith;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;

/**
 * The floating-point types and their encodings. Methods on {@code long} serve the {@linkplain
 * #isNarrow narrow} formats; those on {@link WideInt} serve every {@linkplain #isSupported
 * supported} one.
 */
public enum FloatFormat {
  HALF("half", 16, 11),
  BFLOAT("bfloat", 16, 8),
  FLOAT("float", 32, 24),
  DOUBLE("double", 64, 53),
  X86_FP80("x86_fp80", 80, 64),
  FP128("fp128", 128, 113),
  /** A pair of doubles. It is read and printed, but has no arithmetic here. */
  PPC_FP128("ppc_fp128", 128, 106);

  private final String keyword;
  private final int width;
  private final int precision;

  FloatFormat(String keyword, int width, int precision) {
    this.keyword = keyword;
    this.width = width;
    this.precision = precision;
  }

  public String keyword() {
    return keyword;
  }

  public int width() {
    return width;
  }

  /** The bits of the significand, the leading one included. */
  public int precision() {
    return precision;
  }

  public boolean isNarrow() {
    return width <= 64;
  }

  public boolean isSupported() {
    return this != PPC_FP128;
  }

  /** The significand bits that are stored: only {@code x86_fp80} stores the leading one. */
  public int fractionBits() {
    return this == X86_FP80 ? precision : precision - 1;
  }

  public int exponentBits() {
    return width - 1 - fractionBits();
  }

  /** The exponent of the largest finite value, which is also the bias. */
  public int maxExponent() {
    return (1 << (exponentBits() - 1)) - 1;
  }

  /** The exponent of the smallest normal value. */
  public int minExponent() {
    return 1 - maxExponent();
  }

  /** The value as a double, which is exact for every narrow format. */
  public double toDouble(long bits) {
    if (this == DOUBLE) {
      return Double.longBitsToDouble(bits);
    }
    if (this == HALF) {
      return halfToFloat(bits);
    }
    return Float.intBitsToFloat((int) (this == FLOAT ? bits : bits << 16));
  }

  /** The nearest double. */
  public double toDouble(WideInt bits) {
    return isNarrow()
        ? toDouble(bits.low())
        : Double.longBitsToDouble(SoftFloat.convert(bits, this, DOUBLE).low());
  }

  /** The nearest value of this narrow format. */
  public long fromDouble(double value) {
    if (this == DOUBLE) {
      return Double.doubleToRawLongBits(value);
    }
    return this == FLOAT ? floatBits((float) value) : wideFromDouble(value).low();
  }

  /** The nearest value of this format. */
  public WideInt wideFromDouble(double value) {
    WideInt bits = WideInt.of(64, Double.doubleToRawLongBits(value));
    return this == DOUBLE ? bits : SoftFloat.convert(bits, DOUBLE, this);
  }

  /** The wide form of a narrow value. */
  public WideInt widen(long bits) {
    return WideInt.ofUnsigned(width, bits);
  }

  public WideInt zero(boolean negative) {
    return negative ? WideInt.signedMin(width) : WideInt.zero(width);
  }

  public WideInt one() {
    return wideFromDouble(1);
  }

  public WideInt infinity(boolean negative) {
    return WideInt.signedMax(width).lshr(precision - 1).shl(precision - 1).or(zero(negative));
  }

  /** The preferred NaN: positive, quiet and without payload. */
  public WideInt nan() {
    return quiet(infinity(false));
  }

  /** The quiet NaN with the sign and payload of {@code bits}. */
  public WideInt quiet(WideInt bits) {
    return bits.or(infinity(false)).setBit(precision - 2);
  }

  public long quiet(long bits) {
    return bits | infinityBits() | 1L << (precision - 2);
  }

  /** The result of {@code fneg}, which touches only the sign bit. */
  public long negate(long bits) {
    return bits ^ NarrowInt.signBit(width);
  }

  public WideInt negate(WideInt bits) {
    return bits.xor(WideInt.signedMin(width));
  }

  public long abs(long bits) {
    return bits & NarrowInt.signedMax(width);
  }

  public WideInt abs(WideInt bits) {
    return bits.clearBit(width - 1);
  }

  public boolean isNegative(long bits) {
    return NarrowInt.isNegative(bits, width);
  }

  public boolean isNegative(WideInt bits) {
    return bits.isNegative();
  }

  public boolean isZero(long bits) {
    return abs(bits) == 0;
  }

  public boolean isZero(WideInt bits) {
    return abs(bits).isZero();
  }

  public boolean isInfinite(long bits) {
    return abs(bits) == infinityBits();
  }

  public boolean isInfinite(WideInt bits) {
    return abs(bits).equals(infinity(false));
  }

  public boolean isNaN(long bits) {
    return abs(bits) > infinityBits();
  }

  /** Whether this is a NaN, or an {@code x86_fp80} encoding that the hardware treats as one. */
  public boolean isNaN(WideInt bits) {
    return infinity(false).ult(abs(bits))
        || (this == X86_FP80 && exponentField(bits) != 0 && !bits.testBit(precision - 1));
  }

  public boolean isSignaling(long bits) {
    return isNaN(bits) && bits != quiet(bits);
  }

  public boolean isSignaling(WideInt bits) {
    return isNaN(bits) && !bits.testBit(precision - 2);
  }

  /** Whether an operand or result makes an operation with these fast-math flags poison. */
  public boolean violates(long bits, int flags) {
    return (Flags.has(flags, Flags.NNAN) && isNaN(bits))
        || (Flags.has(flags, Flags.NINF) && isInfinite(bits));
  }

  public boolean violates(WideInt bits, int flags) {
    return (Flags.has(flags, Flags.NNAN) && isNaN(bits))
        || (Flags.has(flags, Flags.NINF) && isInfinite(bits));
  }

  int exponentField(WideInt bits) {
    return (int) abs(bits).lshr(fractionBits()).low();
  }

  static long floatBits(float value) {
    return Float.floatToRawIntBits(value) & 0xFFFF_FFFFL;
  }

  static float floatOf(long bits) {
    return Float.intBitsToFloat((int) bits);
  }

  private long infinityBits() {
    return NarrowInt.signedMax(width) & -1L << (precision - 1);
  }

  @TruffleBoundary
  private static float halfToFloat(long bits) {
    return Float.float16ToFloat((short) bits);
  }
}
