package dev.assay.arith;

/** The {@code with.overflow} intrinsics: a wrapping operation, and whether it wrapped. */
public enum OverflowOp {
  SADD("sadd.with.overflow", IntOp.ADD, Flags.NSW),
  UADD("uadd.with.overflow", IntOp.ADD, Flags.NUW),
  SSUB("ssub.with.overflow", IntOp.SUB, Flags.NSW),
  USUB("usub.with.overflow", IntOp.SUB, Flags.NUW),
  SMUL("smul.with.overflow", IntOp.MUL, Flags.NSW),
  UMUL("umul.with.overflow", IntOp.MUL, Flags.NUW);

  private final String keyword;
  private final IntOp operation;
  private final int flag;

  OverflowOp(String keyword, IntOp operation, int flag) {
    this.keyword = keyword;
    this.operation = operation;
    this.flag = flag;
  }

  /** The intrinsic's name, without {@code llvm.} and type suffixes. */
  public String keyword() {
    return keyword;
  }

  /** The operation that gives the first result. */
  public IntOp operation() {
    return operation;
  }

  public boolean overflows(long a, long b, int width) {
    return operation.isPoison(a, b, width, flag);
  }

  public boolean overflows(WideInt a, WideInt b) {
    return operation.isPoison(a, b, flag);
  }
}
