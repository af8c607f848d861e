package dev.assay.ir;

import java.nio.charset.StandardCharsets;

/**
 * An array of {@code i8} numbers, not all zero: {@code c"text\00"}. Each char of the string is one
 * byte.
 */
public record BytesConstant(ArrayType type, String content) implements Constant {
  /** A fresh array of the bytes. */
  public byte[] bytes() {
    return content.getBytes(StandardCharsets.ISO_8859_1);
  }

  @Override
  public Constant element(long index) {
    return Constants.integer(Type.I8, content.charAt((int) index));
  }

  @Override
  public String toString() {
    return IrWriter.typed(this);
  }
}
