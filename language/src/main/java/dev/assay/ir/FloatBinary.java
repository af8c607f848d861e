package dev.assay.ir;

import dev.assay.arith.FloatOp;

/** {@code fadd}, {@code fsub}, {@code fmul}, {@code fdiv} or {@code frem}. */
public final class FloatBinary extends Instruction {
  private final FloatOp op;

  public FloatBinary(FloatOp op, Value left, Value right) {
    super(Opcode.of(op), left.type(), left, right);
    this.op = op;
  }

  public FloatOp op() {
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
    return new FloatBinary(op, values[0], values[1]);
  }
}
