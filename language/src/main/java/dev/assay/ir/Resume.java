package dev.assay.ir;

import java.util.List;

/** {@code resume}. */
public final class Resume extends Terminator {
  public Resume(Value value) {
    super(Opcode.RESUME, Type.VOID, List.of(), value);
  }

  public Value value() {
    return operand(0);
  }

  @Override
  Instruction withOperands(Value[] values) {
    return new Resume(values[0]);
  }
}
