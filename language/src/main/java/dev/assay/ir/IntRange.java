package dev.assay.ir;

import dev.assay.arith.WideInt;

/**
 * The integers from {@code lower} up to but not including {@code upper}, wrapping round. Equal ends
 * make it empty.
 */
public record IntRange(WideInt lower, WideInt upper) {
  public boolean contains(WideInt value) {
    return value.sub(lower).ult(upper.sub(lower));
  }

  /** The integers in both, or this range if those fall into two stretches. */
  public IntRange narrowedBy(IntRange other) {
    boolean startsInOther = other.contains(lower);
    boolean otherStartsInside = contains(other.lower);
    if (!startsInOther && !otherStartsInside) {
      return new IntRange(WideInt.zero(lower.width()), WideInt.zero(lower.width()));
    }
    if (lower.equals(upper) || other.lower.equals(other.upper)) {
      return lower.equals(upper) ? this : other;
    }
    if (startsInOther && otherStartsInside && !lower.equals(other.lower)) {
      return this;
    }
    WideInt start = startsInOther ? lower : other.lower;
    return new IntRange(start, upper.sub(start).ult(other.upper.sub(start)) ? upper : other.upper);
  }
}
