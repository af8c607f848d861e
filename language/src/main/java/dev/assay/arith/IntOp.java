package dev.assay.arith;

import static dev.assay.arith.Flags.DISJOINT;
import static dev.assay.arith.Flags.EXACT;
import static dev.assay.arith.Flags.NONE;
import static dev.assay.arith.Flags.NSW;
import static dev.assay.arith.Flags.NUW;
import static dev.assay.arith.Flags.has;
import static dev.assay.arith.NarrowInt.below;
import static dev.assay.arith.NarrowInt.signed;
import static dev.assay.arith.NarrowInt.truncate;

/**
 * The binary integer instructions. Ask {@code isUndefined} first, then {@code isPoison}; the result
 * of {@code apply} means something only when both say no.
 */
public enum IntOp {
  ADD("add", NUW | NSW) {
    @Override
    public long apply(long a, long b, int width) {
      return truncate(a + b, width);
    }

    @Override
    public WideInt apply(WideInt a, WideInt b) {
      return a.add(b);
    }

    @Override
    public boolean isPoison(long a, long b, int width, int flags) {
      return (has(flags, NUW) && NarrowInt.addWrapsUnsigned(a, b, width))
          || (has(flags, NSW) && NarrowInt.addWrapsSigned(a, b, width));
    }

    @Override
    public boolean isPoison(WideInt a, WideInt b, int flags) {
      return (has(flags, NUW) && a.add(b).ult(a))
          || (has(flags, NSW) && a.add(b).slt(a) != b.isNegative());
    }
  },
  SUB("sub", NUW | NSW) {
    @Override
    public long apply(long a, long b, int width) {
      return truncate(a - b, width);
    }

    @Override
    public WideInt apply(WideInt a, WideInt b) {
      return a.sub(b);
    }

    @Override
    public boolean isPoison(long a, long b, int width, int flags) {
      return (has(flags, NUW) && below(a, b, width))
          || (has(flags, NSW) && NarrowInt.subtractWrapsSigned(a, b, width));
    }

    @Override
    public boolean isPoison(WideInt a, WideInt b, int flags) {
      return (has(flags, NUW) && a.ult(b))
          || (has(flags, NSW) && a.sub(b).isNegative() != a.slt(b));
    }
  },
  MUL("mul", NUW | NSW) {
    @Override
    public long apply(long a, long b, int width) {
      return truncate(a * b, width);
    }

    @Override
    public WideInt apply(WideInt a, WideInt b) {
      return a.mul(b);
    }

    @Override
    public boolean isPoison(long a, long b, int width, int flags) {
      return (has(flags, NUW) && NarrowInt.multiplyWrapsUnsigned(a, b, width))
          || (has(flags, NSW) && NarrowInt.multiplyWrapsSigned(a, b, width));
    }

    @Override
    public boolean isPoison(WideInt a, WideInt b, int flags) {
      return (has(flags, NUW) && multiplyWrapsUnsigned(a, b))
          || (has(flags, NSW) && multiplyWrapsSigned(a, b));
    }
  },
  UDIV("udiv", EXACT) {
    @Override
    public long apply(long a, long b, int width) {
      return width < 64 ? a / b : Long.divideUnsigned(a, b);
    }

    @Override
    public WideInt apply(WideInt a, WideInt b) {
      return a.udiv(b);
    }

    @Override
    public boolean isPoison(long a, long b, int width, int flags) {
      return has(flags, EXACT) && b != 0 && UREM.apply(a, b, width) != 0;
    }

    @Override
    public boolean isPoison(WideInt a, WideInt b, int flags) {
      return has(flags, EXACT) && !b.isZero() && !a.urem(b).isZero();
    }
  },
  SDIV("sdiv", EXACT) {
    @Override
    public long apply(long a, long b, int width) {
      return truncate(width == 32 ? (int) a / (int) b : signed(a, width) / signed(b, width), width);
    }

    @Override
    public WideInt apply(WideInt a, WideInt b) {
      return a.sdiv(b);
    }

    @Override
    public boolean isPoison(long a, long b, int width, int flags) {
      return has(flags, EXACT) && b != 0 && SREM.apply(a, b, width) != 0;
    }

    @Override
    public boolean isPoison(WideInt a, WideInt b, int flags) {
      return has(flags, EXACT) && !b.isZero() && !a.srem(b).isZero();
    }
  },
  UREM("urem", NONE) {
    @Override
    public long apply(long a, long b, int width) {
      return width < 64 ? a % b : Long.remainderUnsigned(a, b);
    }

    @Override
    public WideInt apply(WideInt a, WideInt b) {
      return a.urem(b);
    }
  },
  SREM("srem", NONE) {
    @Override
    public long apply(long a, long b, int width) {
      return truncate(width == 32 ? (int) a % (int) b : signed(a, width) % signed(b, width), width);
    }

    @Override
    public WideInt apply(WideInt a, WideInt b) {
      return a.srem(b);
    }
  },
  SHL("shl", NUW | NSW) {
    @Override
    public long apply(long a, long b, int width) {
      return truncate(a << b, width);
    }

    @Override
    public WideInt apply(WideInt a, WideInt b) {
      return a.shl(count(b));
    }

    @Override
    public boolean isPoison(long a, long b, int width, int flags) {
      return !below(b, width, width)
          || (has(flags, NUW) && truncate(a << b, width) >>> b != a)
          || (has(flags, NSW) && signed(a << b, width) >> b != signed(a, width));
    }

    @Override
    public boolean isPoison(WideInt a, WideInt b, int flags) {
      return count(b) == a.width()
          || (has(flags, NUW) && count(b) > a.leadingZeros())
          || (has(flags, NSW) && count(b) >= a.signBits());
    }
  },
  LSHR("lshr", EXACT) {
    @Override
    public long apply(long a, long b, int width) {
      return a >>> b;
    }

    @Override
    public WideInt apply(WideInt a, WideInt b) {
      return a.lshr(count(b));
    }

    @Override
    public boolean isPoison(long a, long b, int width, int flags) {
      return shiftRightIsPoison(a, b, width, flags);
    }

    @Override
    public boolean isPoison(WideInt a, WideInt b, int flags) {
      return shiftRightIsPoison(a, b, flags);
    }
  },
  ASHR("ashr", EXACT) {
    @Override
    public long apply(long a, long b, int width) {
      return truncate(signed(a, width) >> b, width);
    }

    @Override
    public WideInt apply(WideInt a, WideInt b) {
      return a.ashr(count(b));
    }

    @Override
    public boolean isPoison(long a, long b, int width, int flags) {
      return shiftRightIsPoison(a, b, width, flags);
    }

    @Override
    public boolean isPoison(WideInt a, WideInt b, int flags) {
      return shiftRightIsPoison(a, b, flags);
    }
  },
  AND("and", NONE) {
    @Override
    public long apply(long a, long b, int width) {
      return a & b;
    }

    @Override
    public WideInt apply(WideInt a, WideInt b) {
      return a.and(b);
    }
  },
  OR("or", DISJOINT) {
    @Override
    public long apply(long a, long b, int width) {
      return a | b;
    }

    @Override
    public WideInt apply(WideInt a, WideInt b) {
      return a.or(b);
    }

    @Override
    public boolean isPoison(long a, long b, int width, int flags) {
      return has(flags, DISJOINT) && (a & b) != 0;
    }

    @Override
    public boolean isPoison(WideInt a, WideInt b, int flags) {
      return has(flags, DISJOINT) && !a.and(b).isZero();
    }
  },
  XOR("xor", NONE) {
    @Override
    public long apply(long a, long b, int width) {
      return a ^ b;
    }

    @Override
    public WideInt apply(WideInt a, WideInt b) {
      return a.xor(b);
    }
  };

