package dev.assay.ir;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A constant {@code getelementptr}. Only memory within {@code inRange} of the result may be
 * accessed.
 */
public record GepExpr(
    Type type,
    Type sourceType,
    Constant base,
    List<Constant> indices,
    int flags,
    @Nullable ByteRange inRange)
    implements ConstantExpr, Gep {
  public GepExpr {
    indices = List.copyOf(indices);
  }

  public GepExpr(Type sourceType, Constant base, List<Constant> indices, int flags) {
    this(Gep.resultType(base, indices), sourceType, base, indices, flags, null);
  }

  @Override
  public List<Constant> parts() {
    List<Constant> parts = new ArrayList<>(indices);
    parts.addFirst(base);
    return parts;
  }

  @Override
  public Constant withParts(List<Constant> parts) {
    return new GepExpr(
        type, sourceType, parts.getFirst(), parts.subList(1, parts.size()), flags, inRange);
  }

  @Override
  public String toString() {
    return IrWriter.typed(this);
  }
}
