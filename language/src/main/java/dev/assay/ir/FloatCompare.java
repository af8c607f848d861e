package dev.assay.ir;

import dev.assay.arith.FloatPredicate;

/** {@code fcmp}. */
public final class FloatCompare extends Instruction {
  private FloatPredicate predicate;

  public FloatCompare(FloatPredicate predicate, Value left, Value right) {
    super(Opcode.FCMP, left.type().withScalar(Type.I1), left, right);
    this.predicate = predicate;
  }

  public FloatPredicate predicate() {
    return predicate;
  }

  public void setPredicate(FloatPredicate predicate) {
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
    return new FloatCompare(predicate, values[0], values[1]);
  }
}
