package dev.assay.ir;

import dev.assay.arith.IntOp;
import java.util.List;

/** A constant {@code add}, {@code sub} or {@code xor}. */
public record BinaryExpr(IntOp op, int flags, Constant left, Constant right)
    implements ConstantExpr {
  @Override
  public Type type() {
    return left.type();
  }

  @Override
  public List<Constant> parts() {
    return List.of(left, right);
  }

  @Override
  public Constant withParts(List<Constant> parts) {
    return new BinaryExpr(op, flags, parts.get(0), parts.get(1));
  }

  @Override
  public String toString() {
    return IrWriter.typed(this);
  }
}
