package dev.assay.ir;

import org.jspecify.annotations.Nullable;

/** {@code ptr}. The old typed spellings, such as {@code i8*}, are read as this too. */
public record PointerType(int addressSpace) implements Type {
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof PointerType that && addressSpace == that.addressSpace;
  }

  @Override
  public int hashCode() {
    return 0x5000 + addressSpace;
  }

  @Override
  public String toString() {
    return addressSpace == 0 ? "ptr" : "ptr addrspace(" + addressSpace + ")";
  }
}
