package dev.assay.semantics;

import dev.assay.arith.CastOp;
import dev.assay.arith.Flags;
import dev.assay.arith.FloatBinaryOp;
import dev.assay.arith.FloatFormat;
import dev.assay.arith.FloatOp;
import dev.assay.arith.FloatPredicate;
import dev.assay.arith.FloatUnaryOp;
import dev.assay.arith.KnownBits;
import dev.assay.arith.MultiplyAdd;
import dev.assay.arith.WideInt;
import dev.assay.ir.FloatType;
import dev.assay.ir.Intrinsic;
import dev.assay.ir.Opcode;
import dev.assay.runtime.FloatBounds;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Poison;
import dev.assay.runtime.Uncertain;
import dev.assay.runtime.Values;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The results of a floating-point operation at the corners of its operands' ranges. Rounding is
 * monotonic, so for the common operations every other result lies between these.
 */
final class FloatCorners {
  private final Machine machine;
  private final LaneOp op;
  private final List<WideInt> results = new ArrayList<>();
  private boolean complete = true;
  private boolean mayBePoison;

  private FloatCorners(Machine machine, LaneOp op) {
    this.machine = machine;
    this.op = op;
  }

  /** Null if nothing bounds the result. */
  static @Nullable FloatCorners of(Machine machine, LaneOp op, Object[] operands) {
    FloatCorners corners = new FloatCorners(machine, op);
    List<List<Object>> candidates = new ArrayList<>();
    for (int i = 0; i < op.operandTypes().size(); i++) {
      corners.mayBePoison |= Lifting.mayBePoison(operands[i]);
      candidates.add(corners.candidates(operands, i));
    }
    if (!corners.complete && !isMonotonic(op.meaning())) {
      return null;
    }
    corners.evaluate(candidates, operands.clone(), 0);
    return corners;
  }

  List<WideInt> results() {
    return results;
  }

  /** Whether the results are all that there can be, apart from the payloads of NaNs. */
  boolean isComplete() {
    return complete;
  }

  boolean mayBePoison() {
    return mayBePoison;
  }

  /** The bounds of any float scalar but poison. */
  static FloatBounds boundsOf(Object scalar, FloatFormat format) {
    if (scalar instanceof Uncertain some) {
      if (some.detail() instanceof FloatBounds bounds && bounds.format() == format) {
        return bounds;
      }
      WideInt bits = Values.bits(some.value(), format.width());
      return some.free().isSignedMin()
          ? hull(List.of(bits, format.negate(bits)), format)
          : new FloatBounds(format, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, true, null);
    }
    return hull(List.of(Values.bits(scalar, format.width())), format);
  }

  static FloatBounds hull(List<WideInt> values, FloatFormat format) {
    double low = Double.POSITIVE_INFINITY;
    double high = Double.NEGATIVE_INFINITY;
    boolean nan = false;
    for (WideInt bits : values) {
      double value = format.toDouble(bits);
      if (Double.isNaN(value)) {
        nan = true;
      } else {
        boolean exact = format.isNarrow() || format.wideFromDouble(value).equals(bits);
        low = Math.min(low, exact ? value : Math.nextDown(value));
        high = Math.max(high, exact ? value : Math.nextUp(value));
      }
    }
    return new FloatBounds(format, low, high, nan, null);
  }

  private List<Object> candidates(Object[] operands, int index) {
    Object operand = operands[index];
    if (!(op.operandTypes().get(index) instanceof FloatType real)) {
      if (!(operand instanceof Uncertain some)) {
        return List.of(operand);
      }
      complete = false;
      KnownBits known = some.known();
      return Stream.of(
              known.signedMin(), known.signedMax(), known.unsignedMin(), known.unsignedMax())
          .map(Values::of)
          .toList();
    }
    FloatFormat format = real.format();
    WideInt bits = Values.bits(Uncertain.valueOf(operand), format.width());
    Set<WideInt> values = new LinkedHashSet<>(List.of(bits));
    if (format.isZero(bits) && Flags.has(op.freedom(), Flags.NSZ)) {
      values.add(format.negate(bits));
    }
    if (operand instanceof Uncertain some && some.free().isSignedMin() && some.detail() == null) {
      values.add(format.negate(bits));
    } else if (operand instanceof Uncertain) {
      addRange(values, boundsOf(operand, format), operands);
    }
    if (op.meaning() instanceof FloatBinaryOp pairing
        && pairing.dependsOnSignaling()
        && values.stream().anyMatch(format::isNaN)) {
      values.addAll(List.of(format.nan(), format.infinity(false).setBit(0)));
    }
    return values.stream().map(Values::of).toList();
  }

  private void addRange(Set<WideInt> values, FloatBounds bounds, Object[] operands) {
    FloatFormat format = bounds.format();
    if (bounds.mayBeNaN()) {
      values.addAll(List.of(format.nan(), format.negate(format.nan())));
    }
    if (bounds.isOnlyNaN()) {
      return;
    }
    complete = false;
    List<Double> points = new ArrayList<>(List.of(bounds.low(), bounds.high(), 0.0, -0.0));
    if (op.meaning() instanceof FloatPredicate) {
      // Equality can hold inside the range and at neither end.
      for (Object other : operands) {
        FloatBounds theirs = boundsOf(other, format);
        points.addAll(List.of(theirs.low(), theirs.high()));
        values.addAll(
            Stream.of(Values.bits(Uncertain.valueOf(other), format.width()))
                .filter(bounds::contains)
                .toList());
      }
    }
    for (double point : points) {
      if (bounds.low() <= point && point <= bounds.high()) {
        values.add(format.wideFromDouble(point));
      }
    }
  }

  private void evaluate(List<List<Object>> candidates, Object[] trial, int index) {
    if (index < candidates.size()) {
      for (Object candidate : candidates.get(index)) {
        trial[index] = candidate;
        evaluate(candidates, trial, index + 1);
      }
      return;
    }
    Object result = Lifting.tryApply(machine, op, trial);
    if (result instanceof Poison) {
      mayBePoison = true;
      return;
    }
    results.add(Values.bits(result, op.resultWidth()));
    if (op.resultType() instanceof FloatType real) {
      addOtherRoundings(real.format(), trial);
    }
  }

  private void addOtherRoundings(FloatFormat format, Object[] trial) {
    int width = format.width();
    if (op.meaning() instanceof MultiplyAdd
        && Flags.hasAny(op.freedom(), Flags.CONTRACT | Flags.REASSOC)) {
      for (MultiplyAdd way : MultiplyAdd.values()) {
        results.add(
            way.apply(
                Values.bits(trial[0], width),
                Values.bits(trial[1], width),
                Values.bits(trial[2], width),
                format));
      }
    } else if (op.meaning() == FloatOp.FDIV && Flags.has(op.freedom(), Flags.ARCP)) {
      WideInt reciprocal = FloatOp.FDIV.apply(format.one(), Values.bits(trial[1], width), format);
      results.add(FloatOp.FMUL.apply(Values.bits(trial[0], width), reciprocal, format));
    }
  }

  private static boolean isMonotonic(Object meaning) {
    return switch (meaning) {
      case FloatOp arithmetic -> arithmetic != FloatOp.FREM;
      case FloatUnaryOp _, FloatBinaryOp _, MultiplyAdd _, FloatPredicate _, CastOp _, Opcode _ ->
          true;
      default -> meaning == Intrinsic.FPTOSI_SAT || meaning == Intrinsic.FPTOUI_SAT;
    };
  }
}
