package dev.assay.ir;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code i32 (ptr, ...)}. */
public record FunctionType(Type result, List<Type> parameters, boolean variadic) implements Type {
  public FunctionType {
    parameters = List.copyOf(parameters);
  }

  public static FunctionType of(Type result, Type... parameters) {
    return new FunctionType(result, List.of(parameters), false);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof FunctionType that
        && variadic == that.variadic
        && result.equals(that.result)
        && parameters.equals(that.parameters);
  }

  @Override
  public int hashCode() {
    return result.hashCode() * 31 + parameters.hashCode();
  }

  @Override
  public String toString() {
    return TypeSpelling.of(this);
  }
}
