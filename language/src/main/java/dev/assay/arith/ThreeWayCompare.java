package dev.assay.arith;

/** The intrinsics that compare to -1, 0 or 1. The caller truncates that to the result's width. */
public enum ThreeWayCompare {
  SCMP(IntPredicate.SLT),
  UCMP(IntPredicate.ULT);

  private final IntPredicate less;

  ThreeWayCompare(IntPredicate less) {
    this.less = less;
  }

  public int apply(long a, long b, int width) {
    return a == b ? 0 : less.apply(a, b, width) ? -1 : 1;
  }

  public int apply(WideInt a, WideInt b) {
    return a.equals(b) ? 0 : less.apply(a, b) ? -1 : 1;
  }
}
