package dev.assay.semantics;

import dev.assay.arith.Flags;
import dev.assay.arith.FloatBinaryOp;
import dev.assay.arith.FloatFormat;
import dev.assay.arith.FloatOp;
import dev.assay.arith.FloatUnaryOp;
import dev.assay.arith.MathFunction;
import dev.assay.arith.MultiplyAdd;
import dev.assay.arith.WideInt;
import dev.assay.ir.FloatType;
import dev.assay.ir.Intrinsic;
import dev.assay.ir.Opcode;
import dev.assay.ir.Type;
import dev.assay.runtime.Choices;
import dev.assay.runtime.FloatBounds;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Uncertain;
import dev.assay.runtime.Uncertain.Spread;
import dev.assay.runtime.Values;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a floating-point operation may give besides the exact result: other NaNs, and fast-math.
 * When choices are tracked, the result carries bounds on all of it into the operations that follow.
 */
public final class FloatFreedom {
  /** How many roundings an unfused product, a reciprocal or a library routine may be off by. */
  private static final int SLACK = 2;

  private FloatFreedom() {}

  /**
   * The result of a call of the math library, which an optimizer may fold with another library or
   * replace by an intrinsic.
   *
   * @param exact whether IEEE 754 fixes the routine's result
   */
  public static Object ofRoutine(
      Machine machine, FloatFormat format, int flags, boolean exact, Object result) {
    if (!machine.choices().isTracking() || !Values.isPlainScalar(result)) {
      return result;
    }
    WideInt bits = Values.bits(result, format.width());
    if (format.violates(bits, flags)) {
      return machine.poison("its result breaks its fast-math flags");
    }
    if (Flags.hasAny(flags, Flags.AFN | Flags.REASSOC)) {
      return anything(
          machine, result, format.width(), Flags.hasAny(flags, Flags.NNAN | Flags.NINF));
    }
    if (format.isNaN(bits)) {
      return bounded(machine, result, nanBits(format), false, FloatBounds.onlyNaN(format));
    }
    if (exact) {
      return format.isZero(bits) && Flags.has(flags, Flags.NSZ)
          ? machine.choices().chose(result, WideInt.signedMin(format.width()))
          : result;
    }
    if (format.isZero(bits) && !Flags.has(flags, Flags.NSZ)) {
      // Libraries may round to zero or not, but agree on the sign.
      return machine.choices().chose(result, WideInt.lowBits(format.width(), SLACK));
    }
    return within(machine, result, loosened(FloatCorners.hull(List.of(bits), format)), false);
  }

  /** What the operation chooses may follow an undef operand, so two uses need not see the same. */
  static Object settle(Machine machine, LaneOp op, Object[] operands, Object result) {
    Object open = choose(machine, op, operands, result);
    return open instanceof Uncertain some
            && some.spread() == Spread.CHOSEN
            && Stream.of(operands)
                .anyMatch(
                    operand ->
                        operand instanceof Uncertain given && given.spread() != Spread.CHOSEN)
        ? new Uncertain(
            some.value(),
            some.free(),
            Spread.UNKNOWN,
            List.of(),
            some.mayBePoison(),
            some.origin(),
            some.detail())
        : open;
  }

  private static Object choose(Machine machine, LaneOp op, Object[] operands, Object result) {
    Object picked = pick(machine.choices(), op, result);
    if (!machine.choices().isTracking()
        || isForced(op, operands, result)
        || (result instanceof Uncertain some && some.spread() == Spread.ALL)) {
      return picked;
    }
    machine.choices().spend(12);
    FloatCorners corners = FloatCorners.of(machine, op, operands);
    if (corners == null) {
      return anything(machine, picked, op.resultWidth(), Lifting.mayBePoison(result));
    }
    WideInt witness = Values.bits(Uncertain.valueOf(picked), op.resultWidth());
    WideInt differing = WideInt.zero(witness.width());
    for (WideInt other : corners.results()) {
      differing = differing.or(other.xor(witness));
    }
    if (op.resultType() instanceof FloatType real) {
      return settleFloat(machine, op, operands, picked, corners, differing, real.format());
    }
    WideInt free =
        corners.isComplete()
            ? differing
            : corners.mayBePoison() ? WideInt.allOnes(witness.width()) : downFromTop(differing);
    return bounded(machine, picked, free, corners.mayBePoison(), null);
  }

