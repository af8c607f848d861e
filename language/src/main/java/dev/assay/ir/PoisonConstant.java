package dev.assay.ir;

import org.jspecify.annotations.Nullable;

/** {@code poison}, of any type. */
public record PoisonConstant(Type type) implements Constant {
  @Override
  public @Nullable Constant element(long index) {
    return type.elementCount() == 0 ? null : new PoisonConstant(type.elementType(index));
  }

  @Override
  public Constant splatValue() {
    return new PoisonConstant(type.scalar());
  }

  @Override
  public String toString() {
    return IrWriter.typed(this);
  }
}
