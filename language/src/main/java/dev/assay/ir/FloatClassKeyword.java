package dev.assay.ir;

import dev.assay.arith.FloatClass;
import java.util.Locale;
import java.util.StringJoiner;

/**
 * The keywords of {@code nofpclass}. A union comes before its members, so a greedy spelling is
 * shortest.
 */
public enum FloatClassKeyword {
  ALL(FloatClass.ALL),
  NAN(FloatClass.NAN),
  SNAN(FloatClass.SIGNALING_NAN),
  QNAN(FloatClass.QUIET_NAN),
  INF(FloatClass.INFINITY),
  NINF(FloatClass.NEGATIVE_INFINITY),
  PINF(FloatClass.POSITIVE_INFINITY),
  ZERO(FloatClass.ZERO),
  NZERO(FloatClass.NEGATIVE_ZERO),
  PZERO(FloatClass.POSITIVE_ZERO),
  SUB(FloatClass.SUBNORMAL),
  NSUB(FloatClass.NEGATIVE_SUBNORMAL),
  PSUB(FloatClass.POSITIVE_SUBNORMAL),
  NORM(FloatClass.NORMAL),
  NNORM(FloatClass.NEGATIVE_NORMAL),
  PNORM(FloatClass.POSITIVE_NORMAL);

  private final int mask;

  FloatClassKeyword(int mask) {
    this.mask = mask;
  }

  public int mask() {
    return mask;
  }

  static String spell(long mask) {
    StringJoiner text = new StringJoiner(" ");
    long left = mask;
    for (FloatClassKeyword keyword : values()) {
      if ((left & keyword.mask) == keyword.mask) {
        text.add(keyword.name().toLowerCase(Locale.ROOT));
        left &= ~(long) keyword.mask;
      }
    }
    return text.toString();
  }
}
