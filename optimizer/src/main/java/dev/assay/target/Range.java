package dev.assay.target;

/** The integers from {@code min} to {@code max}, both included. */
record Range(long min, long max) {
  static final Range EMPTY = new Range(1, 0);

  boolean contains(long value) {
    return min <= value && value <= max;
  }
}
