package dev.assay.ir;

import java.util.List;

/** {@code insertvalue}. */
public final class InsertValue extends Instruction {
  private final List<Integer> indices;

  public InsertValue(Value aggregate, Value element, List<Integer> indices) {
    super(Opcode.INSERTVALUE, aggregate.type(), aggregate, element);
    this.indices = List.copyOf(indices);
  }

  public Value aggregate() {
    return operand(0);
  }

  public Value element() {
    return operand(1);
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
    return new InsertValue(values[0], values[1], indices);
  }
}
