package dev.assay.analysis.count;

import java.util.BitSet;

/**
 * How far the arguments decide a value.
 *
 * @param loops the indices of the loops whose iteration numbers it depends on
 */
record Dependence(Level level, BitSet loops) {
  enum Level {
    /** It comes from memory, a call or floating point. */
    UNKNOWN,
    /** The arguments decide it, given the way that some undecided branches go. */
    LIKELY,
    CERTAIN
  }

  boolean isCertain() {
    return level == Level.CERTAIN;
  }

  boolean isUnknown() {
    return level == Level.UNKNOWN;
  }
}
