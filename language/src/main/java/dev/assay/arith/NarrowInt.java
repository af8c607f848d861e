package dev.assay.arith;

import com.oracle.truffle.api.CompilerDirectives;

/**
 * Integers of 1 to 64 bits, held zero-extended in a {@code long}. With a constant width, each
 * method folds to a few machine instructions.
 */
public final class NarrowInt {
  private NarrowInt() {}

  /** All ones: both -1 and the largest unsigned value. */
  public static long mask(int width) {
    return -1L >>> -width;
  }

  /** The sign bit alone, which is also the smallest signed value. */
  public static long signBit(int width) {
    return 1L << (width - 1);
  }

  public static long signedMax(int width) {
    return signBit(width) - 1;
  }

  public static long truncate(long value, int width) {
    return value & mask(width);
  }

  /** The value of the low {@code width} bits, read as two's complement. */
  public static long signed(long value, int width) {
    if (CompilerDirectives.inCompiledCode() && (width == 8 || width == 16 || width == 32)) {
      // Graal turns only these casts into one instruction.
      return width == 32 ? (int) value : width == 8 ? (byte) value : (short) value;
    }
    return value << -width >> -width;
  }

  public static boolean isNegative(long value, int width) {
    return signed(value, width) < 0;
  }

  static boolean below(long a, long b, int width) {
    return width < 64 ? a < b : Long.compareUnsigned(a, b) < 0;
  }

  static boolean addWrapsUnsigned(long a, long b, int width) {
    return below(truncate(a + b, width), a, width);
  }

  static boolean addWrapsSigned(long a, long b, int width) {
    long sum = a + b;
    if (CompilerDirectives.inCompiledCode() && CompilerDirectives.isPartialEvaluationConstant(b)) {
      // One comparison, where the sign of b is known.
      return isNegative(b, width)
          ? signed(a, width) < -signBit(width) - signed(b, width)
          : signed(a, width) > signedMax(width) - signed(b, width);
    }
    return isNegative((a ^ sum) & (b ^ sum), width);
  }

  static boolean subtractWrapsSigned(long a, long b, int width) {
    return isNegative((a ^ b) & (a ^ (a - b)), width);
  }

  static boolean multiplyWrapsUnsigned(long a, long b, int width) {
    return (a * b & ~mask(width)) != 0 || (width > 32 && Math.unsignedMultiplyHigh(a, b) != 0);
  }

  static boolean multiplyWrapsSigned(long a, long b, int width) {
    long x = signed(a, width);
    long y = signed(b, width);
    long product = x * y;
    return signed(product, width) != product
        || (width > 32 && Math.multiplyHigh(x, y) != product >> 63);
  }
}
