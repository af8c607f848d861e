package dev.assay.arith;

/** Instruction flags, as bits of an {@code int} so that partial evaluation folds tests of them. */
public final class Flags {
  public static final int NONE = 0;
  public static final int NUW = 1;
  public static final int NSW = 1 << 1;
  public static final int EXACT = 1 << 2;
  public static final int DISJOINT = 1 << 3;
  public static final int NNEG = 1 << 4;
  public static final int SAMESIGN = 1 << 5;
  public static final int INBOUNDS = 1 << 6;
  public static final int NUSW = 1 << 7;
  public static final int NNAN = 1 << 8;
  public static final int NINF = 1 << 9;
  public static final int NSZ = 1 << 10;
  public static final int ARCP = 1 << 11;
  public static final int CONTRACT = 1 << 12;
  public static final int AFN = 1 << 13;
  public static final int REASSOC = 1 << 14;

  /** All the fast-math flags: what the keyword {@code fast} stands for. */
  public static final int FAST = NNAN | NINF | NSZ | ARCP | CONTRACT | AFN | REASSOC;

  /** The flags whose violation makes the result poison. */
  public static final int POISON_GENERATING =
      NUW | NSW | EXACT | DISJOINT | NNEG | SAMESIGN | INBOUNDS | NUSW | NNAN | NINF;

  private Flags() {}

  /** Whether every flag of {@code wanted} is set. */
  public static boolean has(int flags, int wanted) {
    return (flags & wanted) == wanted;
  }

  /** Whether at least one flag of {@code wanted} is set. */
  public static boolean hasAny(int flags, int wanted) {
    return (flags & wanted) != 0;
  }
}
