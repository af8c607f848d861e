package dev.assay.builtins.intrinsic;

import dev.assay.arith.FixedPointOp;
import dev.assay.arith.Flags;
import dev.assay.arith.FunnelShift;
import dev.assay.arith.IntBinaryOp;
import dev.assay.arith.IntUnaryOp;
import dev.assay.arith.KnownBits;
import dev.assay.arith.NarrowInt;
import dev.assay.arith.OverflowOp;
import dev.assay.arith.ThreeWayCompare;
import dev.assay.arith.WideInt;
import dev.assay.ir.Type;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Uncertain;
import dev.assay.runtime.Values;
import dev.assay.runtime.Violation;
import dev.assay.semantics.LaneOp;

/** The lane-wise intrinsics on integers. */
final class IntegerLanes {
  private IntegerLanes() {}

  static final class Unary extends LaneOp {
    private final IntUnaryOp op;
    private final boolean edgeIsPoison;
    private final int width;

    Unary(IntUnaryOp op, boolean edgeIsPoison, Type type) {
      super(Flags.NONE, type, type);
      this.op = op;
      this.edgeIsPoison = edgeIsPoison;
      this.width = resultWidth();
    }

    @Override
    public IntUnaryOp meaning() {
      return op;
    }

    @Override
    public long apply(long a, long b, long c) {
      return op.apply(a, width);
    }

    @Override
    public WideInt apply(WideInt a, WideInt b, WideInt c) {
      return op.apply(a);
    }

    @Override
    public boolean fails(long a, long b, long c) {
      return edgeIsPoison && op.isPoison(a, width);
    }

    @Override
    public boolean fails(WideInt a, WideInt b, WideInt c) {
      return edgeIsPoison && op.isPoison(a);
    }

    @Override
    public boolean mayBePoison(Object[] operands) {
      return edgeIsPoison
          && known(operands, 0)
              .contains(op == IntUnaryOp.ABS ? WideInt.signedMin(width) : WideInt.zero(width));
    }

    @Override
    public KnownBits known(Object[] operands) {
      KnownBits a = known(operands, 0);
      return switch (op) {
        case BSWAP, BITREVERSE -> new KnownBits(op.apply(a.zero()), op.apply(a.one()));
        case CTPOP -> KnownBits.between(op.apply(a.unsignedMin()), op.apply(a.unsignedMax()));
        case CTLZ, CTTZ -> KnownBits.between(op.apply(a.unsignedMax()), op.apply(a.unsignedMin()));
        case ABS -> a.isNonNegative() ? a : KnownBits.unknown(width);
      };
    }

    @Override
    public boolean keepsBitsIndependent(Object[] operands) {
      return op == IntUnaryOp.BSWAP || op == IntUnaryOp.BITREVERSE;
    }
  }

  static final class Binary extends LaneOp {
    private final IntBinaryOp op;
    private final int width;

    Binary(IntBinaryOp op, Type type) {
      super(Flags.NONE, type, type, type);
      this.op = op;
      this.width = resultWidth();
    }

    @Override
    public IntBinaryOp meaning() {
      return op;
    }

    @Override
    public long apply(long a, long b, long c) {
      return op.apply(a, b, width);
    }

    @Override
    public WideInt apply(WideInt a, WideInt b, WideInt c) {
      return op.apply(a, b);
    }

    @Override
    public boolean fails(long a, long b, long c) {
      return op.isPoison(a, b, width);
    }

    @Override
    public boolean fails(WideInt a, WideInt b, WideInt c) {
      return op.isPoison(a, b);
    }

    @Override
    public boolean mayBePoison(Object[] operands) {
      return op.isPoison(WideInt.zero(width), known(operands, 1).unsignedMax());
    }

    @Override
    public KnownBits known(Object[] operands) {
      KnownBits a = known(operands, 0);
      KnownBits b = known(operands, 1);
      return switch (op) {
        case UMIN, UMAX, UADD_SAT ->
            KnownBits.between(
                op.apply(a.unsignedMin(), b.unsignedMin()),
                op.apply(a.unsignedMax(), b.unsignedMax()));
        case SMIN, SMAX, SADD_SAT ->
            KnownBits.between(
                op.apply(a.signedMin(), b.signedMin()), op.apply(a.signedMax(), b.signedMax()));
        default -> KnownBits.unknown(width);
      };
    }
  }

