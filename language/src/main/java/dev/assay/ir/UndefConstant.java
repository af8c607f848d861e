package dev.assay.ir;

import org.jspecify.annotations.Nullable;

/** {@code undef}, of any type. */
public record UndefConstant(Type type) implements Constant {
  @Override
  public @Nullable Constant element(long index) {
    return type.elementCount() == 0 ? null : new UndefConstant(type.elementType(index));
  }

  @Override
  public Constant splatValue() {
    return new UndefConstant(type.scalar());
  }

  @Override
  public String toString() {
    return IrWriter.typed(this);
  }
}
