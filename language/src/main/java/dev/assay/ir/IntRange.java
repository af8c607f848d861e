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
}
