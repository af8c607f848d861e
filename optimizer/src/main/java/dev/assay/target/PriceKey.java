package dev.assay.target;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a price is for. With no type it covers each type that has no price of its own.
 *
 * @param result the destination of a cast, and otherwise null
 */
public record PriceKey(
    Operation operation, @Nullable MachineType type, @Nullable MachineType result) {
  public PriceKey(Operation operation, @Nullable MachineType type) {
    this(operation, type, null);
  }

  public PriceKey(Operation operation) {
    this(operation, null, null);
  }

  public Unit unit() {
    return operation.unit(type);
  }

  /** The types as a target file spells them: {@code i32}, {@code i8>i32}, {@code *} or nothing. */
  public String types() {
    if (type == null) {
      return operation.domain() == Operation.Domain.NONE ? "" : "*";
    }
    return result == null ? type.toString() : type + ">" + result;
  }

  // Written out because the generated ones cost tens of milliseconds to link at start-up.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof PriceKey that
        && operation == that.operation
        && Objects.equals(type, that.type)
        && Objects.equals(result, that.result);
  }

  @Override
  public int hashCode() {
    return (Objects.hashCode(type) * 8191 + Objects.hashCode(result)) * 127
        + operation.keyword().hashCode();
  }

  @Override
  public String toString() {
    return (operation.keyword() + " " + types()).strip();
  }
}
