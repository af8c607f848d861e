package dev.assay.analysis.scev;

import dev.assay.arith.CastOp;
import dev.assay.arith.WideInt;
import dev.assay.ir.IntType;
import dev.assay.ir.flow.Loop;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Evaluates expressions directly, given their leaves and iteration numbers. */
public final class ScevValue {
  private ScevValue() {}

  /** Null if a leaf is unknown or a divisor is zero. A pointer's value is its address. */
  public static @Nullable WideInt of(
      Scev scev, IntegerOperation.Operands leaves, ToLongFunction<Loop> iterations) {
    List<WideInt> operands = new ArrayList<>(scev.operands().size());
    for (Scev operand : scev.operands()) {
      WideInt value = of(operand, leaves, iterations);
      if (value == null
          || (value.isZero()
              && scev instanceof Scev.MinMax choice
              && choice.kind() == Extremum.UMIN_SEQ)) {
        return value;
      }
      operands.add(value);
    }
    return switch (scev) {
      case Scev.Const constant -> constant.value();
      case Scev.Unknown unknown -> leaves.valueOf(unknown.value());
      case Scev.Conversion cast ->
          cast.op() == CastOp.PTRTOINT
              ? operands.getFirst()
              : cast.op().apply(operands.getFirst(), ((IntType) cast.type()).bits());
      case Scev.Add _ -> operands.stream().reduce(WideInt::add).orElseThrow();
      case Scev.Mul _ -> operands.stream().reduce(WideInt::mul).orElseThrow();
      case Scev.UDiv _ ->
          operands.getLast().isZero() ? null : operands.getFirst().udiv(operands.getLast());
      case Scev.MinMax choice -> operands.stream().reduce(choice.kind()::apply).orElseThrow();
      case Scev.AddRec recurrence ->
          atIteration(operands, iterations.applyAsLong(recurrence.loop()));
    };
  }

  private static WideInt atIteration(List<WideInt> coefficients, long iteration) {
    WideInt sum = coefficients.getFirst();
    BigInteger binomial = BigInteger.ONE;
    for (int degree = 1; degree < coefficients.size(); degree++) {
      binomial =
          binomial
              .multiply(BigInteger.valueOf(iteration - degree + 1))
              .divide(BigInteger.valueOf(degree));
      sum = sum.add(coefficients.get(degree).mul(WideInt.of(sum.width(), binomial)));
    }
    return sum;
  }
}
