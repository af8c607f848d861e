package dev.assay.ir;

import java.util.List;

/** A struct, array or vector that has no shorter form. */
public record AggregateConstant(Type type, List<Constant> elements) implements Constant {
  public AggregateConstant {
    elements = List.copyOf(elements);
  }

  @Override
  public Constant element(long index) {
    return elements.get((int) index);
  }

  @Override
  public List<Constant> parts() {
    return elements;
  }

  @Override
  public Constant withParts(List<Constant> parts) {
    return Constants.aggregate(type, parts);
  }

  @Override
  public String toString() {
    return IrWriter.typed(this);
  }
}
