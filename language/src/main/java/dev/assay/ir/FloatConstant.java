package dev.assay.ir;

import dev.assay.arith.FloatFormat;
import dev.assay.arith.WideInt;
import org.jspecify.annotations.Nullable;

/** A scalar floating-point number, held and compared as its bits. */
public record FloatConstant(FloatType type, WideInt bits) implements Constant {
  public FloatConstant {
    if (bits.width() != type.bits()) {
      throw new IllegalArgumentException("a value of " + bits.width() + " bits is not a " + type);
    }
  }

  public FloatFormat format() {
    return type.format();
  }

  /** The nearest double. */
  public double toDouble() {
    return format().toDouble(bits);
  }

  @Override
  public boolean isZero() {
    return bits.isZero();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof FloatConstant that && type.equals(that.type) && bits.equals(that.bits);
  }

  @Override
  public int hashCode() {
    return ~bits.hashCode();
  }

  @Override
  public String toString() {
    return IrWriter.typed(this);
  }
}
