package dev.assay.ir;

/** {@code extractelement}. */
public final class ExtractElement extends Instruction {
  public ExtractElement(Value vector, Value index) {
    super(Opcode.EXTRACTELEMENT, vector.type().scalar(), vector, index);
  }

  public Value vector() {
    return operand(0);
  }

  public Value index() {
    return operand(1);
  }

  @Override
  Instruction withOperands(Value[] values) {
    return new ExtractElement(values[0], values[1]);
  }
}
