package dev.assay.ir;

import dev.assay.arith.CastOp;
import java.util.List;

/** A constant conversion, such as {@code ptrtoint (ptr @g to i64)}. */
public record CastExpr(CastOp op, Constant value, Type type) implements ConstantExpr {
  @Override
  public List<Constant> parts() {
    return List.of(value);
  }

  @Override
  public Constant withParts(List<Constant> parts) {
    return new CastExpr(op, parts.getFirst(), type);
  }

  @Override
  public String toString() {
    return IrWriter.typed(this);
  }
}
