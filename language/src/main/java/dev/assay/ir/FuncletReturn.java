package dev.assay.ir;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code catchret} or {@code cleanupret}. One without a successor unwinds to the caller. */
public final class FuncletReturn extends Terminator {
  public FuncletReturn(Opcode opcode, Value pad, @Nullable BasicBlock target) {
    super(opcode, Type.VOID, target == null ? List.of() : List.of(target), pad);
  }

  public Value pad() {
    return operand(0);
  }

  public @Nullable BasicBlock target() {
    return successorCount() == 0 ? null : successor(0);
  }

  @Override
  Instruction withOperands(Value[] values) {
    return new FuncletReturn(opcode(), values[0], target());
  }
}
