package dev.assay.ir;

/** {@code insertelement}. */
public final class InsertElement extends Instruction {
  public InsertElement(Value vector, Value element, Value index) {
    super(Opcode.INSERTELEMENT, vector.type(), vector, element, index);
  }

  public Value vector() {
    return operand(0);
  }

  public Value element() {
    return operand(1);
  }

  public Value index() {
    return operand(2);
  }

  @Override
  Instruction withOperands(Value[] values) {
    return new InsertElement(values[0], values[1], values[2]);
  }
}
