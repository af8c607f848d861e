package dev.assay.ir;

import dev.assay.arith.WideInt;
import org.jspecify.annotations.Nullable;

/** A scalar integer. */
public record IntConstant(IntType type, WideInt value) implements Constant {
  public IntConstant {
    if (value.width() != type.bits()) {
      throw new IllegalArgumentException("a value of " + value.width() + " bits is not an " + type);
    }
  }

  /** The low 64 bits, zero-extended. */
  public long unsignedLong() {
    return value.low();
  }

  @Override
  public boolean isZero() {
    return value.isZero();
  }

  public boolean isOne() {
    return value.isOne();
  }

  public boolean isAllOnes() {
    return value.isAllOnes();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof IntConstant that && value.equals(that.value);
  }

  @Override
  public int hashCode() {
    return value.hashCode();
  }

  @Override
  public String toString() {
    return IrWriter.typed(this);
  }
}
