package dev.assay.target;

import java.util.List;

/** The addresses that loads and stores of one register class can form by themselves. */
public final class Addressing {
  Range offset = new Range(0, 0);

  /** In multiples of the size of the access. */
  Range scaledOffset = Range.EMPTY;

  List<Long> scales = List.of();
  boolean scalesBySize;
  boolean indexWithOffset;
  boolean global;
  Increments postIncrement = Increments.NONE;
  Increments preIncrement = Increments.NONE;

  Addressing() {}

  /** Whether an access of {@code size} bytes can use {@code mode}. */
  public boolean allows(AddressMode mode, long size) {
    if (mode.hasGlobal() && !global) {
      return false;
    }
    long scale = mode.scale();
    if (scale == 0 || (scale == 1 && !mode.hasBase())) {
      boolean absolute = scale == 0 && !mode.hasBase();
      return (!absolute || global) && allowsOffset(mode.offset(), size);
    }
    if (mode.offset() != 0 && !(indexWithOffset && allowsOffset(mode.offset(), size))) {
      return false;
    }
    // Without a base, the index can serve as the base too.
    return mode.hasBase()
        ? allowsScale(scale, size)
        : allowsScale(scale - 1, size) || (indexWithOffset && allowsScale(scale, size));
  }

  /**
   * Whether an access of {@code size} bytes can add {@code step} to its base register afterwards.
   */
  public boolean allowsPostIncrement(long step, long size) {
    return postIncrement.holds(step, size);
  }

  /** Whether an access can add another register to its base register afterwards. */
  public boolean allowsPostIncrementByRegister() {
    return postIncrement.byRegister();
  }

  /** Whether an access of {@code size} bytes can add {@code step} to its base register first. */
  public boolean allowsPreIncrement(long step, long size) {
    return preIncrement.holds(step, size);
  }

  private boolean allowsScale(long scale, long size) {
    return scales.contains(scale) || (scalesBySize && scale == size);
  }

  private boolean allowsOffset(long bytes, long size) {
    return offset.contains(bytes)
        || (size > 0 && bytes % size == 0 && scaledOffset.contains(bytes / size));
  }
}
