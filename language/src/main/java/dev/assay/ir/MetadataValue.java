package dev.assay.ir;

/**
 * Metadata passed to an intrinsic. A local passed as {@code metadata i32 %x} is not wrapped: it is
 * an ordinary operand in the place of a {@code metadata} parameter.
 */
public record MetadataValue(Metadata metadata) implements Value {
  @Override
  public Type type() {
    return SpecialType.METADATA;
  }

  @Override
  public String toString() {
    return IrWriter.typed(this);
  }
}
