package dev.assay.ir;

/** {@code freeze}. */
public final class Freeze extends Instruction {
  public Freeze(Value value) {
    super(Opcode.FREEZE, value.type(), value);
  }

  public Value value() {
    return operand(0);
  }

  @Override
  Instruction withOperands(Value[] values) {
    return new Freeze(values[0]);
  }
}
