package dev.assay.arith;

import static dev.assay.arith.NarrowInt.below;
import static dev.assay.arith.NarrowInt.mask;
import static dev.assay.arith.NarrowInt.signed;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;

/** The integer intrinsics whose two operands and result have one type. */
public enum IntBinaryOp {
  SMIN("smin") {
    @Override
    public long apply(long a, long b, int width) {
      return signed(a, width) < signed(b, width) ? a : b;
    }

    @Override
    public WideInt apply(WideInt a, WideInt b) {
      return a.smin(b);
    }
  },
  SMAX("smax") {
    @Override
    public long apply(long a, long b, int width) {
      return signed(a, width) < signed(b, width) ? b : a;
    }

    @Override
    public WideInt apply(WideInt a, WideInt b) {
      return a.smax(b);
    }
  },
  UMIN("umin") {
    @Override
    public long apply(long a, long b, int width) {
      return below(a, b, width) ? a : b;
    }

    @Override
    public WideInt apply(WideInt a, WideInt b) {
      return a.umin(b);
    }
  },
  UMAX("umax") {
    @Override
    public long apply(long a, long b, int width) {
      return below(a, b, width) ? b : a;
    }

    @Override
    public WideInt apply(WideInt a, WideInt b) {
      return a.umax(b);
    }
  },
  SADD_SAT("sadd.sat") {
    @Override
    public long apply(long a, long b, int width) {
      return IntOp.ADD.isPoison(a, b, width, Flags.NSW)
          ? signedLimit(a, width)
          : IntOp.ADD.apply(a, b, width);
    }

    @Override
    public WideInt apply(WideInt a, WideInt b) {
      return IntOp.ADD.isPoison(a, b, Flags.NSW) ? signedLimit(a) : IntOp.ADD.apply(a, b);
    }
  },
  UADD_SAT("uadd.sat") {
    @Override
    public long apply(long a, long b, int width) {
      return IntOp.ADD.isPoison(a, b, width, Flags.NUW)
          ? mask(width)
          : IntOp.ADD.apply(a, b, width);
    }

    @Override
    public WideInt apply(WideInt a, WideInt b) {
      return IntOp.ADD.isPoison(a, b, Flags.NUW)
          ? WideInt.allOnes(a.width())
          : IntOp.ADD.apply(a, b);
    }
  },
  SSUB_SAT("ssub.sat") {
    @Override
    public long apply(long a, long b, int width) {
      return IntOp.SUB.isPoison(a, b, width, Flags.NSW)
          ? signedLimit(a, width)
          : IntOp.SUB.apply(a, b, width);
    }

    @Override
    public WideInt apply(WideInt a, WideInt b) {
      return IntOp.SUB.isPoison(a, b, Flags.NSW) ? signedLimit(a) : IntOp.SUB.apply(a, b);
    }
  },
  USUB_SAT("usub.sat") {
    @Override
    public long apply(long a, long b, int width) {
      return IntOp.SUB.isPoison(a, b, width, Flags.NUW) ? 0 : IntOp.SUB.apply(a, b, width);
    }

    @Override
    public WideInt apply(WideInt a, WideInt b) {
      return IntOp.SUB.isPoison(a, b, Flags.NUW) ? WideInt.zero(a.width()) : IntOp.SUB.apply(a, b);
    }
  },
  SSHL_SAT("sshl.sat") {
    @Override
    public long apply(long a, long b, int width) {
      return IntOp.SHL.isPoison(a, b, width, Flags.NSW)
          ? signedLimit(a, width)
          : IntOp.SHL.apply(a, b, width);
    }

    @Override
    public WideInt apply(WideInt a, WideInt b) {
      return IntOp.SHL.isPoison(a, b, Flags.NSW) ? signedLimit(a) : IntOp.SHL.apply(a, b);
    }
  },
  USHL_SAT("ushl.sat") {
    @Override
    public long apply(long a, long b, int width) {
      return IntOp.SHL.isPoison(a, b, width, Flags.NUW)
          ? mask(width)
          : IntOp.SHL.apply(a, b, width);
    }

    @Override
    public WideInt apply(WideInt a, WideInt b) {
      return IntOp.SHL.isPoison(a, b, Flags.NUW)
          ? WideInt.allOnes(a.width())
          : IntOp.SHL.apply(a, b);
    }
  },
  CLMUL("clmul") {
    @Override
    public long apply(long a, long b, int width) {
      return carrylessProduct(WideInt.of(width, a), WideInt.of(width, b)).low();
    }

    @Override
    public WideInt apply(WideInt a, WideInt b) {
      return carrylessProduct(a, b);
    }
  };

  private final String keyword;

  IntBinaryOp(String keyword) {
    this.keyword = keyword;
  }

  /** The intrinsic's name, without {@code llvm.} and type suffixes. */
  public String keyword() {
    return keyword;
  }

  public abstract long apply(long a, long b, int width);

  public abstract WideInt apply(WideInt a, WideInt b);

  public final boolean isPoison(long a, long b, int width) {
    return (this == SSHL_SAT || this == USHL_SAT) && IntOp.SHL.isPoison(a, b, width, Flags.NONE);
  }

  public final boolean isPoison(WideInt a, WideInt b) {
    return (this == SSHL_SAT || this == USHL_SAT) && IntOp.SHL.isPoison(a, b, Flags.NONE);
  }

  /** A signed sum, difference or shift can overflow only in the direction of its first operand. */
  private static long signedLimit(long a, int width) {
    return NarrowInt.signedMax(width) + (a >>> (width - 1));
  }

  private static WideInt signedLimit(WideInt a) {
    return a.isNegative() ? WideInt.signedMin(a.width()) : WideInt.signedMax(a.width());
  }

  @TruffleBoundary
  private static WideInt carrylessProduct(WideInt a, WideInt b) {
    WideInt product = WideInt.zero(a.width());
    for (int bit = 0; bit < b.width(); bit++) {
      if (b.testBit(bit)) {
        product = product.xor(a.shl(bit));
      }
    }
    return product;
  }
}
