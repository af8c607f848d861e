package dev.assay.analysis.simplify;

import dev.assay.analysis.BitFacts;
import dev.assay.arith.Flags;
import dev.assay.arith.IntPredicate;
import dev.assay.arith.KnownBits;
import dev.assay.arith.WideInt;
import dev.assay.ir.Call;
import dev.assay.ir.Constants;
import dev.assay.ir.IntBinary;
import dev.assay.ir.IntRange;
import dev.assay.ir.Value;
import org.jspecify.annotations.Nullable;

/**
 * The integers from {@code first} to {@code last}, both included, wrapping round. It is never
 * empty.
 */
public record ValueRange(WideInt first, WideInt last) {
  private static final int MAX_DEPTH = 3;

  /** A range that holds every lane of an integer value, unless that is poison. */
  public static ValueRange of(Value value) {
    return of(value, 0);
  }

  /** The values {@code x} for which {@code x predicate bound} holds; null if there are none. */
  public static @Nullable ValueRange satisfying(IntPredicate predicate, WideInt bound) {
    if (predicate.isEquality()) {
      return predicate == IntPredicate.EQ
          ? new ValueRange(bound, bound)
          : new ValueRange(bound.add(1), bound.add(-1));
    }
    WideInt least =
        predicate.isSigned() ? WideInt.signedMin(bound.width()) : WideInt.zero(bound.width());
    WideInt end = predicate.isLess() ? least : least.add(-1);
    if (predicate.isStrict() && bound.equals(end)) {
      return null;
    }
    int step = predicate.isStrict() ? 1 : 0;
    return predicate.isLess()
        ? new ValueRange(end, bound.add(-step))
        : new ValueRange(bound.add(step), end);
  }

  /** One less than the number of values. */
  public WideInt span() {
    return last.sub(first);
  }

  public boolean contains(WideInt value) {
    return value.sub(first).ule(span());
  }

  public ValueRange plus(WideInt offset) {
    return new ValueRange(first.add(offset), last.add(offset));
  }

  /** Whether {@code x predicate bound} holds for all the values, or for none. */
  public KnownBits.Truth compare(IntPredicate predicate, WideInt bound) {
    if (!meets(satisfying(predicate, bound))) {
      return KnownBits.Truth.NEVER;
    }
    return meets(satisfying(predicate.inverse(), bound))
        ? KnownBits.Truth.UNKNOWN
        : KnownBits.Truth.ALWAYS;
  }

  private boolean meets(@Nullable ValueRange other) {
    return other != null && (contains(other.first) || other.contains(first));
  }

  private ValueRange orNarrower(@Nullable ValueRange other) {
    return other != null && other.span().ult(span()) ? other : this;
  }

  private static ValueRange of(Value value, int depth) {
    return of(value, BitFacts.of(value), depth);
  }

  static ValueRange of(Value value, KnownBits known, int depth) {
    WideInt limit = WideInt.signedMax(known.width()).lshr(BitFacts.signBits(value, known) - 1);
    IntRange declared = BitFacts.declaredRange(value);
    return new ValueRange(known.unsignedMin(), known.unsignedMax())
        .orNarrower(new ValueRange(known.signedMin(), known.signedMax()))
        .orNarrower(new ValueRange(limit.not(), limit))
        .orNarrower(
            declared == null ? null : new ValueRange(declared.lower(), declared.upper().add(-1)))
        .orNarrower(depth < MAX_DEPTH ? byDefinition(value, depth + 1) : null);
  }

  private static @Nullable ValueRange byDefinition(Value value, int depth) {
    if (value instanceof Call call) {
      IntPredicate order = BitFacts.extremumOrder(call);
      WideInt bound = order == null ? null : Constants.intValue(call.argument(1));
      return order == null || bound == null ? null : satisfying(order, bound);
    }
    if (!(value instanceof IntBinary binary)) {
      return null;
    }
    WideInt constant = Constants.intValue(binary.right());
    if (constant == null || constant.isZero()) {
      return null;
    }
    WideInt zero = WideInt.zero(constant.width());
    return switch (binary.op()) {
      case ADD ->
          of(binary.left(), depth)
              .plus(constant)
              .orNarrower(binary.hasFlag(Flags.NUW) ? new ValueRange(constant, zero.not()) : null);
      case SUB -> of(binary.left(), depth).plus(constant.negate());
      case AND -> new ValueRange(zero, constant);
      case UREM -> new ValueRange(zero, constant.add(-1));
      case UDIV -> new ValueRange(zero, zero.not().udiv(constant));
      case SREM -> new ValueRange(constant.abs().add(-1).negate(), constant.abs().add(-1));
      case MUL, SDIV, SHL, LSHR, ASHR, OR, XOR -> null;
    };
  }
}
