package dev.assay.ir;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A literal struct, {@code { i32, ptr }}, or a named one, {@code %pair}. Two are equal when name
 * and body are, so the same declaration in two modules gives equal types.
 */
public final class StructType implements Type {
  private final @Nullable String name;
  private final boolean numbered;
  private List<Type> fields = List.of();
  private boolean packed;
  private boolean opaque = true;

  // Answers are kept because nested structs share their fields, which makes a walk exponential.
  private volatile @Nullable Boolean sized;
  private volatile @Nullable Boolean scalable;
  private volatile @Nullable StructType knownEqual;

  private StructType(@Nullable String name, boolean numbered) {
    this.name = name;
    this.numbered = numbered;
  }

  public static StructType of(Type... fields) {
    return literal(List.of(fields), false);
  }

  public static StructType literal(List<Type> fields, boolean packed) {
    StructType struct = new StructType(null, false);
    struct.define(fields, packed);
    return struct;
  }

  /** A named struct, opaque until {@link #define} gives it a body. */
  public static StructType named(String name) {
    return new StructType(name, false);
  }

  /** As {@link #named}, for the kind written {@code %0}. */
  public static StructType numbered(int number) {
    return new StructType(Integer.toString(number), true);
  }

  /** Gives an opaque struct its body, once, before anything asks for its size. */
  public void define(List<Type> fields, boolean packed) {
    if (!opaque) {
      throw new IllegalStateException(this + " already has a body");
    }
    this.fields = List.copyOf(fields);
    this.packed = packed;
    this.opaque = false;
  }

  /** Null for a literal struct. */
  public @Nullable String name() {
    return name;
  }

  public boolean isNumbered() {
    return numbered;
  }

  public List<Type> fields() {
    return fields;
  }

  public boolean isPacked() {
    return packed;
  }

  public boolean isOpaque() {
    return opaque;
  }

  boolean hasSizedBody() {
    Boolean known = sized;
    if (known == null) {
      known = !opaque;
      for (Type field : fields) {
        known &= field.isSized();
      }
      sized = known;
    }
    return known;
  }

  boolean hasScalableField() {
    Boolean known = scalable;
    if (known == null) {
      known = false;
      for (Type field : fields) {
        known |= field.isScalable();
      }
      scalable = known;
    }
    return known;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof StructType that)) {
      return false;
    }
    if (this == that || knownEqual == that) {
      return true;
    }
    boolean equal =
        Objects.equals(name, that.name)
            && numbered == that.numbered
            && packed == that.packed
            && opaque == that.opaque
            && fields.equals(that.fields);
    if (equal && name != null) {
      knownEqual = that;
    }
    return equal;
  }

  @Override
  public int hashCode() {
    return name != null ? name.hashCode() : fields.hashCode();
  }

  @Override
  public String toString() {
    return name == null ? TypeSpelling.of(this) : "%" + (numbered ? name : Names.identifier(name));
  }
}
