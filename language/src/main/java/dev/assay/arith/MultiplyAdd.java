package dev.assay.arith;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;

/** The two ways to compute {@code a * b + c}. {@code llvm.fmuladd} may be either. */
public enum MultiplyAdd {
  /** Rounded once, as {@code llvm.fma}. */
  FUSED,
  /** Rounded after the product and after the sum. */
  SEPARATE;

  public long apply(long a, long b, long c, FloatFormat format) {
    if (this == SEPARATE) {
      return FloatOp.FADD.apply(FloatOp.FMUL.apply(a, b, format), c, format);
    }
    return fused(a, b, c, format);
  }

  public WideInt apply(WideInt a, WideInt b, WideInt c, FloatFormat format) {
    return this == FUSED
        ? SoftFloat.fusedMultiplyAdd(a, b, c, format)
        : SoftFloat.add(SoftFloat.multiply(a, b, format), c, format);
  }

  // Without hardware support, Math.fma runs on BigDecimal, which must stay out of compiled code.
  @TruffleBoundary(allowInlining = true)
  private static long fused(long a, long b, long c, FloatFormat format) {
    if (format == FloatFormat.DOUBLE) {
      return format.fromDouble(
          Math.fma(format.toDouble(a), format.toDouble(b), format.toDouble(c)));
    }
    if (format == FloatFormat.FLOAT) {
      return FloatFormat.floatBits(
          Math.fma(FloatFormat.floatOf(a), FloatFormat.floatOf(b), FloatFormat.floatOf(c)));
    }
    return FUSED.apply(format.widen(a), format.widen(b), format.widen(c), format).low();
  }
}
