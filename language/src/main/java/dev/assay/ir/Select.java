package dev.assay.ir;

/** {@code select}. */
public final class Select extends Instruction {
  public Select(Value condition, Value ifTrue, Value ifFalse) {
    super(Opcode.SELECT, ifTrue.type(), condition, ifTrue, ifFalse);
  }

  public Value condition() {
    return operand(0);
  }

  public Value ifTrue() {
    return operand(1);
  }

  public Value ifFalse() {
    return operand(2);
  }

  @Override
  Instruction withOperands(Value[] values) {
    return new Select(values[0], values[1], values[2]);
  }
}
