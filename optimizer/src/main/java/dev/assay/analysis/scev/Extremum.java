package dev.assay.analysis.scev;

import dev.assay.arith.IntPredicate;
import dev.assay.arith.WideInt;
import java.util.Locale;

/** The kinds of {@link Scev.MinMax}. */
public enum Extremum {
  SMAX(IntPredicate.SGE),
  SMIN(IntPredicate.SLE),
  UMAX(IntPredicate.UGE),
  UMIN(IntPredicate.ULE),
  /** Like {@code UMIN}, but an operand after a zero may be poison without harm. */
  UMIN_SEQ(IntPredicate.ULE);

  private final IntPredicate prefers;

  Extremum(IntPredicate prefers) {
    this.prefers = prefers;
  }

  /** The kind that picks its first operand when {@code ordering} holds. */
  public static Extremum picking(IntPredicate ordering) {
    if (ordering.isSigned()) {
      return ordering.isLess() ? SMIN : SMAX;
    }
    return ordering.isLess() ? UMIN : UMAX;
  }

  /** What holds between the result and each operand. */
  public IntPredicate prefers() {
    return prefers;
  }

  public boolean isSigned() {
    return prefers.isSigned();
  }

  public boolean isMax() {
    return prefers.isGreater();
  }

  public WideInt apply(WideInt a, WideInt b) {
    return prefers.apply(a, b) ? a : b;
  }

  /** The operand that always wins. */
  WideInt limit(int bits) {
    if (isSigned()) {
      return isMax() ? WideInt.signedMax(bits) : WideInt.signedMin(bits);
    }
    return isMax() ? WideInt.allOnes(bits) : WideInt.zero(bits);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