  private final String keyword;
  private final int allowedFlags;

  IntOp(String keyword, int allowedFlags) {
    this.keyword = keyword;
    this.allowedFlags = allowedFlags;
  }

  public abstract long apply(long a, long b, int width);

  public abstract WideInt apply(WideInt a, WideInt b);

  /** Whether {@link #isSmall} costs less than {@link #isPoison} does under these flags. */
  public boolean hasQuickTest(int flags) {
    return (this == MUL || this == SHL)
        ? flags != NONE
        : (this == ADD || this == SUB) && flags == (NUW | NSW);
  }

  /** Whether the operands are so small that no flag can be broken, where there is a quick test. */
  public boolean isSmall(long a, long b, int width) {
    return switch (this) {
      case ADD -> !NarrowInt.isNegative(a | b | (a + b), width);
      case SUB -> !NarrowInt.isNegative(a | b | (a - b), width);
      case MUL -> (a | b) >>> ((width - 1) / 2) == 0;
      case SHL -> b >>> 6 == 0 && b < width && a >>> (width - 1 - b) == 0;
      default -> false;
    };
  }

  /** Whether operands that are not themselves poison give poison. */
  public boolean isPoison(long a, long b, int width, int flags) {
    return false;
  }

  public boolean isPoison(WideInt a, WideInt b, int flags) {
    return false;
  }

