package dev.assay.runtime;

import dev.assay.arith.WideInt;
import dev.assay.ir.DataLayout;
import dev.assay.ir.FloatType;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntType;
import dev.assay.ir.PointerType;
import dev.assay.ir.SpecialType;
import dev.assay.ir.StructType;
import dev.assay.ir.Type;
import dev.assay.ir.VectorType;
import java.util.Arrays;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Sizes and shapes of types in one run: the data layout, with scalable types scaled. */
public record Geometry(DataLayout layout, int vscale) {
  /** The most elements that one vector or aggregate value may have. */
  private static final int MAX_ELEMENTS = 1 << 24;

  public long storeSize(Type type) {
    return type instanceof VectorType vector && vector.scalable()
        ? Math.ceilDiv((long) count(type) * bits(vector.element()), 8)
        : layout.storeSize(type) * scale(type);
  }

  public long allocSize(Type type) {
    return layout.allocSize(type) * scale(type);
  }

  /** The width of a scalar. */
  public int bits(Type scalar) {
    return switch (scalar) {
      case IntType integer -> integer.bits();
      case FloatType real -> real.bits();
      default -> (int) layout.sizeInBits(scalar);
    };
  }

  /** The number of elements of a vector, array or struct. */
  public int count(Type composite) {
    long count =
        composite.elementCount() * (composite instanceof VectorType ? scale(composite) : 1);
    if (count > MAX_ELEMENTS) {
      throw Fault.limit("a value of type " + composite + " has too many elements");
    }
    return (int) count;
  }

  /** Where an element starts. A vector's elements must be whole bytes. */
  public long offsetOf(Type composite, int index) {
    return composite instanceof VectorType vector
        ? (long) index * (bits(vector.element()) / 8)
        : layout.elementOffset(composite, index) * scale(composite);
  }

  public static boolean isComposite(Type type) {
    return type instanceof VectorType || type.isAggregate();
  }

  /** A value of the type with each scalar made from that scalar's type. */
  public Object build(Type type, java.util.function.Function<Type, Object> scalar) {
    if (!isComposite(type)) {
      return scalar.apply(type);
    }
    Object[] elements = new Object[count(type)];
    for (int i = 0; i < elements.length; i++) {
      elements[i] =
          i > 0 && !(type instanceof StructType) ? elements[0] : build(type.elementType(i), scalar);
    }
    return elements;
  }

  /** The value with each scalar replaced, given its type. */
  public static Object map(Type type, Object value, BiFunction<Type, Object, Object> scalar) {
    if (!(value instanceof Object[] elements)) {
      return scalar.apply(type, value);
    }
    Object[] result = new Object[elements.length];
    Arrays.setAll(result, i -> map(type.elementType(i), elements[i], scalar));
    return result;
  }

  public Object zero(Type type) {
    return build(
        type,
        scalar ->
            switch (scalar) {
              case PointerType _ -> Pointer.NULL;
              case IntType _, FloatType _ -> Values.of(WideInt.zero(bits(scalar)));
              case SpecialType _ -> Values.VOID;
              default -> throw Fault.unsupported("values of type " + scalar);
            });
  }

  public Object poison(Type type, Poison poison) {
    return build(type, _ -> poison);
  }

  public Object undef(Type type, @Nullable Instruction origin) {
    return build(
        type, scalar -> Uncertain.undef(zero(scalar), WideInt.allOnes(bits(scalar)), origin));
  }

  private int scale(Type type) {
    return vscale != 1 && type.isScalable() ? vscale : 1;
  }
}
