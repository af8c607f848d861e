package dev.assay.ir;

import java.util.List;
import java.util.Locale;

/** The rare constant expressions, each with its operands in the order of the text. */
public record OtherExpr(Kind kind, Type type, List<Constant> parts) implements ConstantExpr {
  /** The first two wrap one global and, to a program, are its address. */
  public enum Kind {
    DSO_LOCAL_EQUIVALENT,
    NO_CFI,
    PTRAUTH,
    EXTRACTELEMENT,
    INSERTELEMENT,
    SHUFFLEVECTOR;

    public String keyword() {
      return name().toLowerCase(Locale.ROOT);
    }

    public boolean wrapsGlobal() {
      return this == DSO_LOCAL_EQUIVALENT || this == NO_CFI;
    }
  }

  public OtherExpr {
    parts = List.copyOf(parts);
  }

  @Override
  public Constant withParts(List<Constant> newParts) {
    return new OtherExpr(kind, type, newParts);
  }

  @Override
  public String toString() {
    return IrWriter.typed(this);
  }
}
