package dev.assay.ir;

/** {@code va_arg}. */
public final class VaArg extends Instruction {
  public VaArg(Value list, Type type) {
    super(Opcode.VA_ARG, type, list);
  }

  /** The address of the {@code va_list}. */
  public Value list() {
    return operand(0);
  }

  @Override
  Instruction withOperands(Value[] values) {
    return new VaArg(values[0], type());
  }
}
