package dev.assay.ir;

import java.util.List;

/** {@code indirectbr}. */
public final class IndirectBranch extends Terminator {
  public IndirectBranch(Value address, List<BasicBlock> targets) {
    super(Opcode.INDIRECTBR, Type.VOID, targets, address);
  }

  public Value address() {
    return operand(0);
  }

  @Override
  Instruction withOperands(Value[] values) {
    return new IndirectBranch(values[0], successors());
  }
}