  /** The second field of a {@code with.overflow} result. */
  static final class Overflow extends LaneOp {
    private final OverflowOp op;
    private final int width;

    Overflow(OverflowOp op, Type type) {
      super(Flags.NONE, Type.I1, type, type);
      this.op = op;
      this.width = operandWidth(0);
    }

    @Override
    public OverflowOp meaning() {
      return op;
    }

    @Override
    public long apply(long a, long b, long c) {
      return op.overflows(a, b, width) ? 1 : 0;
    }

    @Override
    public WideInt apply(WideInt a, WideInt b, WideInt c) {
      return WideInt.ofBoolean(op.overflows(a, b));
    }

    @Override
    public boolean mayBePoison(Object[] operands) {
      return false;
    }
  }

  static final class Funnel extends LaneOp {
    private final FunnelShift op;
    private final int width;

    Funnel(FunnelShift op, Type type) {
      super(Flags.NONE, type, type, type, type);
      this.op = op;
      this.width = resultWidth();
    }

    @Override
    public FunnelShift meaning() {
      return op;
    }

    @Override
    public long apply(long a, long b, long c) {
      return op.apply(a, b, c, width);
    }

    @Override
    public WideInt apply(WideInt a, WideInt b, WideInt c) {
      return op.apply(a, b, c);
    }

    @Override
    public boolean mayBePoison(Object[] operands) {
      return false;
    }

    @Override
    public KnownBits known(Object[] operands) {
      KnownBits high = known(operands, 0);
      KnownBits low = known(operands, 1);
      KnownBits amount = known(operands, 2);
      return amount.isConstant()
          ? new KnownBits(
              op.apply(high.zero(), low.zero(), amount.one()),
              op.apply(high.one(), low.one(), amount.one()))
          : KnownBits.unknown(width);
    }

    @Override
    public boolean keepsBitsIndependent(Object[] operands) {
      return !(operands[2] instanceof Uncertain);
    }
  }

  static final class ThreeWay extends LaneOp {
    private final ThreeWayCompare op;
    private final int from;
    private final int to;

    ThreeWay(ThreeWayCompare op, Type result, Type type) {
      super(Flags.NONE, result, type, type);
      this.op = op;
      this.from = operandWidth(0);
      this.to = resultWidth();
    }

    @Override
    public ThreeWayCompare meaning() {
      return op;
    }

    @Override
    public long apply(long a, long b, long c) {
      return NarrowInt.truncate(op.apply(a, b, from), to);
    }

    @Override
    public WideInt apply(WideInt a, WideInt b, WideInt c) {
      return WideInt.of(to, op.apply(a, b));
    }

    @Override
    public boolean mayBePoison(Object[] operands) {
      return false;
    }
  }

  static final class FixedPoint extends LaneOp {
    private final FixedPointOp op;
    private final int scale;
    private final int width;

    FixedPoint(FixedPointOp op, int scale, Type type) {
      super(Flags.NONE, type, type, type);
      this.op = op;
      this.scale = scale;
      this.width = resultWidth();
    }

    @Override
    public FixedPointOp meaning() {
      return op;
    }

    @Override
    public long apply(long a, long b, long c) {
      return op.apply(WideInt.of(width, a), WideInt.of(width, b), scale).low();
    }

    @Override
    public WideInt apply(WideInt a, WideInt b, WideInt c) {
      return op.apply(a, b, scale);
    }

    @Override
    public boolean fails(long a, long b, long c) {
      return op.isUndefined(WideInt.of(width, a), WideInt.of(width, b), scale);
    }

    @Override
    public boolean fails(WideInt a, WideInt b, WideInt c) {
      return op.isUndefined(a, b, scale);
    }

    @Override
    protected Object failure(Machine machine, Object[] operands) {
      throw Fault.undefined(
          op.isDivision() ? Violation.DIVISION : Violation.BROKEN_PROMISE,
          "llvm." + op.keyword() + " of " + show(operands) + " has no result in range");
    }

    /** The direction of rounding is open, so the result could have been one more. */
    @Override
    public Object settle(Machine machine, Object[] operands, Object result) {
      if (result instanceof Uncertain || (scale == 0 && !op.isDivision())) {
        return result;
      }
      WideInt bits = Values.bits(result, width);
      return machine.choices().chose(result, bits.xor(bits.add(1)));
    }
  }
}
