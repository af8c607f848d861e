package dev.assay.ir;

import org.jspecify.annotations.Nullable;

/** A parameter of a function, as a value inside it. */
public final class Argument extends LocalValue {
  private final @Nullable Function function;

  Argument(@Nullable Function function, int index, Type type) {
    super(type);
    this.function = function;
    this.id = index;
  }

  /** A stand-in for a value that is not made yet. Replace all its uses once the value is. */
  public static Argument placeholder(Type type) {
    return new Argument(null, -1, type);
  }

  public int index() {
    return id;
  }

  public AttributeSet attributes() {
    return function().attributes().parameter(id);
  }

  public boolean isPlaceholder() {
    return function == null;
  }

  @Override
  @Nullable Function functionOrNull() {
    return function;
  }

  @Override
  public String toString() {
    return IrWriter.typed(this);
  }
}
