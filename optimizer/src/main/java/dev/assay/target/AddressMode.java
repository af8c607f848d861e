package dev.assay.target;

/**
 * The address {@code global + base + scale * index + offset}, any part of which may be absent.
 *
 * @param scale 0 if there is no index
 */
public record AddressMode(boolean hasGlobal, boolean hasBase, long scale, long offset) {
  public static AddressMode baseAndOffset(long offset) {
    return new AddressMode(false, true, 0, offset);
  }

  public static AddressMode indexed(long scale, long offset) {
    return new AddressMode(false, true, scale, offset);
  }
}
