package dev.assay.arith;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;

/**
 * The conversion instructions. The overloads go by what is converted: a width stands for an integer
 * and a format for a float. Casts of pointers resize the address as an unsigned integer; provenance
 * is the interpreter's concern.
 */
public enum CastOp {
  TRUNC("trunc", Flags.NUW | Flags.NSW),
  ZEXT("zext", Flags.NNEG),
  SEXT("sext", Flags.NONE),
  FPTRUNC("fptrunc", Flags.FAST),
  FPEXT("fpext", Flags.FAST),
  FPTOUI("fptoui", Flags.NONE),
  FPTOSI("fptosi", Flags.NONE),
  UITOFP("uitofp", Flags.NNEG),
  SITOFP("sitofp", Flags.NONE),
  PTRTOINT("ptrtoint", Flags.NONE),
  PTRTOADDR("ptrtoaddr", Flags.NONE),
  INTTOPTR("inttoptr", Flags.NONE),
  BITCAST("bitcast", Flags.NONE),
  ADDRSPACECAST("addrspacecast", Flags.NONE);

  private final String keyword;
  private final int allowedFlags;

  CastOp(String keyword, int allowedFlags) {
    this.keyword = keyword;
    this.allowedFlags = allowedFlags;
  }

  public String keyword() {
    return keyword;
  }

  /** The {@link Flags} that the instruction may carry. */
  public int allowedFlags() {
    return allowedFlags;
  }

  /** Integer to integer. */
  public long apply(long a, int from, int to) {
    return NarrowInt.truncate(this == SEXT ? NarrowInt.signed(a, from) : a, to);
  }

  public WideInt apply(WideInt a, int to) {
    return a.extend(to, this == SEXT);
  }

  /** Float to float. */
  public long apply(long a, FloatFormat from, FloatFormat to) {
    return to.fromDouble(from.toDouble(a));
  }

  public WideInt apply(WideInt a, FloatFormat from, FloatFormat to) {
    return SoftFloat.convert(a, from, to);
  }

  /** Float to integer. Out of range, the result saturates as {@code llvm.fpto[su]i.sat} does. */
  public long apply(long a, FloatFormat from, int to) {
    double value = from.toDouble(a);
    if (this == FPTOSI) {
      long max = NarrowInt.signedMax(to);
      return NarrowInt.truncate(Math.max(~max, Math.min(max, (long) value)), to);
    }
    if (value >= powerOfTwo(to)) {
      return NarrowInt.mask(to);
    }
    return value >= 0x1p63 ? (long) (value - 0x1p63) | Long.MIN_VALUE : Math.max(0, (long) value);
  }

  public WideInt apply(WideInt a, FloatFormat from, int to) {
    return SoftFloat.toInteger(a, from, to, this == FPTOSI, Rounding.TOWARD_ZERO);
  }

  /** Integer to float. */
  public long apply(long a, int from, FloatFormat to) {
    if (to != FloatFormat.DOUBLE && to != FloatFormat.FLOAT) {
      return toSmallFloat(a, from, to);
    }
    long value = this == SITOFP ? NarrowInt.signed(a, from) : a;
    if (this == UITOFP && from == 64 && a < 0) {
      // Keeping the lowest bit lets the halved value round as the whole one does.
      long half = a >>> 1 | (a & 1);
      return to == FloatFormat.FLOAT
          ? FloatFormat.floatBits((float) half * 2)
          : to.fromDouble((double) half * 2);
    }
    return to == FloatFormat.FLOAT
        ? FloatFormat.floatBits((float) value)
        : to.fromDouble((double) value);
  }

  public WideInt apply(WideInt a, FloatFormat to) {
    return SoftFloat.fromInteger(a, this == SITOFP, to);
  }

  /** Integer to integer. */
  public boolean isPoison(long a, int from, int to, int flags) {
    return (Flags.has(flags, Flags.NNEG) && NarrowInt.isNegative(a, from))
        || (Flags.has(flags, Flags.NUW) && NarrowInt.truncate(a, to) != a)
        || (Flags.has(flags, Flags.NSW) && NarrowInt.signed(a, to) != NarrowInt.signed(a, from));
  }

  public boolean isPoison(WideInt a, int to, int flags) {
    return (Flags.has(flags, Flags.NNEG) && a.isNegative())
        || (Flags.has(flags, Flags.NUW) && !a.fitsUnsigned(to))
        || (Flags.has(flags, Flags.NSW) && !a.fitsSigned(to));
  }

  public boolean isPoison(WideInt a, FloatFormat from, FloatFormat to, int flags) {
    return Flags.hasAny(flags, Flags.NNAN | Flags.NINF) && to.violates(apply(a, from, to), flags);
  }

  /** Float to integer: whether the value, rounded toward zero, is out of range. */
  public boolean isPoison(long a, FloatFormat from, int to) {
    double value = from.toDouble(a);
    if (this == FPTOUI) {
      return !(value > -1 && value < powerOfTwo(to));
    }
    double limit = powerOfTwo(to - 1);
    // Past 53 bits there is no double between the limit and the next integer.
    return !(value < limit && (to > 53 ? value >= -limit : value > -limit - 1));
  }

  public boolean isPoison(WideInt a, FloatFormat from, int to) {
    return !SoftFloat.fitsInteger(a, from, to, this == FPTOSI, Rounding.TOWARD_ZERO);
  }

  /** Integer to float. */
  public boolean isPoison(long a, int from, FloatFormat to, int flags) {
    return Flags.has(flags, Flags.NNEG) && NarrowInt.isNegative(a, from);
  }

  public boolean isPoison(WideInt a, int flags) {
    return Flags.has(flags, Flags.NNEG) && a.isNegative();
  }

  @TruffleBoundary
  private long toSmallFloat(long a, int from, FloatFormat to) {
    return apply(WideInt.ofUnsigned(from, a), to).low();
  }

  private static double powerOfTwo(int power) {
    return Double.longBitsToDouble((1023L + power) << 52);
  }
}
