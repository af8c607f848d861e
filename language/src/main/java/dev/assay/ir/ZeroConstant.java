package dev.assay.ir;

import org.jspecify.annotations.Nullable;

/** The {@code zeroinitializer} of a vector, aggregate or target type, or the token {@code none}. */
public record ZeroConstant(Type type) implements Constant {
  @Override
  public boolean isZero() {
    return true;
  }

  @Override
  public @Nullable Constant element(long index) {
    return type.elementCount() == 0 ? null : Constants.zero(type.elementType(index));
  }

  @Override
  public Constant splatValue() {
    return Constants.zero(type.scalar());
  }

  @Override
  public String toString() {
    return IrWriter.typed(this);
  }
}
