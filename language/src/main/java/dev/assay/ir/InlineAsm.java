package dev.assay.ir;

/** The callee of a call to inline assembly. */
public record InlineAsm(
    String code,
    String constraints,
    boolean sideEffect,
    boolean alignStack,
    boolean intelDialect,
    boolean unwind)
    implements Value {
  @Override
  public Type type() {
    return Type.PTR;
  }

  @Override
  public String toString() {
    return "asm "
        + (sideEffect ? "sideeffect " : "")
        + (alignStack ? "alignstack " : "")
        + (intelDialect ? "inteldialect " : "")
        + (unwind ? "unwind " : "")
        + Names.quoted(code)
        + ", "
        + Names.quoted(constraints);
  }
}
