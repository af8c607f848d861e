package dev.assay.ir;

import java.util.Arrays;
import java.util.List;

/** The {@code getelementptr} instruction. Operand 0 is the base, and the indices follow. */
public final class GetElementPtr extends Instruction implements Gep {
  private final Type sourceType;

  public GetElementPtr(Type sourceType, Value base, List<? extends Value> indices) {
    super(Opcode.GETELEMENTPTR, Gep.resultType(base, indices), operandsOf(base, indices));
    this.sourceType = sourceType;
  }

  private static Value[] operandsOf(Value base, List<? extends Value> indices) {
    Value[] values = new Value[1 + indices.size()];
    values[0] = base;
    for (int i = 1; i < values.length; i++) {
      values[i] = indices.get(i - 1);
    }
    return values;
  }

  @Override
  public Type sourceType() {
    return sourceType;
  }

  @Override
  public Value base() {
    return operand(0);
  }

  @Override
  public List<Value> indices() {
    return operands(1, operandCount());
  }

  @Override
  public Object details() {
    return sourceType;
  }

  @Override
  Instruction withOperands(Value[] values) {
    return new GetElementPtr(
        sourceType, values[0], Arrays.asList(values).subList(1, values.length));
  }
}
