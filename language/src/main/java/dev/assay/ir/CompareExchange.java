package dev.assay.ir;

import java.util.List;

/** {@code cmpxchg}. Its result is the old value and whether it was replaced. */
public final class CompareExchange extends MemoryAccess {
  private final AtomicOrdering failureOrdering;
  private final boolean weak;

  public CompareExchange(
      Value pointer,
      Value expected,
      Value replacement,
      Access access,
      AtomicOrdering failureOrdering,
      boolean weak) {
    super(
        Opcode.CMPXCHG,
        StructType.of(expected.type(), Type.I1),
        access,
        pointer,
        expected,
        replacement);
    this.failureOrdering = failureOrdering;
    this.weak = weak;
  }

  public Value expected() {
    return operand(1);
  }

  public Value replacement() {
    return operand(2);
  }

  public AtomicOrdering failureOrdering() {
    return failureOrdering;
  }

  public boolean isWeak() {
    return weak;
  }

  @Override
  public Type accessType() {
    return expected().type();
  }

  @Override
  public Object details() {
    return List.of(access(), failureOrdering, weak);
  }

  @Override
  Instruction withOperands(Value[] values) {
    return new CompareExchange(values[0], values[1], values[2], access(), failureOrdering, weak);
  }
}
