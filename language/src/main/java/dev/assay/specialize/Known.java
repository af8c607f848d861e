package dev.assay.specialize;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A constant. Objects are compared by identity.
 *
 * @param stableDimensions to what depth the elements of an array are constants too
 */
public record Known(Class<?> type, @Nullable Object value, int stableDimensions) implements Term {
  public static final Known NULL = new Known(Object.class, null, 0);

  public static Known ofInt(int value) {
    return new Known(int.class, value, 0);
  }

  public static Known ofLong(long value) {
    return new Known(long.class, value, 0);
  }

  static Known ofBoolean(boolean value) {
    return ofInt(value ? 1 : 0);
  }

  public static Known ofObject(@Nullable Object value) {
    return of(Object.class, value, 0);
  }

  /** What reflection gave for a field, element or result of the declared type. */
  public static Known of(Class<?> declared, @Nullable Object value, int stableDimensions) {
    if (value == null) {
      return NULL;
    }
    if (!declared.isPrimitive()) {
      return new Known(value.getClass(), value, stableDimensions);
    }
    if (value instanceof Boolean truth) {
      return ofBoolean(truth);
    }
    if (value instanceof Character character) {
      return ofInt(character);
    }
    return Term.computed(declared) == int.class
        ? ofInt(((Number) value).intValue())
        : new Known(declared, value, 0);
  }

  /** The value of an int or a long. */
  public long number() {
    return ((Number) Objects.requireNonNull(value)).longValue();
  }

  boolean isInteger() {
    return type == int.class || type == long.class;
  }

  Known element(int index) {
    return of(
        type.getComponentType(), java.lang.reflect.Array.get(value, index), stableDimensions - 1);
  }

  int length() {
    return java.lang.reflect.Array.getLength(value);
  }

  @Override
  public Term opened() {
    List<Term> parts = new ArrayList<>();
    if (type == Long.class) {
      parts.add(ofLong(number()));
    } else if (type == long[].class && stableDimensions > 0) {
      for (int i = 0; i < length(); i++) {
        parts.add(element(i));
      }
    } else if (value != null && type.isRecord() && ClassCode.of(type).isValueType()) {
      ClassCode.of(type).components().forEach(field -> parts.add(field.read(value)));
    } else {
      return this;
    }
    return new Virtual(type, parts);
  }

  @Override
  @SuppressWarnings("ReferenceEquality")
  public boolean equals(@Nullable Object other) {
    return other instanceof Known known
        && type == known.type
        && (type.isPrimitive() ? Objects.equals(value, known.value) : value == known.value);
  }

  @Override
  public int hashCode() {
    return type.isPrimitive() ? Objects.hashCode(value) : System.identityHashCode(value);
  }
}
