package dev.assay.arith;

import java.util.Locale;

/** The conditions of {@code fcmp}. Each is the set of relations that it accepts. */
public enum FloatPredicate {
  FALSE(0b0000),
  OEQ(0b0001),
  OGT(0b0010),
  OGE(0b0011),
  OLT(0b0100),
  OLE(0b0101),
  ONE(0b0110),
  ORD(0b0111),
  UNO(0b1000),
  UEQ(0b1001),
  UGT(0b1010),
  UGE(0b1011),
  ULT(0b1100),
  ULE(0b1101),
  UNE(0b1110),
  TRUE(0b1111);

  private static final int EQUAL = 1;
  private static final int GREATER = 2;
  private static final int LESS = 4;
  private static final int UNORDERED = 8;

  private final int relations;

  FloatPredicate(int relations) {
    this.relations = relations;
  }

  public boolean apply(long a, long b, FloatFormat format) {
    double x = format.toDouble(a);
    double y = format.toDouble(b);
    // An unordered condition is the negation of an ordered one.
    boolean negated = accepts(UNORDERED);
    boolean ordered =
        (accepts(LESS) != negated && x < y)
            || (accepts(GREATER) != negated && x > y)
            || (accepts(EQUAL) != negated && x == y);
    return ordered != negated;
  }

  public boolean apply(WideInt a, WideInt b, FloatFormat format) {
    if (format.isNaN(a) || format.isNaN(b)) {
      return accepts(UNORDERED);
    }
    int order = SoftFloat.compare(a, b, format);
    return accepts(order == 0 ? EQUAL : order < 0 ? LESS : GREATER);
  }

  public boolean isPoison(WideInt a, WideInt b, FloatFormat format, int flags) {
    return format.violates(a, flags) || format.violates(b, flags);
  }

  public String keyword() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Whether the condition holds when an operand is NaN. */
  public boolean isTrueWhenUnordered() {
    return accepts(UNORDERED);
  }

  /** The condition that holds exactly when this one does not. */
  public FloatPredicate inverse() {
    return values()[relations ^ 0b1111];
  }

  /** The same condition with its operands exchanged. */
  public FloatPredicate swapped() {
    return accepts(LESS) == accepts(GREATER) ? this : values()[relations ^ (LESS | GREATER)];
  }

  private boolean accepts(int relation) {
    return (relations & relation) != 0;
  }
}
