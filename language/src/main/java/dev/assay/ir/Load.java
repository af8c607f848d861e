package dev.assay.ir;

/** {@code load}. */
public final class Load extends MemoryAccess {
  public Load(Type type, Value pointer, Access access) {
    super(Opcode.LOAD, type, access, pointer);
  }

  @Override
  public Type accessType() {
    return type();
  }

  @Override
  Instruction withOperands(Value[] values) {
    return new Load(type(), values[0], access());
  }
}
