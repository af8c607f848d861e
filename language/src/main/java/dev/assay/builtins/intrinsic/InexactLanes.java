package dev.assay.builtins.intrinsic;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import dev.assay.arith.Flags;
import dev.assay.arith.FloatOp;
import dev.assay.arith.KnownBits;
import dev.assay.arith.MathFunction;
import dev.assay.arith.MultiplyAdd;
import dev.assay.arith.WideInt;
import dev.assay.ir.Intrinsic;
import dev.assay.ir.Type;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Uncertain;
import dev.assay.runtime.Values;

/**
 * The lane-wise intrinsics whose rounding is left open. When choices are tracked, each says which
 * bits of its result another correct implementation could change.
 */
final class InexactLanes {
  private InexactLanes() {}

  abstract static class Inexact extends FloatLanes.OnFloats {
    private final int implied;

    Inexact(int implied, int flags, Type result, Type... operands) {
      super(flags, result, operands);
      this.implied = implied;
    }

    /** The bits of a plain result, not a NaN, that could have been otherwise. */
    abstract WideInt openBits(Object[] operands, WideInt result);

    @Override
    public int freedom() {
      return super.freedom() | implied;
    }

    @Override
    public Object settle(Machine machine, Object[] operands, Object result) {
      boolean onlyImplied =
          implied != Flags.NONE && freedom() == implied && !Flags.has(flags(), Flags.AFN);
      if (!machine.choices().isTracking()
          || !onlyImplied
          || result instanceof Uncertain
          || format.isNaN(Values.bits(result, format.width()))) {
        return super.settle(machine, operands, result);
      }
      return machine
          .choices()
          .chose(result, openBits(operands, Values.bits(result, format.width())));
    }

    /** The bits that differ among the values within so many units in the last place. */
    final WideInt within(long units, WideInt result) {
      WideInt magnitude = format.abs(result);
      WideInt distance = WideInt.of(format.width(), units);
      return KnownBits.between(magnitude.sub(magnitude.umin(distance)), magnitude.add(distance))
          .unknownBits();
    }

    final WideInt operand(Object[] operands, int index) {
      return Values.bits(Uncertain.valueOf(operands[index]), operandWidth(index));
    }
  }

  /** {@code fma}, and {@code fmuladd}, which may round its product or not. */
  static final class ProductSum extends Inexact {
    private final MultiplyAdd op;

    ProductSum(MultiplyAdd op, boolean eitherWay, int flags, Type type) {
      super(eitherWay ? Flags.CONTRACT : Flags.NONE, flags, type, type, type, type);
      this.op = op;
    }

    @Override
    public MultiplyAdd meaning() {
      return op;
    }

    @Override
    public long apply(long a, long b, long c) {
      return op.apply(a, b, c, format);
    }

    @Override
    public WideInt apply(WideInt a, WideInt b, WideInt c) {
      return op.apply(a, b, c, format);
    }

    @Override
    WideInt openBits(Object[] operands, WideInt result) {
      MultiplyAdd other = op == MultiplyAdd.FUSED ? MultiplyAdd.SEPARATE : MultiplyAdd.FUSED;
      WideInt a = operand(operands, 0);
      WideInt b = operand(operands, 1);
      WideInt c = operand(operands, 2);
      WideInt second =
          format.isNarrow()
              ? format.widen(other.apply(a.low(), b.low(), c.low(), format))
              : other.apply(a, b, c, format);
      return format.isNaN(second) ? WideInt.allOnes(format.width()) : result.xor(second);
    }
  }

  static final class Transcendental extends Inexact {
    /** How far two libraries' results may be from each other. */
    private static final int UNITS = 4;

    private final MathFunction function;

    Transcendental(MathFunction function, int flags, Type type) {
      super(
          Flags.AFN,
          flags,
          type,
          function.arity() == 2 ? new Type[] {type, type} : new Type[] {type});
      this.function = function;
    }

    @Override
    public MathFunction meaning() {
      return function;
    }

    @Override
    public long apply(long a, long b, long c) {
      return function.apply(a, b, format);
    }

    @Override
    public WideInt apply(WideInt a, WideInt b, WideInt c) {
      return function.apply(a, b, format);
    }

    @Override
    WideInt openBits(Object[] operands, WideInt result) {
      // A signaling NaN may or may not be treated as a quiet one, which pow can ignore.
      boolean signaling =
          format.isSignaling(operand(operands, 0))
              || format.isSignaling(operand(operands, function.arity() - 1));
      if (signaling) {
        return WideInt.allOnes(format.width());
      }
      // The neighbours of an infinity differ from it in the very bits that make a NaN.
      return format.isInfinite(result) ? WideInt.zero(format.width()) : within(UNITS, result);
    }
  }

  /** {@code powi}, by repeated squaring as the compilers' run-time libraries do. */
  static final class IntegerPower extends Inexact {
    IntegerPower(int flags, Type type, Type power) {
      super(Flags.AFN, flags, type, type, power);
    }

    @Override
    public Intrinsic meaning() {
      return Intrinsic.POWI;
    }

    @Override
    public long apply(long a, long b, long c) {
      return throughWide(a, b);
    }

    @Override
    @TruffleBoundary
    public WideInt apply(WideInt a, WideInt b, WideInt c) {
      WideInt product = format.one();
      WideInt square = a;
      for (WideInt rest = b.abs(); !rest.isZero(); rest = rest.lshr(1)) {
        product = rest.testBit(0) ? step(FloatOp.FMUL, product, square) : product;
        square = step(FloatOp.FMUL, square, square);
      }
      return b.isNegative() ? step(FloatOp.FDIV, format.one(), product) : product;
    }

    @Override
    WideInt openBits(Object[] operands, WideInt result) {
      return WideInt.allOnes(format.width());
    }

    private WideInt step(FloatOp op, WideInt a, WideInt b) {
      return format.isNarrow()
          ? format.widen(op.apply(a.low(), b.low(), format))
          : op.apply(a, b, format);
    }
  }
}
