package dev.assay.specialize;

/**
 * Conversions that generated code calls where their own bytecode would cost too much room or
 * compile time.
 */
public final class Conversions {
  private Conversions() {}

  public static Long box(long bits) {
    return bits;
  }

  public static long bits(int value) {
    return Integer.toUnsignedLong(value);
  }

  public static long bits(float value) {
    return bits(Float.floatToRawIntBits(value));
  }

  public static long bits(double value) {
    return Double.doubleToRawLongBits(value);
  }
}
