package dev.assay.ir;

/** {@code fneg}. */
public final class FloatNegate extends Instruction {
  public FloatNegate(Value value) {
    super(Opcode.FNEG, value.type(), value);
  }

  public Value value() {
    return operand(0);
  }

  @Override
  Instruction withOperands(Value[] values) {
    return new FloatNegate(values[0]);
  }
}
