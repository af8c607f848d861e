package dev.assay.builtins.intrinsic;

import dev.assay.arith.CastOp;
import dev.assay.arith.Flags;
import dev.assay.arith.FloatClass;
import dev.assay.arith.FloatUnaryOp;
import dev.assay.arith.SoftFloat;
import dev.assay.arith.WideInt;
import dev.assay.ir.Intrinsic;
import dev.assay.ir.Type;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Poison;
import dev.assay.runtime.Uncertain;
import dev.assay.runtime.Values;

/** The lane-wise intrinsics from floats to integers. */
final class FloatToIntegerLanes {
  private FloatToIntegerLanes() {}

  static final class ClassTest extends FloatLanes.OnFloats {
    private final int classes;

    ClassTest(int classes, Type type) {
      super(Flags.NONE, Type.I1, type);
      this.classes = classes;
    }

    @Override
    public Intrinsic meaning() {
      return Intrinsic.IS_FPCLASS;
    }

    @Override
    public long apply(long a, long b, long c) {
      return (FloatClass.of(a, format) & classes) != 0 ? 1 : 0;
    }

    @Override
    public WideInt apply(WideInt a, WideInt b, WideInt c) {
      return WideInt.ofBoolean((FloatClass.of(a, format) & classes) != 0);
    }
  }

  static final class Saturating extends FloatLanes.OnFloats {
    private final CastOp op;
    private final int width;

    Saturating(CastOp op, Type result, Type type) {
      super(Flags.NONE, result, type);
      this.op = op;
      this.width = resultWidth();
    }

    @Override
    public Intrinsic meaning() {
      return op == CastOp.FPTOSI ? Intrinsic.FPTOSI_SAT : Intrinsic.FPTOUI_SAT;
    }

    @Override
    public long apply(long a, long b, long c) {
      return op.apply(a, format, width);
    }

    @Override
    public WideInt apply(WideInt a, WideInt b, WideInt c) {
      return op.apply(a, format, width);
    }
  }

  /** An operation that gives an arbitrary value, not poison, for the operands on which it fails. */
  abstract static class PartlySpecified extends FloatLanes.OnFloats {
    final int width;

    PartlySpecified(Type result, Type type) {
      super(Flags.NONE, result, type);
      this.width = resultWidth();
    }

    @Override
    protected Object failure(Machine machine, Object[] operands) {
      return Values.of(WideInt.zero(width));
    }

    @Override
    public Object settle(Machine machine, Object[] operands, Object result) {
      WideInt a = Values.bits(Uncertain.valueOf(operands[0]), format.width());
      return fails(a, a, a) ? machine.choices().freeze(resultType(), Poison.CONSTANT) : result;
    }
  }

  /** The {@code lrint} and {@code lround} families. */
  static final class Nearest extends PartlySpecified {
    private final FloatUnaryOp rounding;

    Nearest(FloatUnaryOp rounding, Type result, Type type) {
      super(result, type);
      this.rounding = rounding;
    }

    @Override
    public Intrinsic meaning() {
      return rounding == FloatUnaryOp.RINT ? Intrinsic.LRINT : Intrinsic.LROUND;
    }

    @Override
    public long apply(long a, long b, long c) {
      return CastOp.FPTOSI.apply(rounding.apply(a, format), format, width);
    }

    @Override
    public WideInt apply(WideInt a, WideInt b, WideInt c) {
      return CastOp.FPTOSI.apply(rounding.apply(a, format), format, width);
    }

    @Override
    public boolean fails(long a, long b, long c) {
      return CastOp.FPTOSI.isPoison(rounding.apply(a, format), format, width);
    }

    @Override
    public boolean fails(WideInt a, WideInt b, WideInt c) {
      return CastOp.FPTOSI.isPoison(rounding.apply(a, format), format, width);
    }
  }

  /** The second field of {@code frexp}. */
  static final class Exponent extends PartlySpecified {
    Exponent(Type result, Type type) {
      super(result, type);
    }

    @Override
    public Intrinsic meaning() {
      return Intrinsic.FREXP;
    }

    @Override
    public long apply(long a, long b, long c) {
      return throughWide(a, b);
    }

    @Override
    public WideInt apply(WideInt a, WideInt b, WideInt c) {
      return WideInt.of(width, SoftFloat.exponent(a, format));
    }

    @Override
    public boolean fails(long a, long b, long c) {
      return format.isNaN(a) || format.isInfinite(a);
    }

    @Override
    public boolean fails(WideInt a, WideInt b, WideInt c) {
      return format.isNaN(a) || format.isInfinite(a);
    }
  }
}
