package dev.assay.ir;

import java.util.ArrayList;
import java.util.List;

/**
 * {@code switch}. Successor 0 is the default, and successor {@code i + 1} is the target of case
 * {@code i}.
 */
public final class Switch extends Terminator {
  private final List<IntConstant> caseValues = new ArrayList<>();

  public Switch(Value condition, BasicBlock defaultTarget) {
    super(Opcode.SWITCH, Type.VOID, List.of(defaultTarget), condition);
  }

  public Value condition() {
    return operand(0);
  }

  public BasicBlock defaultTarget() {
    return successor(0);
  }

  public int caseCount() {
    return caseValues.size();
  }

  public IntConstant caseValue(int index) {
    return caseValues.get(index);
  }

  public BasicBlock caseTarget(int index) {
    return successor(index + 1);
  }

  /** Where control goes when the condition is {@code value}. */
  public BasicBlock targetFor(IntConstant value) {
    return successor(caseValues.indexOf(value) + 1);
  }

  /** Adds a case. If there are branch weights, its weight is 0. */
  public void addCase(IntConstant value, BasicBlock target) {
    List<Long> weights = new ArrayList<>(metadata().branchWeights());
    if (weights.size() == successorCount()) {
      weights.add(0L);
      setMetadata(metadata().withBranchWeights(weights));
    }
    caseValues.add(value);
    addSuccessor(target);
  }

  @Override
  public Object details() {
    return List.copyOf(caseValues);
  }

  @Override
  Instruction withOperands(Value[] values) {
    Switch copy = new Switch(values[0], defaultTarget());
    for (int i = 0; i < caseCount(); i++) {
      copy.addCase(caseValue(i), caseTarget(i));
    }
    return copy;
  }
}
