package dev.assay.ir;

/** Signed offsets from a pointer: {@code start} and on, up to but not including {@code end}. */
public record ByteRange(long start, long end) {
  @Override
  public String toString() {
    return "(" + start + ", " + end + ")";
  }
}
