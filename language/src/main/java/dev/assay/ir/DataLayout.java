package dev.assay.ir;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The sizes and alignments that a {@code target datalayout} string gives to types. Thread-safe.
 *
 * <p>Sizes and alignments are in bytes unless the name says bits. The size of a scalable type is
 * its size at a {@code vscale} of 1. Sizes wrap at 2<sup>64</sup>, as LLVM's do.
 */
public final class DataLayout {
  private final LayoutSpecification specification;
  private final String text;
  private final Map<StructType, StructLayout> structs = new ConcurrentHashMap<>();

  private final boolean implied;

  private DataLayout(String text, boolean implied) {
    this.implied = implied;
    this.text = text;
    this.specification = new LayoutSpecification(text);
  }

  /**
   * Reads a layout string. The empty string gives LLVM's defaults.
   *
   * @throws IllegalArgumentException with a message for the user, if the string is malformed
   */
  public static DataLayout parse(String text) {
    return new DataLayout(text, false);
  }

  /** The layout of a module that names a target but states no layout. */
  public static DataLayout impliedBy(String triple) {
    return new DataLayout(ImpliedLayouts.of(triple), true);
  }

  /** Whether this comes from a triple, and so is not written in the module. */
  public boolean isImplied() {
    return implied;
  }

  public static long alignUp(long offset, long alignment) {
    return (offset + alignment - 1) & -alignment;
  }

  public boolean isBigEndian() {
    return specification.bigEndian;
  }

  public int pointerBits(int addressSpace) {
    return specification.pointer(addressSpace).bits();
  }

  /** The width in which address arithmetic is done. */
  public int indexBits(int addressSpace) {
    return specification.pointer(addressSpace).indexBits();
  }

  /** The integer type of offsets from a pointer, or from each lane of a vector of pointers. */
  public IntType indexType(Type pointer) {
    return new IntType(indexBits(((PointerType) pointer.scalar()).addressSpace()));
  }

  /** The integer type as wide as a pointer, or as each lane of a vector of pointers. */
  public IntType intPointerType(Type pointer) {
    return new IntType(pointerBits(((PointerType) pointer.scalar()).addressSpace()));
  }

  public boolean isNonIntegral(int addressSpace) {
    return specification.nonIntegral.contains(addressSpace);
  }

  public int allocaAddressSpace() {
    return specification.allocaSpace;
  }

  public int programAddressSpace() {
    return specification.programSpace;
  }

  public int globalsAddressSpace() {
    return specification.globalsSpace;
  }

  /** The bits that hold the value: 1 for {@code i1}, 80 for {@code x86_fp80}. */
  public long sizeInBits(Type type) {
    return switch (type) {
      case IntType integer -> integer.bits();
      case FloatType floating -> floating.bits();
      case PointerType pointer -> pointerBits(pointer.addressSpace());
      case VectorType vector -> vector.length() * sizeInBits(vector.element());
      case ArrayType _, StructType _ -> 8 * storeSize(type);
      case TargetType target -> sizeInBits(target.layoutType());
      case SpecialType special when special == SpecialType.X86_AMX -> 8192;
      case SpecialType _, FunctionType _ -> throw unsized(type);
    };
  }

  /** The bytes that a store may overwrite. */
  public long storeSize(Type type) {
    if (type instanceof ArrayType array) {
      return array.length() * allocSize(array.element());
    }
    return type instanceof StructType struct ? layoutOf(struct).size() : (sizeInBits(type) + 7) / 8;
  }

  /** The distance between neighbours in an array: C's {@code sizeof}. */
  public long allocSize(Type type) {
    return type instanceof ArrayType
        ? storeSize(type)
        : alignUp(storeSize(type), abiAlignment(type));
  }

  public long abiAlignment(Type type) {
    return alignment(type, false);
  }

  public long preferredAlignment(Type type) {
    return alignment(type, true);
  }

  public StructLayout layoutOf(StructType struct) {
    // Not computeIfAbsent: laying out a struct lays out those inside it.
    StructLayout layout = structs.get(struct);
    if (layout == null) {
      layout = new StructLayout(struct, this);
      structs.put(struct, layout);
    }
    return layout;
  }

  /** The offset of a field of a struct, or of an element of an array. */
  public long elementOffset(Type aggregate, long index) {
    return aggregate instanceof StructType struct
        ? layoutOf(struct).offset((int) index)
        : index * allocSize(aggregate.elementType(index));
  }

  private long alignment(Type type, boolean preferred) {
    return switch (type) {
      case IntType integer -> specification.integer(integer.bits()).get(preferred);
      case PointerType pointer ->
          specification.pointer(pointer.addressSpace()).alignment().get(preferred);
      case FloatType _ -> listedOrNatural(specification.floats, type, preferred);
      case VectorType _ -> listedOrNatural(specification.vectors, type, preferred);
      case ArrayType array -> alignment(array.element(), preferred);
      case StructType struct ->
          struct.isPacked() && !preferred
              ? 1
              : Math.max(specification.aggregate.get(preferred), layoutOf(struct).alignment());
      case TargetType target -> alignment(target.layoutType(), preferred);
      case SpecialType special when special == SpecialType.X86_AMX -> 64;
      case SpecialType _, FunctionType _ -> throw unsized(type);
    };
  }

  private long listedOrNatural(
      Map<Long, LayoutSpecification.Alignment> listed, Type type, boolean preferred) {
    LayoutSpecification.Alignment alignment = listed.get(sizeInBits(type));
    return alignment != null
        ? alignment.get(preferred)
        : Long.highestOneBit(2 * storeSize(type) - 1);
  }

  private static IllegalArgumentException unsized(Type type) {
    return new IllegalArgumentException(type + " has no size");
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof DataLayout that && text.equals(that.text);
  }

  @Override
  public int hashCode() {
    return text.hashCode();
  }

  /** The string that this layout was read from. */
  @Override
  public String toString() {
    return text;
  }
}
