package dev.assay.ir;

import java.util.List;

/** A vector with one value, other than zero, undef or poison, in all lanes. */
public record SplatConstant(VectorType type, Constant value) implements Constant {
  @Override
  public Constant element(long index) {
    return value;
  }

  @Override
  public Constant splatValue() {
    return value;
  }

  @Override
  public List<Constant> parts() {
    return List.of(value);
  }

  @Override
  public Constant withParts(List<Constant> parts) {
    return Constants.splat(type, parts.getFirst());
  }

  @Override
  public String toString() {
    return IrWriter.typed(this);
  }
}
