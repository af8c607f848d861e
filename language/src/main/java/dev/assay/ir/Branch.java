package dev.assay.ir;

import java.util.List;

/** A conditional {@code br}. Successor 0 is taken on true. */
public final class Branch extends Terminator {
  public Branch(Value condition, BasicBlock ifTrue, BasicBlock ifFalse) {
    super(Opcode.BR, Type.VOID, List.of(ifTrue, ifFalse), condition);
  }

  public Value condition() {
    return operand(0);
  }

  public void setCondition(Value condition) {
    setOperand(0, condition);
  }

  public BasicBlock ifTrue() {
    return successor(0);
  }

  public BasicBlock ifFalse() {
    return successor(1);
  }

  /** Exchanges the targets, and their weights. The caller inverts the condition. */
  public void swapSuccessors() {
    BasicBlock wasTrue = ifTrue();
    setSuccessor(0, ifFalse());
    setSuccessor(1, wasTrue);
    List<Long> weights = metadata().branchWeights();
    if (weights.size() == 2) {
      setMetadata(metadata().withBranchWeights(weights.reversed()));
    }
  }

  @Override
  Instruction withOperands(Value[] values) {
    return new Branch(values[0], ifTrue(), ifFalse());
  }
}
