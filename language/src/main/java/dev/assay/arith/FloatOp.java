package dev.assay.arith;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;

/**
 * The binary floating-point instructions, on raw bits. Where the result is a NaN, it is one of
 * those that the LangRef allows; a caller that cares about the others must choose among them
 * itself.
 */
public enum FloatOp {
  FADD("fadd") {
    @Override
    double onHardware(double a, double b) {
      return a + b;
    }

    @Override
    public WideInt apply(WideInt a, WideInt b, FloatFormat format) {
      return SoftFloat.add(a, b, format);
    }
  },
  FSUB("fsub") {
    @Override
    double onHardware(double a, double b) {
      return a - b;
    }

    @Override
    public WideInt apply(WideInt a, WideInt b, FloatFormat format) {
      return SoftFloat.subtract(a, b, format);
    }
  },
  FMUL("fmul") {
    @Override
    double onHardware(double a, double b) {
      return a * b;
    }

    @Override
    public WideInt apply(WideInt a, WideInt b, FloatFormat format) {
      return SoftFloat.multiply(a, b, format);
    }
  },
  FDIV("fdiv") {
    @Override
    double onHardware(double a, double b) {
      return a / b;
    }

    @Override
    public WideInt apply(WideInt a, WideInt b, FloatFormat format) {
      return SoftFloat.divide(a, b, format);
    }
  },
  FREM("frem") {
    @Override
    double onHardware(double a, double b) {
      return remainder(a, b);
    }

    @Override
    public WideInt apply(WideInt a, WideInt b, FloatFormat format) {
      return SoftFloat.remainder(a, b, format);
    }
  };

  private final String keyword;

  FloatOp(String keyword) {
    this.keyword = keyword;
  }

  abstract double onHardware(double a, double b);

  public abstract WideInt apply(WideInt a, WideInt b, FloatFormat format);

  public final long apply(long a, long b, FloatFormat format) {
    if (format == FloatFormat.FLOAT && this != FREM) {
      float x = FloatFormat.floatOf(a);
      float y = FloatFormat.floatOf(b);
      return FloatFormat.floatBits(
          this == FADD ? x + y : this == FMUL ? x * y : this == FSUB ? x - y : x / y);
    }
    // A double has over twice the precision of the smaller formats, so rounding twice is harmless.
    return format.fromDouble(onHardware(format.toDouble(a), format.toDouble(b)));
  }

  public final boolean isPoison(
      WideInt a, WideInt b, WideInt result, FloatFormat format, int flags) {
    return format.violates(a, flags) || format.violates(b, flags) || format.violates(result, flags);
  }

  public String keyword() {
    return keyword;
  }

  public final boolean isCommutative() {
    return this == FADD || this == FMUL;
  }

  @TruffleBoundary
  private static double remainder(double a, double b) {
    return a % b;
  }
}
