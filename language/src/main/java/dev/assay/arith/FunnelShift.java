package dev.assay.arith;

/** Shifts of the concatenation {@code high:low} by an amount taken modulo the width. */
public enum FunnelShift {
  FSHL,
  FSHR;

  public long apply(long high, long low, long amount, int width) {
    int count = count(amount, width);
    // Two shifts, because a Java shift by 64 would shift by nothing.
    return NarrowInt.truncate(
        this == FSHL
            ? high << count | low >>> 1 >>> (width - 1 - count)
            : low >>> count | high << 1 << (width - 1 - count),
        width);
  }

  public WideInt apply(WideInt high, WideInt low, WideInt amount) {
    int width = high.width();
    int count = (int) amount.urem(WideInt.of(width, width)).low();
    int left = this == FSHL ? count : width - count;
    return high.shl(left).or(low.lshr(width - left));
  }

  private static int count(long amount, int width) {
    return (int) ((width & (width - 1)) == 0 ? amount & (width - 1) : amount % width);
  }
}
