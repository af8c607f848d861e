package dev.assay.ir;

import dev.assay.arith.IntOp;

/**
 * {@code add}, {@code udiv}, {@code shl}, {@code and} and the other integer operations on two
 * values.
 */
public final class IntBinary extends Instruction {
  private final IntOp op;

  public IntBinary(IntOp op, Value left, Value right) {
    super(Opcode.of(op), left.type(), left, right);
    this.op = op;
  }

  public IntOp op() {
    return op;
  }

  public Value left() {
    return operand(0);
  }

  public Value right() {
    return operand(1);
  }

  @Override
  Instruction withOperands(Value[] values) {
    return new IntBinary(op, values[0], values[1]);
  }
}
