package dev.assay.transform.reassociate;

import dev.assay.arith.FloatOp;
import dev.assay.arith.IntOp;
import dev.assay.arith.WideInt;
import dev.assay.ir.Constant;
import dev.assay.ir.Constants;
import dev.assay.ir.FloatConstant;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntConstant;
import dev.assay.ir.Lists;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Arithmetic on the constants of one tree: integers, finite floats, or vectors of either. */
final class Numbers {
  private final Type type;
  private final Constant one;
  private boolean inRange = true;

  Numbers(Type type) {
    this.type = type;
    one = create(1);
  }

  /** The value, if it is a number in every lane: not undef, an expression, infinite or NaN. */
  static @Nullable Constant of(Value value) {
    return value instanceof Constant constant && allLanes(constant, Numbers::isFinite)
        ? constant
        : null;
  }

  /** What a {@code shl} by a constant multiplies by, or null. */
  static @Nullable Constant shiftFactor(Instruction shift) {
    WideInt count = Constants.intValue(shift.operand(1));
    if (count == null || count.limited(count.width()) == count.width()) {
      return null;
    }
    return Constants.integer(shift.type(), WideInt.oneBit(count.width(), (int) count.low()));
  }

  static boolean isZero(Constant number) {
    return allLanes(
        number,
        lane ->
            lane instanceof FloatConstant real ? real.format().isZero(real.bits()) : lane.isZero());
  }

  static boolean isNegative(Constant number) {
    return allLanes(
        number,
        lane ->
            lane instanceof FloatConstant real
                ? real.format().isNegative(real.bits())
                : lane instanceof IntConstant integer && integer.value().isNegative());
  }

  Constant of(long value) {
    return value == 1 ? one : create(value);
  }

  private Constant create(long value) {
    return type.isFloatOrFloatVector()
        ? Constants.floating(type, (double) value)
        : Constants.integer(type, value);
  }

  Constant add(Constant a, Constant b) {
    return fold(Family.SUM, a, b);
  }

  Constant multiply(Constant a, Constant b) {
    return fold(Family.PRODUCT, a, b);
  }

  Constant negate(Constant number) {
    return multiply(number, of(-1));
  }

  Constant power(Constant base, long exponent) {
    Constant result = of(1);
    for (long bit = Long.highestOneBit(exponent); bit != 0; bit >>= 1) {
      result = multiply(result, result);
      result = (exponent & bit) != 0 ? multiply(result, base) : result;
    }
    return result;
  }

  Constant fold(Family family, Constant a, Constant b) {
    Constant left = a.splatValue();
    Constant right = b.splatValue();
    if (left != null && right != null) {
      return Constants.splat(type, foldLane(family, left, right));
    }
    List<Constant> lefts = Objects.requireNonNull(Constants.elements(a));
    List<Constant> rights = Objects.requireNonNull(Constants.elements(b));
    return Constants.vector(
        IntStream.range(0, lefts.size())
            .mapToObj(i -> foldLane(family, lefts.get(i), rights.get(i)))
            .toList());
  }

  /** False once a floating-point fold has overflowed or underflowed, where the source may not. */
  boolean stayedInRange() {
    return inRange;
  }

  private Constant foldLane(Family family, Constant a, Constant b) {
    String name = family.opcode(type).name();
    if (a instanceof FloatConstant x && b instanceof FloatConstant y) {
      WideInt bits = FloatOp.valueOf(name).apply(x.bits(), y.bits(), x.format());
      FloatConstant result = new FloatConstant(x.type(), bits);
      boolean vanished = family == Family.PRODUCT && isZero(result) && !isZero(x) && !isZero(y);
      inRange &= isFinite(result) && !vanished;
      return result;
    }
    return Constants.integer(
        IntOp.valueOf(name).apply(((IntConstant) a).value(), ((IntConstant) b).value()));
  }

  private static boolean isFinite(Constant lane) {
    return lane instanceof FloatConstant real
        ? !real.format().isNaN(real.bits()) && !real.format().isInfinite(real.bits())
        : lane instanceof IntConstant;
  }

  private static boolean allLanes(Constant constant, Predicate<Constant> test) {
    Constant splat = constant.splatValue();
    if (splat != null) {
      return test.test(splat);
    }
    List<Constant> lanes = Constants.elements(constant);
    return lanes != null && Lists.allMatch(lanes, test);
  }
}
