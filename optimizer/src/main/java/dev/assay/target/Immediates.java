package dev.assay.target;

import java.util.List;
import java.util.Set;

/** The constants that one kind of instruction can hold, without a register. */
public final class Immediates {
  /** The kinds of instruction that differ in this. */
  public enum Use {
    ADD,
    COMPARE,
    LOGIC,
    MULTIPLY,
    STORE
  }

  /** Families of constants that are not ranges. */
  enum Encoding {
    /** Twelve bits, shifted left by twelve, of either sign. */
    SHIFTED12,
    /** Eight bits rotated to any place, or their complement or negation. */
    ROTATED8,
    /** One run of ones, rotated, and repeated to fill the register. */
    BITMASK
  }

  static final Immediates NONE = new Immediates(List.of(), Set.of());

  private final List<Range> ranges;
  private final Set<Encoding> encodings;

  Immediates(List<Range> ranges, Set<Encoding> encodings) {
    this.ranges = ranges;
    this.encodings = encodings;
  }

  /** Whether {@code value}, sign-extended from an operand of {@code bits} bits, can be held. */
  public boolean contains(long value, int bits) {
    for (Range range : ranges) {
      if (range.contains(value)) {
        return true;
      }
    }
    return (encodings.contains(Encoding.SHIFTED12)
            && (value & 0xfff) == 0
            && value > -(1 << 24)
            && value < 1 << 24)
        || (encodings.contains(Encoding.ROTATED8)
            && value == (int) value
            && (isRotatedByte((int) value)
                || isRotatedByte((int) ~value)
                || isRotatedByte((int) -value)))
        || (encodings.contains(Encoding.BITMASK)
            && isBitmask(bits > 32 ? value : value << 32 | (value & 0xffffffffL)));
  }

  private static boolean isRotatedByte(int value) {
    for (int rotation = 0; rotation < Integer.SIZE; rotation++) {
      if (Integer.rotateLeft(value, rotation) >>> 8 == 0) {
        return true;
      }
    }
    return false;
  }

  private static boolean isBitmask(long value) {
    int period = Long.SIZE;
    while (period > 2 && Long.rotateLeft(value, period / 2) == value) {
      period /= 2;
    }
    // A single run in each period has two edges.
    return Long.bitCount(value ^ Long.rotateLeft(value, 1)) == 2 * Long.SIZE / period;
  }
}
