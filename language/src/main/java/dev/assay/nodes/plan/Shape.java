package dev.assay.nodes.plan;

import dev.assay.ir.FloatType;
import dev.assay.ir.IntType;
import dev.assay.ir.PointerType;
import dev.assay.ir.Type;
import dev.assay.ir.VectorType;
import dev.assay.runtime.Geometry;
import dev.assay.runtime.Values;

/** How a plain value of some type is held in a frame slot. Any other value is held boxed. */
public enum Shape {
  /** A {@code long}: an integer or float of up to 64 bits. */
  NARROW,
  POINTER,
  /** A {@code long[]}: a vector of up to 64 narrow lanes. */
  LANES,
  /** A {@code WideInt}: an integer of 65 to 128 bits. */
  WIDE,
  /** Boxed even when plain. */
  OTHER;

  public static Shape of(Type type, Geometry geometry) {
    return switch (type) {
      case IntType integer -> integer.bits() <= 64 ? NARROW : integer.bits() <= 128 ? WIDE : OTHER;
      case FloatType real -> real.bits() <= 64 ? NARROW : OTHER;
      case PointerType _ -> geometry.bits(type) <= 64 ? POINTER : OTHER;
      case VectorType vector ->
          Values.isNarrow(vector.element()) && vector.length() <= 64 && geometry.count(vector) <= 64
              ? LANES
              : OTHER;
      default -> OTHER;
    };
  }
}
