package dev.assay.ir;

import org.jspecify.annotations.Nullable;

/** {@code [4 x i32]}. */
public record ArrayType(Type element, long length) implements Type {
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ArrayType that && length == that.length && element.equals(that.element);
  }

  @Override
  public int hashCode() {
    return element.hashCode() * 31 + Long.hashCode(length);
  }

  @Override
  public String toString() {
    return TypeSpelling.of(this);
  }
}
