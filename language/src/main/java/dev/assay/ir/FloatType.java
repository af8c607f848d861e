package dev.assay.ir;

import dev.assay.arith.FloatFormat;
import org.jspecify.annotations.Nullable;

/** {@code half}, {@code float}, {@code double} and the other floating-point types. */
public record FloatType(FloatFormat format) implements Type {
  public int bits() {
    return format.width();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof FloatType that && format == that.format;
  }

  @Override
  public int hashCode() {
    return -1 - format.name().hashCode();
  }

  @Override
  public String toString() {
    return format.keyword();
  }
}
