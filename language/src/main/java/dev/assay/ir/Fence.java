package dev.assay.ir;

import java.util.List;

/** {@code fence}. */
public final class Fence extends Instruction {
  private final AtomicOrdering ordering;
  private final String syncScope;

  public Fence(AtomicOrdering ordering, String syncScope) {
    super(Opcode.FENCE, Type.VOID);
    this.ordering = ordering;
    this.syncScope = syncScope;
  }

  public AtomicOrdering ordering() {
    return ordering;
  }

  /** Empty for the whole system. */
  public String syncScope() {
    return syncScope;
  }

  @Override
  public Object details() {
    return List.of(ordering, syncScope);
  }

  @Override
  Instruction withOperands(Value[] values) {
    return new Fence(ordering, syncScope);
  }
}
