package dev.assay.ir;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** {@code extractvalue}. */
public final class ExtractValue extends Instruction {
  private final List<Integer> indices;

  public ExtractValue(Value aggregate, List<Integer> indices) {
    super(
        Opcode.EXTRACTVALUE,
        Objects.requireNonNull(indexedType(aggregate.type(), indices), "bad indices"),
        aggregate);
    this.indices = List.copyOf(indices);
  }

  /** The type that the indices lead to, or null if they lead nowhere. */
  public static @Nullable Type indexedType(Type aggregate, List<Integer> indices) {
    Type type = aggregate;
    for (int index : indices) {
      if (!type.isAggregate()
          || index < 0
          || Long.compareUnsigned(index, type.elementCount()) >= 0) {
        return null;
      }
      type = type.elementType(index);
    }
    return type;
  }

  public Value aggregate() {
    return operand(0);
  }

  public List<Integer> indices() {
    return indices;
  }

  @Override
  public Object details() {
    return indices;
  }

  @Override
  Instruction withOperands(Value[] values) {
    return new ExtractValue(values[0], indices);
  }
}
