package dev.assay.ir;

import java.util.Locale;
import java.util.StringJoiner;

/**
 * The classes of floating-point values, with the bits that {@code nofpclass} and {@code
 * llvm.is.fpclass} give them.
 */
public enum FloatClass {
  // Unions come before their members, so that a greedy spelling is the shortest.
  ALL(0x3ff),
  NAN(3),
  SNAN(1),
  QNAN(2),
  INF(0x204),
  NINF(4),
  PINF(0x200),
  ZERO(0x60),
  NZERO(0x20),
  PZERO(0x40),
  SUB(0x90),
  NSUB(0x10),
  PSUB(0x80),
  NORM(0x108),
  NNORM(8),
  PNORM(0x100);

  private final int mask;

  FloatClass(int mask) {
    this.mask = mask;
  }

  public int mask() {
    return mask;
  }

  public String keyword() {
    return name().toLowerCase(Locale.ROOT);
  }

  static String spell(long mask) {
    StringJoiner text = new StringJoiner(" ");
    long left = mask;
    for (FloatClass floatClass : values()) {
      if ((left & floatClass.mask) == floatClass.mask) {
        text.add(floatClass.keyword());
        left &= ~(long) floatClass.mask;
      }
    }
    return text.toString();
  }
}
