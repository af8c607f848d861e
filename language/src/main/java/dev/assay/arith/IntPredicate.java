package dev.assay.arith;

/** The conditions of {@code icmp}. Each is the set of orderings that it accepts. */
public enum IntPredicate {
  EQ("eq", false, true, false, false),
  NE("ne", true, false, true, false),
  UGT("ugt", false, false, true, false),
  UGE("uge", false, true, true, false),
  ULT("ult", true, false, false, false),
  ULE("ule", true, true, false, false),
  SGT("sgt", false, false, true, true),
  SGE("sge", false, true, true, true),
  SLT("slt", true, false, false, true),
  SLE("sle", true, true, false, true);

  private final String keyword;
  private final boolean less;
  private final boolean equal;
  private final boolean greater;
  private final boolean signed;

  IntPredicate(String keyword, boolean less, boolean equal, boolean greater, boolean signed) {
    this.keyword = keyword;
    this.less = less;
    this.equal = equal;
    this.greater = greater;
    this.signed = signed;
  }

  public boolean apply(long a, long b, int width) {
    if (less == greater) {
      return (a == b) == equal;
    }
    // "a <= b" is "not b < a", so one strict comparison serves all eight orderings.
    boolean forward = less != equal;
    long x = forward ? a : b;
    long y = forward ? b : a;
    boolean strictlyLess =
        signed
            ? NarrowInt.signed(x, width) < NarrowInt.signed(y, width)
            : NarrowInt.below(x, y, width);
    return strictlyLess != equal;
  }

  public boolean apply(WideInt a, WideInt b) {
    return accepts(signed ? a.compareSigned(b) : a.compareUnsigned(b));
  }

  /** Whether the condition holds of operands whose comparison has the sign of {@code order}. */
  public boolean accepts(int order) {
    return order == 0 ? equal : order < 0 ? less : greater;
  }

  public boolean isPoison(long a, long b, int width, int flags) {
    return Flags.has(flags, Flags.SAMESIGN) && NarrowInt.isNegative(a ^ b, width);
  }

  public boolean isPoison(WideInt a, WideInt b, int flags) {
    return Flags.has(flags, Flags.SAMESIGN) && a.isNegative() != b.isNegative();
  }

  public String keyword() {
    return keyword;
  }

  public boolean isEquality() {
    return less == greater;
  }

  public boolean isSigned() {
    return signed;
  }

  public boolean isUnsigned() {
    return !signed && !isEquality();
  }

  public boolean isStrict() {
    return !equal && !isEquality();
  }

  public boolean isTrueWhenEqual() {
    return equal;
  }

  /** Whether this is one of the four "less than" and "at most" conditions. */
  public boolean isLess() {
    return less && !greater;
  }

  public boolean isGreater() {
    return greater && !less;
  }

  /** The condition that holds exactly when this one does not. */
  public IntPredicate inverse() {
    return find(!less, !equal, !greater, signed);
  }

  /** The same condition with its operands exchanged. */
  public IntPredicate swapped() {
    return find(greater, equal, less, signed);
  }

  /** The same ordering on signed values. Here and below, equalities stay as they are. */
  public IntPredicate signed() {
    return isEquality() ? this : find(less, equal, greater, true);
  }

  public IntPredicate unsigned() {
    return find(less, equal, greater, false);
  }

  public IntPredicate strict() {
    return isEquality() ? this : find(less, false, greater, signed);
  }

  public IntPredicate nonStrict() {
    return isEquality() ? this : find(less, true, greater, signed);
  }

  private static IntPredicate find(boolean less, boolean equal, boolean greater, boolean signed) {
    if (less == greater) {
      return equal ? EQ : NE;
    }
    if (signed) {
      return less ? (equal ? SLE : SLT) : (equal ? SGE : SGT);
    }
    return less ? (equal ? ULE : ULT) : (equal ? UGE : UGT);
  }
}
