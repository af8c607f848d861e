package dev.assay.cost;

import java.util.function.IntUnaryOperator;

/** The shuffles that targets price differently. */
public enum ShuffleKind {
  /** Every lane stays where it is. */
  IDENTITY,
  /** Lane 0 goes to every lane. */
  BROADCAST,
  REVERSE,
  /** Every lane stays where it is, but comes from either source. */
  SELECT,
  /** The lower or upper halves of two sources, in alternate lanes. */
  INTERLEAVE,
  PERMUTE_ONE_SOURCE,
  PERMUTE_TWO_SOURCES;

  /** The kind of a mask over sources of {@code lanes} lanes. A negative element is poison. */
  public static ShuffleKind of(int[] mask, int lanes) {
    boolean first = false;
    boolean second = false;
    for (int element : mask) {
      first |= element >= 0 && element < lanes;
      second |= element >= lanes;
    }
    boolean both = first && second;
    if (matches(mask, lanes, i -> i)) {
      return both ? SELECT : IDENTITY;
    }
    if (both) {
      int half = mask.length / 2;
      boolean interleaves =
          matches(mask, 2 * lanes, i -> i / 2 + i % 2 * lanes)
              || matches(mask, 2 * lanes, i -> half + i / 2 + i % 2 * lanes);
      return interleaves ? INTERLEAVE : PERMUTE_TWO_SOURCES;
    }
    if (matches(mask, lanes, _ -> 0)) {
      return BROADCAST;
    }
    return matches(mask, lanes, i -> lanes - 1 - i) ? REVERSE : PERMUTE_ONE_SOURCE;
  }

  private static boolean matches(int[] mask, int modulus, IntUnaryOperator expected) {
    for (int i = 0; i < mask.length; i++) {
      if (mask[i] >= 0 && mask[i] % modulus != expected.applyAsInt(i)) {
        return false;
      }
    }
    return true;
  }
}
