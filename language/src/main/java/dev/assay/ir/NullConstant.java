package dev.assay.ir;

/** The {@code null} pointer. */
public record NullConstant(PointerType type) implements Constant {
  @Override
  public boolean isZero() {
    return true;
  }

  @Override
  public String toString() {
    return IrWriter.typed(this);
  }
}
