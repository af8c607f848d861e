package dev.assay.ir;

/**
 * Anything that can be an operand. Blocks are not values: terminators name them as successors.
 *
 * <p>Compare values with {@code equals}: it is structural for constants and identity for the rest.
 */
public sealed interface Value permits Constant, LocalValue, InlineAsm, MetadataValue {
  Type type();

  /** How an instruction names this value, without the type: {@code %x}, {@code @f}, {@code 42}. */
  default String reference() {
    return IrWriter.reference(this);
  }
}