  private static Object settleFloat(
      Machine machine,
      LaneOp op,
      Object[] operands,
      Object result,
      FloatCorners corners,
      WideInt differing,
      FloatFormat format) {
    FloatBounds bounds = FloatCorners.hull(corners.results(), format);
    Object meaning = op.meaning();
    boolean rounds =
        (meaning instanceof FloatOp && meaning != FloatOp.FREM)
            || meaning instanceof MultiplyAdd
            || meaning == FloatUnaryOp.SQRT;
    boolean finiteOnly = Flags.hasAny(op.flags(), Flags.NNAN | Flags.NINF);
    boolean mayBePoison = corners.mayBePoison();
    if (rounds && Flags.has(op.freedom(), Flags.REASSOC)) {
      FloatBounds regrouped = Regrouping.widen(bounds, op, operands);
      return regrouped == null
          ? anything(machine, result, format.width(), mayBePoison || finiteOnly)
          : within(machine, result, regrouped, mayBePoison);
    }
    boolean approximates = meaning instanceof MathFunction || meaning == Intrinsic.POWI;
    if ((approximates && Flags.hasAny(op.freedom(), Flags.AFN | Flags.REASSOC))
        || (mayBePoison && !corners.isComplete())) {
      return anything(machine, result, format.width(), mayBePoison || finiteOnly);
    }
    if (bounds.isOnlyNaN()) {
      boolean keepsPayload = !op.choosesNaN() && Values.firstIrregular(operands) == null;
      WideInt free =
          keepsPayload
              ? differing
              : anyNaN(op, operands) ? nanBits(format) : WideInt.signedMin(format.width());
      return bounded(machine, result, free, mayBePoison, bounds);
    }
    boolean loose =
        meaning == FloatOp.FMUL
            ? Flags.has(op.freedom(), Flags.CONTRACT)
            : (meaning == FloatOp.FDIV || meaning == FloatUnaryOp.SQRT)
                ? Flags.hasAny(op.freedom(), Flags.ARCP | Flags.CONTRACT | Flags.AFN)
                : meaning == Intrinsic.POWI;
    if (loose) {
      return within(machine, result, loosened(bounds), mayBePoison);
    }
    boolean anyZero = Flags.has(op.freedom(), Flags.NSZ) && bounds.low() <= 0 && bounds.high() >= 0;
    WideInt free = anyZero ? differing.setBit(format.width() - 1) : differing;
    if (corners.isComplete() && !bounds.mayBeNaN()) {
      return bounded(machine, result, free, mayBePoison, free.isSignedMin() ? null : bounds);
    }
    FloatBounds.Terms terms =
        meaning instanceof Opcode ? FloatCorners.boundsOf(operands[0], format).terms() : null;
    return bounded(
        machine,
        result,
        bounds.mayBeNaN() ? WideInt.allOnes(format.width()) : downFromTop(free),
        mayBePoison,
        new FloatBounds(format, bounds.low(), bounds.high(), bounds.mayBeNaN(), terms));
  }

  /** The common case, in which the operation has just one result. */
  private static boolean isForced(LaneOp op, Object[] operands, Object result) {
    return op.freedom() == Flags.NONE
        && Values.firstIrregular(operands) == null
        && !(op.meaning() instanceof FloatBinaryOp pairing && pairing.dependsOnSignaling())
        && !(op.choosesNaN() && isNaN(op.resultType(), result));
  }

  /** Makes this run's choice of the sign of a NaN, or of a zero under {@code nsz}. */
  private static Object pick(Choices choices, LaneOp op, Object result) {
    if (!(op.resultType() instanceof FloatType real)
        || result instanceof Uncertain
        || !choices.picksSigns()) {
      return result;
    }
    FloatFormat format = real.format();
    WideInt bits = Values.bits(result, format.width());
    boolean open =
        format.isNaN(bits)
            ? op.choosesNaN()
            : format.isZero(bits) && Flags.has(op.freedom(), Flags.NSZ);
    return open && choices.pick(1).isOne() ? Values.of(format.negate(bits)) : result;
  }

  private static FloatBounds loosened(FloatBounds bounds) {
    FloatFormat format = bounds.format();
    return new FloatBounds(
        format,
        -above(-bounds.low(), format),
        above(bounds.high(), format),
        bounds.mayBeNaN(),
        null);
  }

  private static double above(double value, FloatFormat format) {
    double largest = Math.scalb(1.0, Math.min(format.maxExponent(), Double.MAX_EXPONENT));
    double finite = Math.max(value, -largest);
    return finite
        + SLACK
            * Regrouping.epsilon(format)
            * Math.max(Math.abs(finite), Regrouping.smallestNormal(format));
  }

  private static Object within(
      Machine machine, Object result, FloatBounds bounds, boolean mayBePoison) {
    FloatFormat format = bounds.format();
    WideInt low = format.wideFromDouble(bounds.low());
    WideInt high = format.wideFromDouble(bounds.high());
    boolean spansZero = format.toDouble(low) <= 0 && format.toDouble(high) >= 0;
    return bounded(
        machine,
        result,
        spansZero || bounds.mayBeNaN()
            ? WideInt.allOnes(format.width())
            : downFromTop(low.xor(high)),
        mayBePoison,
        new FloatBounds(
            format,
            format.toDouble(low),
            format.toDouble(high),
            bounds.mayBeNaN(),
            bounds.terms()));
  }

  private static Object anything(Machine machine, Object result, int width, boolean mayBePoison) {
    return bounded(machine, result, WideInt.allOnes(width), mayBePoison, null);
  }

  private static Object bounded(
      Machine machine,
      Object result,
      WideInt free,
      boolean mayBePoison,
      @Nullable FloatBounds bounds) {
    Object value = Uncertain.valueOf(result);
    if (free.isZero() && !mayBePoison && (bounds == null || bounds.terms() == null)) {
      return value;
    }
    return result instanceof Uncertain some
        ? new Uncertain(
            value, free, some.spread(), some.alternatives(), mayBePoison, some.origin(), bounds)
        : new Uncertain(
            value, free, Spread.CHOSEN, List.of(), mayBePoison, machine.current(), bounds);
  }

  /** The bits that can differ between any two values in a range whose ends differ in these. */
  private static WideInt downFromTop(WideInt differing) {
    return WideInt.lowBits(differing.width(), differing.activeBits());
  }

  private static WideInt nanBits(FloatFormat format) {
    return WideInt.lowBits(format.width(), format.precision() - 1).setBit(format.width() - 1);
  }

  private static boolean anyNaN(LaneOp op, Object[] operands) {
    return IntStream.range(0, op.operandTypes().size())
        .anyMatch(
            i ->
                op.operandTypes().get(i) instanceof FloatType real
                    && FloatCorners.boundsOf(operands[i], real.format()).mayBeNaN());
  }

  private static boolean isNaN(Type type, Object scalar) {
    return type instanceof FloatType real
        && real.format().isNaN(Values.bits(Uncertain.valueOf(scalar), real.bits()));
  }
}
