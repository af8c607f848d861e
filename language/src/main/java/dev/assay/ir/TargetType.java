package dev.assay.ir;

import java.util.List;

/** A target extension type: {@code target("spirv.Image", float, 1)}. */
public record TargetType(String name, List<Type> types, List<Integer> integers) implements Type {
  public TargetType {
    types = List.copyOf(types);
    integers = List.copyOf(integers);
  }

  /** The type whose size and alignment this one has in memory; void if it cannot be there. */
  public Type layoutType() {
    if (name.equals("aarch64.svcount")) {
      return new VectorType(I1, 16, true);
    }
    if (name.equals("riscv.vector.tuple") && types.size() == 1 && integers.size() == 1) {
      return new VectorType(I8, Math.max(8, types.getFirst().lanes()) * integers.getFirst(), true);
    }
    if (name.equals("amdgcn.named.barrier")) {
      return new VectorType(I32, 4);
    }
    return name.startsWith("spirv.") || name.startsWith("dx.") ? PTR : VOID;
  }

  @Override
  public String toString() {
    return TypeSpelling.of(this);
  }
}
