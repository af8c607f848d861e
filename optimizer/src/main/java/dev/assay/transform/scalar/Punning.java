package dev.assay.transform.scalar;

import dev.assay.analysis.simplify.ConstantFolder;
import dev.assay.analysis.simplify.Simplifier;
import dev.assay.arith.CastOp;
import dev.assay.arith.Flags;
import dev.assay.arith.IntOp;
import dev.assay.arith.WideInt;
import dev.assay.ir.Builder;
import dev.assay.ir.Constant;
import dev.assay.ir.Constants;
import dev.assay.ir.DataLayout;
import dev.assay.ir.IntType;
import dev.assay.ir.ShuffleVector;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import dev.assay.ir.VectorType;
import java.util.stream.IntStream;

/** Builds the value that some bytes of another value would be if they went through memory. */
final class Punning {
  private final Builder builder;
  private final DataLayout layout;

  Punning(Builder builder) {
    this.builder = builder;
    this.layout = builder.layout();
  }

  /** The same bytes as another type of the same size. */
  Value convert(Value value, Type type) {
    if (value.type().equals(type)) {
      return value;
    }
    if (value.type().isPointerOrPointerVector() && type.isPointerOrPointerVector()) {
      return cast(CastOp.BITCAST, value, type);
    }
    if (value.type().isPointerOrPointerVector()) {
      return convert(
          cast(
              CastOp.PTRTOINT, value, value.type().withScalar(layout.intPointerType(value.type()))),
          type);
    }
    if (type.isPointerOrPointerVector()) {
      return cast(
          CastOp.INTTOPTR, convert(value, type.withScalar(layout.intPointerType(type))), type);
    }
    return cast(CastOp.BITCAST, value, type);
  }

  /** The {@code size} bytes at an offset: whole lanes of a vector, or else as an integer. */
  Value extract(Value whole, long offset, long size) {
    long wholeSize = layout.storeSize(whole.type());
    if (size == wholeSize) {
      return whole;
    }
    if (whole.type() instanceof VectorType vector) {
      long lane = layout.storeSize(vector.element());
      int first = (int) (offset / lane);
      return size == lane
          ? builder.extractElement(whole, first)
          : builder.shuffle(whole, IntStream.range(first, first + (int) (size / lane)).toArray());
    }
    Value bits = convert(whole, integer(wholeSize));
    return cast(
        CastOp.TRUNC, binary(IntOp.LSHR, bits, shift(bits.type(), offset, size)), integer(size));
  }

  /** A vector with the lanes at an offset replaced. */
  Value insertLanes(Value whole, Value part, long offset) {
    VectorType vector = (VectorType) whole.type();
    long lane = layout.storeSize(vector.element());
    int first = (int) (offset / lane);
    int count = (int) (layout.storeSize(part.type()) / lane);
    if (count == 1) {
      return builder.insertElement(whole, convert(part, vector.element()), first);
    }
    int[] widen =
        IntStream.range(0, vector.length())
            .map(i -> i < count ? i : ShuffleVector.POISON_LANE)
            .toArray();
    int[] blend =
        IntStream.range(0, vector.length())
            .map(i -> i >= first && i < first + count ? vector.length() + i - first : i)
            .toArray();
    return builder.shuffle(
        whole,
        builder.shuffle(convert(part, new VectorType(vector.element(), count)), widen),
        blend);
  }

  /** An integer with a part put at an offset, where it has only zeros so far. */
  Value merge(Value whole, Value part, long offset) {
    long size = layout.storeSize(part.type());
    Value widened = cast(CastOp.ZEXT, convert(part, integer(size)), whole.type());
    return binary(IntOp.OR, whole, binary(IntOp.SHL, widened, shift(whole.type(), offset, size)));
  }

  /** A value of a type with the same byte throughout. */
  Value repeat(Value fill, Type type) {
    long size = layout.storeSize(type);
    if (size == 1 || fill.equals(Constants.zero(Type.I8))) {
      return size == 1 ? convert(fill, type) : Constants.zero(type);
    }
    WideInt ones = WideInt.allOnes((int) (8 * size)).udiv(WideInt.of((int) (8 * size), 0xff));
    return convert(
        binary(IntOp.MUL, cast(CastOp.ZEXT, fill, integer(size)), Constants.integer(ones)), type);
  }

  static IntType integer(long bytes) {
    return new IntType((int) (8 * bytes));
  }

  private Constant shift(Type whole, long offset, long size) {
    return Constants.integer(
        whole, 8 * (layout.isBigEndian() ? layout.storeSize(whole) - offset - size : offset));
  }

  private Value binary(IntOp op, Value left, Value right) {
    Value simpler = Simplifier.binary(op, left, right, Flags.NONE);
    return simpler != null ? simpler : builder.binary(op, left, right);
  }

  private Value cast(CastOp op, Value value, Type type) {
    Value folded =
        value instanceof Constant constant
            ? ConstantFolder.cast(op, constant, type, Flags.NONE, layout)
            : null;
    return folded != null ? folded : builder.cast(op, value, type);
  }
}
