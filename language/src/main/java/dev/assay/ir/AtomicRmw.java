package dev.assay.ir;

import java.util.List;
import java.util.Locale;

/** {@code atomicrmw}. Its result is the old value. */
public final class AtomicRmw extends MemoryAccess {
  /** What is done with the old value and the operand. */
  public enum Operation {
    XCHG,
    ADD,
    SUB,
    AND,
    NAND,
    OR,
    XOR,
    MAX,
    MIN,
    UMAX,
    UMIN,
    FADD,
    FSUB,
    FMAX,
    FMIN,
    FMAXIMUM,
    FMINIMUM,
    UINC_WRAP,
    UDEC_WRAP,
    USUB_COND,
    USUB_SAT;

    public boolean isFloat() {
      return name().startsWith("F");
    }

    public String keyword() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private final Operation operation;

  public AtomicRmw(Operation operation, Value pointer, Value value, Access access) {
    super(Opcode.ATOMICRMW, value.type(), access, pointer, value);
    this.operation = operation;
  }

  public Operation operation() {
    return operation;
  }

  public Value value() {
    return operand(1);
  }

  @Override
  public Type accessType() {
    return type();
  }

  @Override
  public Object details() {
    return List.of(access(), operation);
  }

  @Override
  Instruction withOperands(Value[] values) {
    return new AtomicRmw(operation, values[0], values[1], access());
  }
}
