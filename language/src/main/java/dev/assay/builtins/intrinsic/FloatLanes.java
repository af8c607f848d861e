package dev.assay.builtins.intrinsic;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import dev.assay.arith.Flags;
import dev.assay.arith.FloatFormat;
import dev.assay.arith.FloatUnaryOp;
import dev.assay.arith.IntOp;
import dev.assay.arith.KnownBits;
import dev.assay.arith.SoftFloat;
import dev.assay.arith.WideInt;
import dev.assay.ir.Intrinsic;
import dev.assay.ir.Type;
import dev.assay.semantics.LaneOp;

/** The lane-wise intrinsics from floats to floats whose result is exactly defined. */
final class FloatLanes {
  private FloatLanes() {}

  /**
   * An operation whose first operand is a float, and which only fast-math flags can make poison.
   */
  abstract static class OnFloats extends LaneOp {
    final FloatFormat format;

    OnFloats(int flags, Type result, Type... operands) {
      super(flags, result, operands);
      this.format = Site.formatOf(operands[0]);
    }

    @Override
    public boolean mayBePoison(Object[] operands) {
      return Flags.hasAny(flags(), Flags.NNAN | Flags.NINF);
    }

    /** For the rare operations that have only a wide form. */
    @TruffleBoundary
    final long throughWide(long a, long b) {
      WideInt first = format.widen(a);
      return apply(first, operandTypes().size() > 1 ? WideInt.of(operandWidth(1), b) : first, first)
          .low();
    }
  }

  static final class Unary extends OnFloats {
    private final FloatUnaryOp op;

    Unary(FloatUnaryOp op, int flags, Type type) {
      super(flags, type, type);
      this.op = op;
    }

    @Override
    public FloatUnaryOp meaning() {
      return op;
    }

    @Override
    public long apply(long a, long b, long c) {
      return op.apply(a, format);
    }

    @Override
    public WideInt apply(WideInt a, WideInt b, WideInt c) {
      return op.apply(a, format);
    }

    @Override
    public boolean choosesNaN() {
      return op != FloatUnaryOp.FABS;
    }

    @Override
    public int freedom() {
      return op == FloatUnaryOp.FABS ? flags() & Flags.NSZ : super.freedom();
    }

    @Override
    public KnownBits known(Object[] operands) {
      return op == FloatUnaryOp.FABS
          ? known(operands, 0)
              .apply(IntOp.AND, KnownBits.constant(WideInt.signedMax(format.width())))
          : super.known(operands);
    }
  }

  /** The first field of {@code frexp} or of {@code modf}. */
  static final class Fraction extends OnFloats {
    private final Intrinsic intrinsic;

    Fraction(Intrinsic intrinsic, int flags, Type type) {
      super(flags, type, type);
      this.intrinsic = intrinsic;
    }

    @Override
    public Intrinsic meaning() {
      return intrinsic;
    }

    @Override
    public long apply(long a, long b, long c) {
      return throughWide(a, b);
    }

    @Override
    public WideInt apply(WideInt a, WideInt b, WideInt c) {
      return intrinsic == Intrinsic.FREXP
          ? SoftFloat.fraction(a, format)
          : SoftFloat.fractionalPart(a, format);
    }
  }

  static final class Scale extends OnFloats {
    Scale(int flags, Type type, Type power) {
      super(flags, type, type, power);
    }

    @Override
    public Intrinsic meaning() {
      return Intrinsic.LDEXP;
    }

    @Override
    public long apply(long a, long b, long c) {
      return throughWide(a, b);
    }

    @Override
    public WideInt apply(WideInt a, WideInt b, WideInt c) {
      return SoftFloat.scale(
          a,
          b.fitsSigned(64) ? b.signedLong() : b.isNegative() ? Long.MIN_VALUE : Long.MAX_VALUE,
          format);
    }
  }
}
