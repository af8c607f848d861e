package dev.assay.ir;

import org.jspecify.annotations.Nullable;

/** {@code <4 x i32>}, or {@code <vscale x 4 x i32>} when scalable. */
public record VectorType(Type element, int length, boolean scalable) implements Type {
  public VectorType(Type element, int length) {
    this(element, length, false);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof VectorType that
        && length == that.length
        && scalable == that.scalable
        && element.equals(that.element);
  }

  @Override
  public int hashCode() {
    return element.hashCode() * 37 + length;
  }

  @Override
  public String toString() {
    return TypeSpelling.of(this);
  }
}
