package dev.assay.ir;

import dev.assay.arith.WideInt;
import java.nio.charset.StandardCharsets;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Makes constants in their one canonical form, and looks inside them. */
public final class Constants {
  public static final IntConstant TRUE = integer(Type.I1, 1);
  public static final IntConstant FALSE = integer(Type.I1, 0);
  public static final NullConstant NULL = new NullConstant(Type.PTR);

  private Constants() {}

  public static IntConstant bool(boolean value) {
    return value ? TRUE : FALSE;
  }

  public static IntConstant i32(int value) {
    return integer(Type.I32, value);
  }

  public static IntConstant i64(long value) {
    return integer(Type.I64, value);
  }

  public static IntConstant integer(WideInt value) {
    return new IntConstant(new IntType(value.width()), value);
  }

  /** The value is truncated or sign-extended to the type. */
  public static IntConstant integer(IntType type, long value) {
    return new IntConstant(type, WideInt.of(type.bits(), value));
  }

  /** An integer, or a vector with that integer in each lane. */
  public static Constant integer(Type type, long value) {
    return splat(type, integer((IntType) type.scalar(), value));
  }

  /** An integer, or a vector with that integer in each lane. */
  public static Constant integer(Type type, WideInt value) {
    return splat(type, new IntConstant((IntType) type.scalar(), value));
  }

  public static Constant allOnes(Type type) {
    return integer(type, -1);
  }

  /** The nearest number of a floating-point type, or a vector with that in each lane. */
  public static Constant floating(Type type, double value) {
    FloatType scalar = (FloatType) type.scalar();
    return splat(type, new FloatConstant(scalar, scalar.format().wideFromDouble(value)));
  }

  public static Constant poison(Type type) {
    return new PoisonConstant(type);
  }

  public static Constant undef(Type type) {
    return new UndefConstant(type);
  }

  /** The value of any type whose bits are all zero. */
  public static Constant zero(Type type) {
    return switch (type) {
      case IntType integer -> integer(integer, 0);
      case FloatType floating -> new FloatConstant(floating, WideInt.zero(floating.bits()));
      case PointerType pointer -> new NullConstant(pointer);
      case VectorType _, ArrayType _, StructType _, TargetType _, SpecialType _, FunctionType _ ->
          new ZeroConstant(type);
    };
  }

  /** A vector with {@code value} in each lane, or {@code value} itself if the type is no vector. */
  public static Constant splat(Type type, Constant value) {
    if (!(type instanceof VectorType vector)) {
      return value;
    }
    Constant uniform = uniform(type, value);
    return uniform != null ? uniform : new SplatConstant(vector, value);
  }

  public static Constant vector(List<? extends Constant> lanes) {
    return aggregate(new VectorType(lanes.getFirst().type(), lanes.size()), lanes);
  }

  /** A struct, array or vector of the given elements. */
  public static Constant aggregate(Type type, List<? extends Constant> elements) {
    if (elements.isEmpty()) {
      return new ZeroConstant(type);
    }
    Constant first = elements.getFirst();
    boolean sameKind = true;
    boolean allZero = true;
    for (Constant element : elements) {
      sameKind &= element.getClass() == first.getClass();
      allZero &= element.isZero();
    }
    Constant uniform = allZero || (sameKind && !first.isZero()) ? uniform(type, first) : null;
    if (uniform != null) {
      return uniform;
    }
    if (sameKind
        && type instanceof VectorType vector
        && Collections.frequency(elements, first) == elements.size()) {
      return new SplatConstant(vector, first);
    }
    if (sameKind
        && first instanceof IntConstant
        && type instanceof ArrayType array
        && array.element().equals(Type.I8)) {
      byte[] bytes = new byte[elements.size()];
      for (int i = 0; i < bytes.length; i++) {
        bytes[i] = (byte) ((IntConstant) elements.get(i)).unsignedLong();
      }
      return bytes(bytes);
    }
    return new AggregateConstant(type, List.copyOf(elements));
  }

  /** An array of {@code i8}. */
  public static Constant bytes(byte[] bytes) {
    ArrayType type = new ArrayType(Type.I8, bytes.length);
    for (byte b : bytes) {
      if (b != 0) {
        return new BytesConstant(type, new String(bytes, StandardCharsets.ISO_8859_1));
      }
    }
    return new ZeroConstant(type);
  }

  /**
   * The number, if the value is an integer constant or a vector with one in all lanes; otherwise
   * null.
   */
  public static @Nullable WideInt intValue(Value value) {
    return value instanceof Constant constant
            && constant.splatValue() instanceof IntConstant integer
        ? integer.value()
        : null;
  }

  /** All fields, elements or lanes; null if the constant is a scalar, an expression or scalable. */
  public static @Nullable List<Constant> elements(Constant constant) {
    if (constant instanceof AggregateConstant aggregate) {
      return aggregate.elements();
    }
    Type type = constant.type();
    if (constant instanceof ConstantExpr
        || !(type.isAggregate() || type instanceof VectorType)
        || (type instanceof VectorType && type.isScalable())) {
      return null;
    }
    return new AbstractList<>() {
      @Override
      public Constant get(int index) {
        return Objects.requireNonNull(constant.element(Objects.checkIndex(index, size())));
      }

      @Override
      public int size() {
        return Math.toIntExact(type.elementCount());
      }
    };
  }

  /** Whether the constant, or any that it is built from, passes the test. */
  public static boolean contains(Constant constant, Predicate<Constant> test) {
    if (test.test(constant)) {
      return true;
    }
    for (Constant part : constant.parts()) {
      if (contains(part, test)) {
        return true;
      }
    }
    return false;
  }

  /** The constant with each global in it mapped. It is the same object if nothing changes. */
  public static Constant mapGlobals(
      Constant constant, java.util.function.Function<GlobalValue, Constant> mapping) {
    if (constant instanceof GlobalValue global) {
      return mapping.apply(global);
    }
    List<Constant> parts = constant.parts();
    List<Constant> mapped = null;
    for (int i = 0; i < parts.size(); i++) {
      Constant part = mapGlobals(parts.get(i), mapping);
      if (!part.equals(parts.get(i))) {
        mapped = mapped == null ? new ArrayList<>(parts) : mapped;
        mapped.set(i, part);
      }
    }
    return mapped == null ? constant : constant.withParts(mapped);
  }

  /**
   * The short form of a whole whose elements are all zero, all undef or all poison like {@code
   * element}.
   */
  private static @Nullable Constant uniform(Type type, Constant element) {
    if (element instanceof PoisonConstant) {
      return new PoisonConstant(type);
    }
    if (element instanceof UndefConstant) {
      return new UndefConstant(type);
    }
    return element.isZero() ? new ZeroConstant(type) : null;
  }
}
