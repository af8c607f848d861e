package dev.assay.arith;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;

/**
 * A set of integers, given by the bits that are zero in all of them and those that are one in all.
 * Each operation gives a set that holds every result that is neither poison nor undefined.
 */
public record KnownBits(WideInt zero, WideInt one) {
  /** The outcome of a comparison over all the values of two sets. */
  public enum Truth {
    ALWAYS,
    NEVER,
    UNKNOWN
  }

  public static KnownBits unknown(int width) {
    WideInt none = WideInt.zero(width);
    return new KnownBits(none, none);
  }

  public static KnownBits constant(WideInt value) {
    return new KnownBits(value.not(), value);
  }

  /** The values that agree with {@code value} outside the bits of {@code unknown}. */
  public static KnownBits partly(WideInt value, WideInt unknown) {
    return new KnownBits(value.or(unknown).not(), value.and(unknown.not()));
  }

  /** The bits that all values from {@code min} to {@code max}, unsigned and inclusive, share. */
  public static KnownBits between(WideInt min, WideInt max) {
    return partly(min, WideInt.lowBits(min.width(), min.xor(max).activeBits()));
  }

  public int width() {
    return zero.width();
  }

  /** The mask of the bits that are not known. */
  public WideInt unknownBits() {
    return zero.or(one).not();
  }

  /** Whether the set holds every value. */
  public boolean isUnknown() {
    return zero.isZero() && one.isZero();
  }

  /** Whether the set has one value, which is then {@link #one}. */
  public boolean isConstant() {
    return zero.popCount() + one.popCount() == width() && !hasConflict();
  }

  /** Whether some bit is said to be both zero and one, so that the set is empty. */
  public boolean hasConflict() {
    return zero.intersects(one);
  }

  public boolean contains(WideInt value) {
    return !value.intersects(zero) && value.and(one).equals(one);
  }

  public boolean isNegative() {
    return one.isNegative();
  }

  public boolean isNonNegative() {
    return zero.isNegative();
  }

  public boolean isNonZero() {
    return !one.isZero();
  }

  public WideInt unsignedMin() {
    return one;
  }

  public WideInt unsignedMax() {
    return zero.not();
  }

  public WideInt signedMin() {
    return isNonNegative() ? one : one.setBit(width() - 1);
  }

  public WideInt signedMax() {
    return isNegative() ? zero.not() : zero.not().clearBit(width() - 1);
  }

  public int minLeadingZeros() {
    return zero.leadingOnes();
  }

  public int minTrailingZeros() {
    return zero.trailingOnes();
  }

  public int minSignBits() {
    return Math.max(1, Math.max(zero.leadingOnes(), one.leadingOnes()));
  }

  /** What is known of a value that is in this set or in the other, as of a phi or a select. */
  public KnownBits either(KnownBits other) {
    return new KnownBits(zero.and(other.zero), one.and(other.one));
  }

  /** What is known of a value that is in both sets. */
  public KnownBits both(KnownBits other) {
    return new KnownBits(zero.or(other.zero), one.or(other.one));
  }

  public KnownBits not() {
    return new KnownBits(/* zero= */ one, /* one= */ zero);
  }

  /** The result of a cast between integers: a sign extension for {@code sext}, else a zero one. */
  @TruffleBoundary
  public KnownBits cast(CastOp op, int to) {
    return partly(op.apply(one, to), op.apply(unknownBits(), to));
  }

  /** The result of {@code op} with this as its left operand. */
  @TruffleBoundary
  public KnownBits apply(IntOp op, KnownBits other) {
    if (isConstant() && other.isConstant()) {
      return op.isUndefined(one, other.one) || op.isPoison(one, other.one, Flags.NONE)
          ? unknown(width())
          : constant(op.apply(one, other.one));
    }
    return switch (op) {
      case AND -> new KnownBits(zero.or(other.zero), one.and(other.one));
      case OR -> new KnownBits(zero.and(other.zero), one.or(other.one));
      case XOR -> partly(one.xor(other.one), unknownBits().or(other.unknownBits()));
      case ADD -> add(other);
      case SUB -> not().add(other).not();
      case MUL -> multiply(other);
      case SHL, LSHR, ASHR -> shift(op, other);
      case UDIV -> divide(other);
      case UREM ->
          lowRemainder(other).both(atMost(unsignedMax().umin(other.unsignedMax().add(-1))));
      case SDIV -> isNonNegative() && other.isNonNegative() ? divide(other) : unknown(width());
      case SREM -> isNonNegative() ? signedRemainder(other) : lowRemainder(other);
    };
  }

