package dev.assay.ir;

/** {@code store}. */
public final class Store extends MemoryAccess {
  public Store(Value value, Value pointer, Access access) {
    super(Opcode.STORE, Type.VOID, access, value, pointer);
  }

  public Value value() {
    return operand(0);
  }

  @Override
  public Value pointer() {
    return operand(1);
  }

  @Override
  public Type accessType() {
    return value().type();
  }

  @Override
  Instruction withOperands(Value[] values) {
    return new Store(values[0], values[1], access());
  }
}
