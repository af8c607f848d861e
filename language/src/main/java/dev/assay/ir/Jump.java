package dev.assay.ir;

import java.util.List;

/** An unconditional {@code br}. */
public final class Jump extends Terminator {
  public Jump(BasicBlock target) {
    super(Opcode.BR, Type.VOID, List.of(target));
  }

  public BasicBlock target() {
    return successor(0);
  }

  @Override
  Instruction withOperands(Value[] values) {
    return new Jump(target());
  }
}
