package dev.assay.semantics;

import dev.assay.arith.Flags;
import dev.assay.arith.FloatBinaryOp;
import dev.assay.arith.FloatFormat;
import dev.assay.arith.WideInt;
import dev.assay.ir.FloatType;
import dev.assay.ir.Type;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Uncertain;

/** The minimum, maximum or {@code copysign} of two floats. */
public final class FloatPairing extends LaneOp {
  private final FloatBinaryOp op;
  private final FloatFormat format;

  public FloatPairing(FloatBinaryOp op, int flags, Type type) {
    super(flags, type, type, type);
    this.op = op;
    this.format = ((FloatType) type.scalar()).format();
  }

  @Override
  public FloatBinaryOp meaning() {
    return op;
  }

  @Override
  public long apply(long a, long b, long c) {
    return op.apply(a, b, format);
  }

  @Override
  public WideInt apply(WideInt a, WideInt b, WideInt c) {
    return op.apply(a, b, format);
  }

  @Override
  public boolean choosesNaN() {
    return op != FloatBinaryOp.COPYSIGN;
  }

  @Override
  public Object settle(Machine machine, Object[] operands, Object result) {
    // LLVM may treat a signaling NaN as a quiet one, and then the other operand wins.
    boolean open =
        op.dependsOnSignaling()
            && !(result instanceof Uncertain)
            && (format.isSignaling(known(operands, 0).one())
                || format.isSignaling(known(operands, 1).one()));
    return open
        ? machine.choices().chose(result, WideInt.allOnes(format.width()))
        : super.settle(machine, operands, result);
  }

  @Override
  public int freedom() {
    return flags() & Flags.NSZ;
  }

  @Override
  public boolean mayBePoison(Object[] operands) {
    return Flags.hasAny(flags(), Flags.NNAN | Flags.NINF);
  }
}
