package dev.assay.ir;

import java.util.Locale;

/** How strongly an access is ordered against those of other threads. */
public enum AtomicOrdering {
  NOT_ATOMIC,
  UNORDERED,
  MONOTONIC,
  ACQUIRE,
  RELEASE,
  ACQ_REL,
  SEQ_CST;

  public String keyword() {
    return name().toLowerCase(Locale.ROOT);
  }
}
