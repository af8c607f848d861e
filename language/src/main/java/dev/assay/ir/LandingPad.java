package dev.assay.ir;

import java.util.Arrays;
import java.util.List;

/**
 * {@code landingpad}. Its operands are the clauses: one of array type is a filter, any other a
 * catch.
 */
public final class LandingPad extends Instruction {
  private final boolean cleanup;

  public LandingPad(Type type, boolean cleanup, List<? extends Value> clauses) {
    super(Opcode.LANDINGPAD, type, clauses.toArray(new Value[0]));
    this.cleanup = cleanup;
  }

  public boolean isCleanup() {
    return cleanup;
  }

  public boolean isFilter(int index) {
    return operand(index).type() instanceof ArrayType;
  }

  @Override
  public Object details() {
    return cleanup;
  }

  @Override
  Instruction withOperands(Value[] values) {
    return new LandingPad(type(), cleanup, Arrays.asList(values));
  }
}
