package dev.assay.semantics;

import dev.assay.arith.IntPredicate;
import dev.assay.arith.KnownBits;
import dev.assay.arith.WideInt;
import dev.assay.ir.Type;

/** {@code icmp} on integers. */
public final class IntComparison extends LaneOp {
  private final IntPredicate predicate;
  private final int width;

  public IntComparison(IntPredicate predicate, int flags, Type type) {
    super(flags, Type.I1, type, type);
    this.predicate = predicate;
    this.width = operandWidth(0);
  }

  @Override
  public IntPredicate meaning() {
    return predicate;
  }

  @Override
  public long apply(long a, long b, long c) {
    return predicate.apply(a, b, width) ? 1 : 0;
  }

  @Override
  public boolean fails(long a, long b, long c) {
    return predicate.isPoison(a, b, width, flags());
  }

  @Override
  public WideInt apply(WideInt a, WideInt b, WideInt c) {
    return WideInt.ofBoolean(predicate.apply(a, b));
  }

  @Override
  public boolean fails(WideInt a, WideInt b, WideInt c) {
    return predicate.isPoison(a, b, flags());
  }

  @Override
  public KnownBits known(Object[] operands) {
    KnownBits.Truth truth = known(operands, 0).compare(predicate, known(operands, 1));
    return truth == KnownBits.Truth.UNKNOWN
        ? KnownBits.unknown(1)
        : KnownBits.constant(WideInt.ofBoolean(truth == KnownBits.Truth.ALWAYS));
  }

  @Override
  public boolean mayBePoison(Object[] operands) {
    return flags() != 0;
  }
}
