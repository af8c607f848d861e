package dev.assay.ir;

import java.util.List;

/** {@code unreachable}. */
public final class Unreachable extends Terminator {
  public Unreachable() {
    super(Opcode.UNREACHABLE, Type.VOID, List.of());
  }

  @Override
  Instruction withOperands(Value[] values) {
    return new Unreachable();
  }
}
