package dev.assay.ir;

import org.jspecify.annotations.Nullable;

/** {@code iN}. */
public record IntType(int bits) implements Type {
  /** The widest integer that LLVM allows. */
  public static final int MAX_BITS = 1 << 23;

  public IntType {
    if (bits < 1 || bits > MAX_BITS) {
      throw new IllegalArgumentException("no integer type has " + bits + " bits");
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof IntType that && bits == that.bits;
  }

  @Override
  public int hashCode() {
    return bits;
  }

  @Override
  public String toString() {
    return "i" + bits;
  }
}
