package dev.assay.ir;

import dev.assay.arith.IntPredicate;

/** {@code icmp}, on integers or pointers. */
public final class IntCompare extends Instruction {
  private IntPredicate predicate;

  public IntCompare(IntPredicate predicate, Value left, Value right) {
    super(Opcode.ICMP, left.type().withScalar(Type.I1), left, right);
    this.predicate = predicate;
  }

  public IntPredicate predicate() {
    return predicate;
  }

  public void setPredicate(IntPredicate predicate) {
    this.predicate = predicate;
    changed();
  }

  public Value left() {
    return operand(0);
  }

  public Value right() {
    return operand(1);
  }

  @Override
  public Object details() {
    return predicate;
  }

  @Override
  Instruction withOperands(Value[] values) {
    return new IntCompare(predicate, values[0], values[1]);
  }
}
