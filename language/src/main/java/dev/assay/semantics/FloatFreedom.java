package dev.assay.semantics;

import dev.assay.arith.Flags;
import dev.assay.arith.FloatFormat;
import dev.assay.arith.WideInt;
import dev.assay.ir.FloatType;
import dev.assay.runtime.Choices;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Uncertain;
import dev.assay.runtime.Values;
import java.util.stream.IntStream;

/** What a floating-point operation may give besides the exact result: other NaNs, and fast-math. */
final class FloatFreedom {
  private FloatFreedom() {}

  static Object settle(Machine machine, LaneOp op, Object[] operands, Object result) {
    Choices choices = machine.choices();
    if (!(op.resultType() instanceof FloatType real) || result instanceof Uncertain) {
      return result;
    }
    FloatFormat format = real.format();
    WideInt bits = Values.bits(result, format.width());
    WideInt sign = WideInt.signedMin(format.width());
    if (Flags.hasAny(op.freedom(), ~Flags.NSZ) && choices.isTracking()) {
      return choices.chose(result, WideInt.allOnes(format.width()));
    }
    if (format.isNaN(bits) && op.choosesNaN()) {
      WideInt payload = WideInt.lowBits(format.width(), format.precision() - 1);
      WideInt chosen = choices.pick(1).isOne() ? format.negate(bits) : bits;
      return choices.chose(Values.of(chosen), anyNaN(op, operands) ? sign.or(payload) : sign);
    }
    if (Flags.has(op.freedom(), Flags.NSZ) && format.isZero(bits)) {
      return choices.chose(Values.of(choices.pick(1).isOne() ? format.negate(bits) : bits), sign);
    }
    return result;
  }

  private static boolean anyNaN(LaneOp op, Object[] operands) {
    return IntStream.range(0, op.operandTypes().size())
        .anyMatch(
            i ->
                op.operandTypes().get(i) instanceof FloatType real
                    && real.format()
                        .isNaN(Values.bits(Uncertain.valueOf(operands[i]), real.bits())));
  }
}
