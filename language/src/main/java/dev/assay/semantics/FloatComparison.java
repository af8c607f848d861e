package dev.assay.semantics;

import dev.assay.arith.Flags;
import dev.assay.arith.FloatFormat;
import dev.assay.arith.FloatPredicate;
import dev.assay.arith.WideInt;
import dev.assay.ir.FloatType;
import dev.assay.ir.Type;

/** {@code fcmp}. */
public final class FloatComparison extends LaneOp {
  private final FloatPredicate predicate;
  private final FloatFormat format;

  public FloatComparison(FloatPredicate predicate, int flags, Type type) {
    super(flags, Type.I1, type, type);
    this.predicate = predicate;
    this.format = ((FloatType) type.scalar()).format();
  }

  @Override
  public FloatPredicate meaning() {
    return predicate;
  }

  @Override
  public long apply(long a, long b, long c) {
    return predicate.apply(a, b, format) ? 1 : 0;
  }

  @Override
  public WideInt apply(WideInt a, WideInt b, WideInt c) {
    return WideInt.ofBoolean(predicate.apply(a, b, format));
  }

  @Override
  public int freedom() {
    return Flags.NONE;
  }

  @Override
  public boolean mayBePoison(Object[] operands) {
    return Flags.hasAny(flags(), Flags.NNAN | Flags.NINF);
  }
}
