package dev.assay.analysis.simplify;

import static java.util.Objects.requireNonNull;

import dev.assay.analysis.Address;
import dev.assay.arith.WideInt;
import dev.assay.ir.Constant;
import dev.assay.ir.Constants;
import dev.assay.ir.DataLayout;
import dev.assay.ir.FloatConstant;
import dev.assay.ir.FloatType;
import dev.assay.ir.GlobalVariable;
import dev.assay.ir.IntConstant;
import dev.assay.ir.IntType;
import dev.assay.ir.NullConstant;
import dev.assay.ir.PointerType;
import dev.assay.ir.StructType;
import dev.assay.ir.TargetType;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import dev.assay.ir.VectorType;
import org.jspecify.annotations.Nullable;

/** Reads constants as the bytes that hold them. */
final class ConstantMemory {
  private static final int MAX_BITS = 2048;

  private ConstantMemory() {}

  /** What a load through a pointer into a {@code constant} global gives, or null. */
  static @Nullable Constant load(Value pointer, Type type, DataLayout layout) {
    Address address = Address.of(pointer, layout);
    if (address.base() instanceof GlobalVariable global
        && global.isConstant()
        && global.hasDefinitiveInitializer()
        && address.terms().isEmpty()) {
      return read(requireNonNull(global.initializer()), address.offset(), type, layout);
    }
    return null;
  }

  /** What a load of {@code type} gives {@code offset} bytes into a stored constant, or null. */
  static @Nullable Constant read(Constant stored, long offset, Type type, DataLayout layout) {
    if (type.isScalable()
        || stored.type().isScalable()
        || type instanceof TargetType
        || offset < 0
        || offset > layout.storeSize(stored.type()) - layout.storeSize(type)) {
      return null;
    }
    if (stored.type().equals(type)) {
      return stored;
    }
    if (stored.type().isAggregate() && layout.storeSize(type) > 0) {
      long index = indexAt(stored.type(), offset, layout);
      Constant element = stored.element(index);
      long inner = offset - layout.elementOffset(stored.type(), index);
      if (element != null && inner + layout.storeSize(type) <= layout.storeSize(element.type())) {
        return read(element, inner, type, layout);
      }
    }
    long size = layout.storeSize(type);
    if (size == 0 || size > MAX_BITS / 8 || layout.sizeInBits(type) != 8 * size) {
      return null;
    }
    WideInt bits = WideInt.zero((int) (8 * size));
    for (int i = 0; i < size; i++) {
      WideInt part = byteAt(stored, offset + i, layout);
      if (part == null) {
        return null;
      }
      bits = bits.insert((int) (8 * (layout.isBigEndian() ? size - 1 - i : i)), part);
    }
    return fromBits(bits, type, layout);
  }

  /** The result of a {@code bitcast}, or null. */
  static @Nullable Constant reinterpret(Constant value, Type type, DataLayout layout) {
    WideInt bits = bitsOf(value, layout);
    return bits == null ? null : fromBits(bits, type, layout);
  }

  /** The constant of a type, other than an aggregate, that has these bits; or null. */
  static @Nullable Constant fromBits(WideInt bits, Type type, DataLayout layout) {
    if (type instanceof VectorType vector) {
      int width = bits.width() / vector.length();
      return ConstantFolder.build(
          type,
          lane ->
              fromBits(
                  bits.extract(lanePosition(vector, lane, layout) * width, width),
                  vector.element(),
                  layout));
    }
    if (type instanceof FloatType number) {
      return number.format().isSupported() ? new FloatConstant(number, bits) : null;
    }
    return type instanceof IntType
        ? Constants.integer(bits)
        : type instanceof PointerType && bits.isZero() ? Constants.zero(type) : null;
  }

  private static long indexAt(Type aggregate, long offset, DataLayout layout) {
    return aggregate instanceof StructType struct
        ? layout.layoutOf(struct).fieldAt(offset)
        : offset / layout.allocSize(aggregate.elementType(0));
  }

  /** Null for padding, and for a byte of an address, of undef or of poison. */
  private static @Nullable WideInt byteAt(
      @Nullable Constant stored, long offset, DataLayout layout) {
    if (stored == null || offset >= layout.storeSize(stored.type())) {
      return null;
    }
    if (stored.type().isAggregate()) {
      long index = indexAt(stored.type(), offset, layout);
      return byteAt(
          stored.element(index), offset - layout.elementOffset(stored.type(), index), layout);
    }
    WideInt bits = bitsOf(stored, layout);
    if (bits == null || bits.width() % 8 != 0) {
      return null;
    }
    return bits.extract(
        (int) (layout.isBigEndian() ? bits.width() - 8 - 8 * offset : 8 * offset), 8);
  }

  private static @Nullable WideInt bitsOf(@Nullable Constant value, DataLayout layout) {
    if (value instanceof IntConstant integer) {
      return integer.value();
    }
    if (value instanceof FloatConstant number) {
      return number.format().isSupported() ? number.bits() : null;
    }
    if (value instanceof NullConstant pointer) {
      return WideInt.zero(layout.pointerBits(pointer.type().addressSpace()));
    }
    if (value == null
        || !(value.type() instanceof VectorType vector)
        || vector.scalable()
        || layout.sizeInBits(vector) > MAX_BITS) {
      return null;
    }
    WideInt bits = WideInt.zero((int) layout.sizeInBits(vector));
    for (int lane = 0; lane < vector.length(); lane++) {
      WideInt part = bitsOf(value.element(lane), layout);
      if (part == null) {
        return null;
      }
      bits = bits.insert(lanePosition(vector, lane, layout) * part.width(), part);
    }
    return bits;
  }

  private static int lanePosition(VectorType vector, int lane, DataLayout layout) {
    return layout.isBigEndian() ? vector.length() - 1 - lane : lane;
  }
}
