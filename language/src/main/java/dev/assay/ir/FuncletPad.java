package dev.assay.ir;

import java.util.Arrays;
import java.util.List;

/** {@code catchpad} or {@code cleanuppad}. Operand 0 is the enclosing pad or {@code none}. */
public final class FuncletPad extends Instruction {
  public FuncletPad(Opcode opcode, List<Value> parentAndArguments) {
    super(opcode, SpecialType.TOKEN, parentAndArguments.toArray(new Value[0]));
  }

  public Value parent() {
    return operand(0);
  }

  public List<Value> arguments() {
    return operands(1, operandCount());
  }

  @Override
  Instruction withOperands(Value[] values) {
    return new FuncletPad(opcode(), Arrays.asList(values));
  }
}
