package dev.assay.ir;

import dev.assay.arith.WideInt;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A {@code getelementptr}, whether instruction or constant expression. */
public sealed interface Gep permits GetElementPtr, GepExpr {
  /** What one index adds to the address. */
  sealed interface Step {}

  /** Selects a field of a struct, at a constant offset in bytes. */
  record Field(StructType struct, int index, long offset) implements Step {}

  /**
   * Adds {@code index}, sign-extended or truncated to the index width, times {@code stride} bytes,
   * and times {@code vscale} too if {@code element} is scalable. The index may be a vector.
   */
  record Scaled(Value index, long stride, Type element) implements Step {}

  /** The type that the first index steps over. */
  Type sourceType();

  Value base();

  List<? extends Value> indices();

  /** {@link Flags#INBOUNDS}, {@link Flags#NUSW} and {@link Flags#NUW}. */
  int flags();

  Type type();

  /** One step for each index, in order. */
  default List<Step> steps(DataLayout layout) {
    List<Step> steps = new ArrayList<>(indices().size());
    Type outer = null;
    for (Value index : indices()) {
      if (outer instanceof StructType struct) {
        int field = fieldIndex(struct, index);
        steps.add(new Field(struct, field, layout.layoutOf(struct).offset(field)));
        outer = struct.fields().get(field);
      } else {
        Type element = outer == null ? sourceType() : outer.elementType(0);
        steps.add(
            new Scaled(
                index,
                outer instanceof VectorType ? layout.storeSize(element) : layout.allocSize(element),
                element));
        outer = element;
      }
    }
    return steps;
  }

  /**
   * The signed offset in bytes, wrapped to the index width, if it is the same constant in all
   * lanes.
   */
  default OptionalLong constantOffset(DataLayout layout) {
    long offset = 0;
    for (Step step : steps(layout)) {
      switch (step) {
        case Field field -> offset += field.offset();
        case Scaled scaled -> {
          WideInt index = Constants.intValue(scaled.index());
          if (index == null || (scaled.element().isScalable() && !index.isZero())) {
            return OptionalLong.empty();
          }
          offset += index.extend(64, true).low() * scaled.stride();
        }
      }
    }
    int unused = Math.max(0, 64 - layout.indexType(type()).bits());
    return OptionalLong.of(offset << unused >> unused);
  }

  /** The type that the indices lead to from {@code sourceType}, or null if they lead nowhere. */
  static @Nullable Type indexedType(Type sourceType, List<? extends Value> indices) {
    Type type = sourceType;
    for (int i = 1; i < indices.size(); i++) {
      int field = type instanceof StructType struct ? fieldIndex(struct, indices.get(i)) : 0;
      if (field < 0 || !(type.isAggregate() || type instanceof VectorType)) {
        return null;
      }
      type = type.elementType(field);
    }
    return type;
  }

  /** The type of the base, made a vector if an index is one. */
  static Type resultType(Value base, List<? extends Value> indices) {
    for (Value index : indices) {
      if (index.type() instanceof VectorType vector && !(base.type() instanceof VectorType)) {
        return vector.withScalar(base.type());
      }
    }
    return base.type();
  }

  /** What is wrong with the types of the operands, or null. */
  static @Nullable String problem(Gep gep) {
    if (!gep.base().type().isPointerOrPointerVector()) {
      return "the base of getelementptr must be a pointer, not " + gep.base().type();
    }
    List<? extends Value> indices = gep.indices();
    for (Value index : indices) {
      Type type = index.type();
      if (!type.isIntOrIntVector()) {
        return "an index must be an integer, not " + type;
      }
      if (type instanceof VectorType && !type.equals(gep.type().withScalar(type.scalar()))) {
        return "the vectors in a getelementptr must have the same length";
      }
    }
    if (!indices.isEmpty() && !gep.sourceType().isSized()) {
      return "getelementptr cannot step over " + gep.sourceType() + ", which has no size";
    }
    return indexedType(gep.sourceType(), indices) == null
        ? "these indices do not select an element of " + gep.sourceType()
        : null;
  }

  private static int fieldIndex(StructType struct, Value index) {
    WideInt field = Constants.intValue(index);
    return field != null && field.width() == 32 && field.low() < struct.fields().size()
        ? (int) field.low()
        : -1;
  }
}
