package dev.assay.ir;

/**
 * An instruction that reads or writes one value at one address, which is its operand 0 (1 in a
 * store).
 */
public abstract sealed class MemoryAccess extends Instruction
    permits Load, Store, CompareExchange, AtomicRmw {
  private Access access;

  MemoryAccess(Opcode opcode, Type type, Access access, Value... values) {
    super(opcode, type, values);
    this.access = access;
  }

  public Value pointer() {
    return operand(0);
  }

  /** The type of the value in memory. */
  public abstract Type accessType();

  public final Access access() {
    return access;
  }

  /** In bytes. */
  public final long alignment() {
    return access.alignment();
  }

  public final void setAlignment(long alignment) {
    access = access.withAlignment(alignment);
    changed();
  }

  public final boolean isVolatile() {
    return access.isVolatile();
  }

  public final AtomicOrdering ordering() {
    return access.ordering();
  }

  public final boolean isAtomic() {
    return access.ordering() != AtomicOrdering.NOT_ATOMIC;
  }

  /** Neither volatile nor atomic. */
  public final boolean isSimple() {
    return !isVolatile() && !isAtomic();
  }

  @Override
  public Object details() {
    return access;
  }
}
