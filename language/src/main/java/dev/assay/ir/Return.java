package dev.assay.ir;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code ret}. */
public final class Return extends Terminator {
  public Return(@Nullable Value value) {
    super(Opcode.RET, Type.VOID, List.of(), value == null ? new Value[0] : new Value[] {value});
  }

  /** Null in {@code ret void}. */
  public @Nullable Value value() {
    return operandCount() == 0 ? null : operand(0);
  }

  @Override
  Instruction withOperands(Value[] values) {
    return new Return(values.length == 0 ? null : values[0]);
  }
}
