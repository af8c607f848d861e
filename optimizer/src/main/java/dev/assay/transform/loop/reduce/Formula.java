package dev.assay.transform.loop.reduce;

import dev.assay.analysis.scev.Scev;
import dev.assay.target.AddressMode;
import dev.assay.transform.loop.ExitTest;
import org.jspecify.annotations.Nullable;

/** A way to serve a use from one counter. */
sealed interface Formula {
  Scev.AddRec counter();

  /** Whether it reads the counter's value for the next iteration. */
  boolean afterIncrement();

  /** The use's value as {@code base + scale * counter + offset}. */
  record Sum(Scev.AddRec counter, boolean afterIncrement, Scev scale, Scev base, long offset)
      implements Formula {

    /** The mode in which an access would form this address, given a constant scale. */
    AddressMode mode(long constantScale) {
      if (base.isZero() && constantScale == 1) {
        return AddressMode.baseAndOffset(offset);
      }
      return new AddressMode(false, !base.isZero(), constantScale, offset);
    }
  }

  /**
   * The use's compare as one of {@code counter} with {@code limit}. A {@code test} is then set up
   * anew, as an equality.
   */
  record Limit(Scev.AddRec counter, boolean afterIncrement, Scev limit, @Nullable ExitTest test)
      implements Formula {}
}
