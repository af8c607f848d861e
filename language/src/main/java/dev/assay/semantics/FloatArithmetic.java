package dev.assay.semantics;

import dev.assay.arith.Flags;
import dev.assay.arith.FloatFormat;
import dev.assay.arith.FloatOp;
import dev.assay.arith.WideInt;
import dev.assay.ir.FloatType;
import dev.assay.ir.Type;

/** A binary floating-point instruction. */
public final class FloatArithmetic extends LaneOp {
  private final FloatOp op;
  private final FloatFormat format;

  public FloatArithmetic(FloatOp op, int flags, Type type) {
    super(flags, type, type, type);
    this.op = op;
    this.format = ((FloatType) type.scalar()).format();
  }

  @Override
  public FloatOp meaning() {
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
  public boolean mayBePoison(Object[] operands) {
    return Flags.hasAny(flags(), Flags.NNAN | Flags.NINF);
  }
}
