package dev.assay.ir;

import java.util.ArrayList;
import java.util.List;

/**
 * The questions that every {@link Type} answers. They are declared apart from its constants because
 * default methods there would make class initialisation circular.
 */
public sealed interface TypeQueries permits Type {
  /** The lane type of a vector; any other type is its own scalar. */
  default Type scalar() {
    return this instanceof VectorType vector ? vector.element() : (Type) this;
  }

  /** This type with {@code scalar} in each lane: just {@code scalar} unless this is a vector. */
  default Type withScalar(Type scalar) {
    return this instanceof VectorType vector
        ? new VectorType(scalar, vector.length(), vector.scalable())
        : scalar;
  }

  /** The lanes of a vector (the minimum, if scalable), or 1. */
  default int lanes() {
    return this instanceof VectorType vector ? vector.length() : 1;
  }

  default boolean isVoid() {
    return this == SpecialType.VOID;
  }

  default boolean isIntOrIntVector() {
    return scalar() instanceof IntType;
  }

  default boolean isFloatOrFloatVector() {
    return scalar() instanceof FloatType;
  }

  default boolean isPointerOrPointerVector() {
    return scalar() instanceof PointerType;
  }

  /** Whether this is a struct or an array. */
  default boolean isAggregate() {
    return this instanceof StructType || this instanceof ArrayType;
  }

  /** Whether values of this type can be in memory. */
  default boolean isSized() {
    return switch (this) {
      case IntType _, FloatType _, PointerType _, VectorType _ -> true;
      case ArrayType array -> array.element().isSized();
      case StructType struct -> struct.hasSizedBody();
      case TargetType target -> target.layoutType().isSized();
      case SpecialType special -> special == SpecialType.X86_AMX;
      case FunctionType _ -> false;
    };
  }

  /** Whether the size is a multiple of {@code vscale}. */
  default boolean isScalable() {
    return switch (this) {
      case VectorType vector -> vector.scalable();
      case ArrayType array -> array.element().isScalable();
      case StructType struct -> struct.hasScalableField();
      case TargetType target -> target.layoutType().isScalable();
      case IntType _, FloatType _, PointerType _, SpecialType _, FunctionType _ -> false;
    };
  }

  /** The number of fields, elements or lanes; 0 for a type that has none. */
  default long elementCount() {
    return switch (this) {
      case VectorType vector -> vector.length();
      case ArrayType array -> array.length();
      case StructType struct -> struct.fields().size();
      case IntType _, FloatType _, PointerType _, SpecialType _, FunctionType _, TargetType _ -> 0;
    };
  }

  /** The type of a field, element or lane. */
  default Type elementType(long index) {
    return switch (this) {
      case VectorType vector -> vector.element();
      case ArrayType array -> array.element();
      case StructType struct -> struct.fields().get((int) index);
      case IntType _, FloatType _, PointerType _, SpecialType _, FunctionType _, TargetType _ ->
          throw new IllegalArgumentException(this + " has no elements");
    };
  }

  /** The types that this one is directly made of. */
  default List<Type> containedTypes() {
    return switch (this) {
      case VectorType vector -> List.of(vector.element());
      case ArrayType array -> List.of(array.element());
      case StructType struct -> struct.fields();
      case TargetType target -> target.types();
      case FunctionType function -> {
        List<Type> parts = new ArrayList<>(function.parameters());
        parts.addFirst(function.result());
        yield parts;
      }
      case IntType _, FloatType _, PointerType _, SpecialType _ -> List.of();
    };
  }
}
