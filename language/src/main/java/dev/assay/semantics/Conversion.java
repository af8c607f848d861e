package dev.assay.semantics;

import dev.assay.arith.CastOp;
import dev.assay.arith.Flags;
import dev.assay.arith.FloatFormat;
import dev.assay.arith.KnownBits;
import dev.assay.arith.WideInt;
import dev.assay.ir.FloatType;
import dev.assay.ir.Type;
import org.jspecify.annotations.Nullable;

/** A cast among integers and floats, other than {@code bitcast}. */
public final class Conversion extends LaneOp {
  private final CastOp op;
  private final int from;
  private final int to;
  private final @Nullable FloatFormat source;
  private final @Nullable FloatFormat target;

  public Conversion(CastOp op, int flags, Type from, Type to) {
    super(flags, to, from);
    this.op = op;
    this.from = operandWidth(0);
    this.to = resultWidth();
    this.source = from.scalar() instanceof FloatType real ? real.format() : null;
    this.target = to.scalar() instanceof FloatType real ? real.format() : null;
  }

  @Override
  public CastOp meaning() {
    return op;
  }

  @Override
  public long apply(long a, long b, long c) {
    if (source == null) {
      return target == null ? op.apply(a, from, to) : op.apply(a, from, target);
    }
    return target == null ? op.apply(a, source, to) : op.apply(a, source, target);
  }

  @Override
  public boolean fails(long a, long b, long c) {
    if (source == null) {
      return target == null
          ? op.isPoison(a, from, to, flags())
          : op.isPoison(a, from, target, flags());
    }
    return target == null && op.isPoison(a, source, to);
  }

  @Override
  public WideInt apply(WideInt a, WideInt b, WideInt c) {
    if (source == null) {
      return target == null ? op.apply(a, to) : op.apply(a, target);
    }
    return target == null ? op.apply(a, source, to) : op.apply(a, source, target);
  }

  @Override
  public boolean fails(WideInt a, WideInt b, WideInt c) {
    if (source == null) {
      return target == null ? op.isPoison(a, to, flags()) : op.isPoison(a, flags());
    }
    return target == null && op.isPoison(a, source, to);
  }

  @Override
  public KnownBits known(Object[] operands) {
    return source == null && target == null
        ? known(operands, 0).cast(op, to)
        : KnownBits.unknown(to);
  }

  @Override
  public boolean keepsBitsIndependent(Object[] operands) {
    return op == CastOp.TRUNC || op == CastOp.ZEXT;
  }

  @Override
  public boolean mayBePoison(Object[] operands) {
    return Flags.hasAny(flags(), Flags.POISON_GENERATING) || (source != null && target == null);
  }
}
