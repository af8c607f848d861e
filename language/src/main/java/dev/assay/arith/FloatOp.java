package dev.assay.arith;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;

/**
 * The binary floating-point instructions, on raw bits. Where the result is a NaN, it is one of
 * those that the LangRef allows; a caller that cares about the others must choose among them
 * itself.
 */
public enum FloatOp {
  FADD("fadd"),
  FSUB("fsub"),
  FMUL("fmul"),
  FDIV("fdiv"),
  FREM("frem");

  private final String keyword;

  FloatOp(String keyword) {
    this.keyword = keyword;
  }

  private double onHardware(double a, double b) {
    return switch (this) {
      case FADD -> a + b;
      case FSUB -> a - b;
      case FMUL -> a * b;
      case FDIV -> a / b;
      case FREM -> remainder(a, b);
    };
  }

  public WideInt apply(WideInt a, WideInt b, FloatFormat format) {
    return switch (this) {
      case FADD -> SoftFloat.add(a, b, format);
      case FSUB -> SoftFloat.subtract(a, b, format);
      case FMUL -> SoftFloat.multiply(a, b, format);
      case FDIV -> SoftFloat.divide(a, b, format);
      case FREM -> SoftFloat.remainder(a, b, format);
    };
  }

  public long apply(long a, long b, FloatFormat format) {
    if (format == FloatFormat.FLOAT && this != FREM) {
      float x = FloatFormat.floatOf(a);
      float y = FloatFormat.floatOf(b);
      return FloatFormat.floatBits(
          this == FADD ? x + y : this == FMUL ? x * y : this == FSUB ? x - y : x / y);
    }
    // A double has over twice the precision of the smaller formats, so rounding twice is harmless.
    return format.fromDouble(onHardware(format.toDouble(a), format.toDouble(b)));
  }

  public boolean isPoison(WideInt a, WideInt b, WideInt result, FloatFormat format, int flags) {
    return format.violates(a, flags) || format.violates(b, flags) || format.violates(result, flags);
  }

  public String keyword() {
    return keyword;
  }

  public boolean isCommutative() {
    return this == FADD || this == FMUL;
  }

  @TruffleBoundary
  private static double remainder(double a, double b) {
    return a % b;
  }
}
