package dev.assay.ir;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * {@code catchswitch}. Its successors are the handlers, then the unwind target unless that is the
 * caller.
 */
public final class CatchSwitch extends Terminator {
  private final boolean unwindsToCaller;

  public CatchSwitch(Value parent, List<BasicBlock> successors, boolean unwindsToCaller) {
    super(Opcode.CATCHSWITCH, SpecialType.TOKEN, successors, parent);
    this.unwindsToCaller = unwindsToCaller;
  }

  public Value parent() {
    return operand(0);
  }

  public List<BasicBlock> handlers() {
    return successors().subList(0, successorCount() - (unwindsToCaller ? 0 : 1));
  }

  public @Nullable BasicBlock unwindTarget() {
    return unwindsToCaller ? null : successor(successorCount() - 1);
  }

  @Override
  public Object details() {
    return unwindsToCaller;
  }

  @Override
  Instruction withOperands(Value[] values) {
    return new CatchSwitch(values[0], successors(), unwindsToCaller);
  }
}
