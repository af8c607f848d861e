package dev.assay.target;

import java.util.Locale;

/** A part of the processor that operations queue for. The busiest one sets a block's throughput. */
public enum Unit {
  /** Every operation takes slots here, and simple integer operations nothing else. */
  ISSUE,
  LOAD,
  STORE,
  BRANCH,
  SHIFT,
  MULTIPLY,
  DIVIDE,
  FLOAT,
  FLOAT_MULTIPLY,
  VECTOR,
  SHUFFLE;

  public String keyword() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
