package dev.assay.ir;

import java.util.List;
import java.util.OptionalLong;

/** {@code alloca}. */
public final class Alloca extends Instruction {
  private final Type allocatedType;
  private final boolean inAlloca;
  private final boolean swiftError;
  private final long alignment;

  public Alloca(Type allocatedType, Value count, long alignment, int addressSpace) {
    this(allocatedType, count, alignment, addressSpace, false, false);
  }

  public Alloca(
      Type allocatedType,
      Value count,
      long alignment,
      int addressSpace,
      boolean inAlloca,
      boolean swiftError) {
    super(Opcode.ALLOCA, addressSpace == 0 ? Type.PTR : new PointerType(addressSpace), count);
    this.allocatedType = allocatedType;
    this.alignment = alignment;
    this.inAlloca = inAlloca;
    this.swiftError = swiftError;
  }

  public Type allocatedType() {
    return allocatedType;
  }

  /** The number of elements: {@code i32 1} unless the text says otherwise. */
  public Value count() {
    return operand(0);
  }

  public long alignment() {
    return alignment;
  }

  public int addressSpace() {
    return ((PointerType) type()).addressSpace();
  }

  public boolean isInAlloca() {
    return inAlloca;
  }

  public boolean isSwiftError() {
    return swiftError;
  }

  /** Whether this runs once for each call, with a constant count. */
  public boolean isStatic() {
    return count() instanceof IntConstant && block().isEntry() && !inAlloca;
  }

  /** The size in bytes, if it is a constant below 2<sup>63</sup>. */
  public OptionalLong size(DataLayout layout) {
    if (!(count() instanceof IntConstant count)
        || !count.value().fitsUnsigned(63)
        || allocatedType.isScalable()) {
      return OptionalLong.empty();
    }
    long each = layout.allocSize(allocatedType);
    long size = each * count.unsignedLong();
    return size >= 0 && Math.multiplyHigh(each, count.unsignedLong()) == 0
        ? OptionalLong.of(size)
        : OptionalLong.empty();
  }

  @Override
  public Object details() {
    return List.of(allocatedType, alignment, inAlloca, swiftError);
  }

  @Override
  Instruction withOperands(Value[] values) {
    return new Alloca(allocatedType, values[0], alignment, addressSpace(), inAlloca, swiftError);
  }
}