  /** Whether this is a division by zero, or a signed division that overflows. */
  public final boolean isUndefined(long a, long b, int width) {
    return isDivision()
        && (b == 0
            || (isSignedDivision() && b == NarrowInt.mask(width) && a == NarrowInt.signBit(width)));
  }

  public final boolean isUndefined(WideInt a, WideInt b) {
    return isDivision() && (b.isZero() || (isSignedDivision() && b.isAllOnes() && a.isSignedMin()));
  }

  public String keyword() {
    return keyword;
  }

  /** The {@link Flags} that the instruction may carry. */
  public int allowedFlags() {
    return allowedFlags;
  }

  /** Whether this is a quotient or a remainder: the operations that can be undefined. */
  public final boolean isDivision() {
    return this == UDIV || this == UREM || isSignedDivision();
  }

  public final boolean isSignedDivision() {
    return this == SDIV || this == SREM;
  }

  public final boolean isShift() {
    return this == SHL || this == LSHR || this == ASHR;
  }

  public final boolean isBitwise() {
    return this == AND || this == OR || this == XOR;
  }

  public final boolean isCommutative() {
    return this == ADD || this == MUL || isBitwise();
  }

  public final boolean isAssociative() {
    return isCommutative();
  }

  private static int count(WideInt amount) {
    return (int) amount.limited(amount.width());
  }

  private static boolean shiftRightIsPoison(long a, long b, int width, int flags) {
    return !below(b, width, width) || (has(flags, EXACT) && a >>> b << b != a);
  }

  private static boolean shiftRightIsPoison(WideInt a, WideInt b, int flags) {
    return count(b) == a.width() || (has(flags, EXACT) && count(b) > a.trailingZeros());
  }

  private static boolean multiplyWrapsUnsigned(WideInt a, WideInt b) {
    int bits = a.activeBits() + b.activeBits();
    if (bits != a.width() + 1) {
      return bits > a.width();
    }
    // The product has at most one bit too many, so half of it cannot wrap.
    WideInt half = a.lshr(1).mul(b);
    return half.isNegative() || (a.testBit(0) && a.mul(b).ult(b));
  }

  private static boolean multiplyWrapsSigned(WideInt a, WideInt b) {
    WideInt magnitude = a.abs().mul(b.abs());
    boolean reachesMin = a.isNegative() != b.isNegative() && magnitude.isSignedMin();
    return multiplyWrapsUnsigned(a.abs(), b.abs()) || (magnitude.isNegative() && !reachesMin);
  }
}