  /** As {@link #apply(IntOp, KnownBits)}, and with the sign that {@code nsw} implies. */
  public KnownBits apply(IntOp op, KnownBits other, int flags) {
    KnownBits result = apply(op, other);
    if (!Flags.has(flags, Flags.NSW) || !(isNegative() || isNonNegative())) {
      return result;
    }
    KnownBits sign = signWithoutOverflow(op, other);
    WideInt top = WideInt.signedMin(width());
    KnownBits refined = result.both(new KnownBits(sign.zero.and(top), sign.one.and(top)));
    return refined.hasConflict() ? result : refined;
  }

  @TruffleBoundary
  public Truth compare(IntPredicate predicate, KnownBits other) {
    if (predicate.isEquality()) {
      boolean differ = both(other).hasConflict();
      if (!differ && !(isConstant() && other.isConstant())) {
        return Truth.UNKNOWN;
      }
      return differ == (predicate == IntPredicate.NE) ? Truth.ALWAYS : Truth.NEVER;
    }
    boolean signed = predicate.isSigned();
    boolean atLeast =
        predicate.apply(
            signed ? signedMin() : unsignedMin(), signed ? other.signedMax() : other.unsignedMax());
    boolean atMost =
        predicate.apply(
            signed ? signedMax() : unsignedMax(), signed ? other.signedMin() : other.unsignedMin());
    return atLeast != atMost ? Truth.UNKNOWN : atLeast ? Truth.ALWAYS : Truth.NEVER;
  }

  private KnownBits signWithoutOverflow(IntOp op, KnownBits other) {
    boolean sameSign =
        (isNegative() && other.isNegative()) || (isNonNegative() && other.isNonNegative());
    return switch (op) {
      case ADD -> either(other);
      case SUB -> either(other.not());
      case SHL -> this;
      case MUL -> sameSign ? constant(WideInt.zero(width())) : unknown(width());
      default -> unknown(width());
    };
  }

  /** A carry can differ only where the least and the greatest sum do. */
  private KnownBits add(KnownBits other) {
    WideInt least = one.add(other.one);
    WideInt greatest = unsignedMax().add(other.unsignedMax());
    return partly(least, least.xor(greatest).or(unknownBits()).or(other.unknownBits()));
  }

  private KnownBits multiply(KnownBits other) {
    if (other.isConstant() && other.one.isPowerOfTwo()) {
      return shiftBy(IntOp.SHL, WideInt.of(width(), other.one.log2()));
    }
    // An unknown bit of one factor can reach no lower than the other factor's lowest possible one.
    int knownLow =
        Math.min(
            unknownBits().trailingZeros() + other.minTrailingZeros(),
            other.unknownBits().trailingZeros() + minTrailingZeros());
    KnownBits low = partly(one.mul(other.one), WideInt.lowBits(width(), knownLow).not());
    return IntOp.MUL.isPoison(unsignedMax(), other.unsignedMax(), Flags.NUW)
        ? low
        : low.both(between(one.mul(other.one), unsignedMax().mul(other.unsignedMax())));
  }

  private KnownBits divide(KnownBits divisor) {
    if (divisor.isConstant() && divisor.one.isPowerOfTwo()) {
      return shiftBy(IntOp.LSHR, WideInt.of(width(), divisor.one.log2()));
    }
    WideInt least = WideInt.one(width());
    return between(
        one.udiv(divisor.unsignedMax().umax(least)), unsignedMax().udiv(divisor.one.umax(least)));
  }

  /** Taking away multiples of the divisor leaves alone the bits below its lowest one. */
  private KnownBits lowRemainder(KnownBits divisor) {
    WideInt kept = WideInt.lowBits(width(), divisor.minTrailingZeros() % width());
    return new KnownBits(zero.and(kept), one.and(kept));
  }

  private KnownBits signedRemainder(KnownBits divisor) {
    return divisor.isNonNegative()
        ? apply(IntOp.UREM, divisor)
        : lowRemainder(divisor).both(atMost(unsignedMax()));
  }

  private KnownBits shift(IntOp op, KnownBits amount) {
    if (amount.isConstant() && amount.one.limited(width()) < width()) {
      return shiftBy(op, amount.one);
    }
    KnownBits result = null;
    long last = amount.unsignedMax().limited(width() - 1L);
    for (long count = amount.one.limited(width()); count <= last; count++) {
      WideInt candidate = WideInt.of(width(), count);
      if (amount.contains(candidate)) {
        KnownBits shifted = shiftBy(op, candidate);
        result = result == null ? shifted : result.either(shifted);
      }
    }
    return result == null ? unknown(width()) : result;
  }

  private KnownBits shiftBy(IntOp op, WideInt count) {
    return partly(op.apply(one, count), op.apply(unknownBits(), count));
  }

  private static KnownBits atMost(WideInt max) {
    return between(WideInt.zero(max.width()), max);
  }
}
