package dev.assay.arith;

import static dev.assay.arith.NarrowInt.signed;
import static dev.assay.arith.NarrowInt.truncate;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import java.util.Locale;

/** The integer intrinsics of one operand. */
public enum IntUnaryOp {
  CTPOP {
    @Override
    public long apply(long a, int width) {
      return Long.bitCount(a);
    }

    @Override
    public WideInt apply(WideInt a) {
      return WideInt.of(a.width(), a.popCount());
    }
  },
  CTLZ {
    @Override
    public long apply(long a, int width) {
      return Long.numberOfLeadingZeros(a) - (64L - width);
    }

    @Override
    public WideInt apply(WideInt a) {
      return WideInt.of(a.width(), a.leadingZeros());
    }
  },
  CTTZ {
    @Override
    public long apply(long a, int width) {
      return Long.numberOfTrailingZeros(a | ~NarrowInt.mask(width));
    }

    @Override
    public WideInt apply(WideInt a) {
      return WideInt.of(a.width(), a.trailingZeros());
    }
  },
  BSWAP {
    @Override
    public long apply(long a, int width) {
      return Long.reverseBytes(a) >>> -width;
    }

    @Override
    public WideInt apply(WideInt a) {
      return reverseWords(a, this);
    }
  },
  BITREVERSE {
    @Override
    public long apply(long a, int width) {
      return Long.reverse(a) >>> -width;
    }

    @Override
    public WideInt apply(WideInt a) {
      return reverseWords(a, this);
    }
  },
  ABS {
    @Override
    public long apply(long a, int width) {
      return truncate(Math.abs(signed(a, width)), width);
    }

    @Override
    public WideInt apply(WideInt a) {
      return a.abs();
    }
  };

  /** The intrinsic's name, without {@code llvm.} and type suffixes. */
  public String keyword() {
    return name().toLowerCase(Locale.ROOT);
  }

  public abstract long apply(long a, int width);

  public abstract WideInt apply(WideInt a);

  /** Whether the intrinsic has a second argument that can make one input poison. */
  public final boolean hasPoisonArgument() {
    return this == CTLZ || this == CTTZ || this == ABS;
  }

  /** Whether {@code a} gives poison, provided that the second argument is true. */
  public final boolean isPoison(long a, int width) {
    return hasPoisonArgument() && a == (this == ABS ? NarrowInt.signBit(width) : 0);
  }

  public final boolean isPoison(WideInt a) {
    return hasPoisonArgument() && (this == ABS ? a.isSignedMin() : a.isZero());
  }

  @TruffleBoundary
  private static WideInt reverseWords(WideInt a, IntUnaryOp withinWord) {
    int padded = Math.ceilDiv(a.width(), 64) * 64;
    WideInt result = WideInt.zero(padded);
    for (int position = 0; position < padded; position += 64) {
      long word = withinWord.apply(a.lshr(position).low(), 64);
      result = result.shl(64).or(WideInt.ofUnsigned(padded, word));
    }
    return result.extract(padded - a.width(), a.width());
  }
}
