package dev.assay.semantics;

import dev.assay.arith.IntOp;
import dev.assay.arith.KnownBits;
import dev.assay.arith.WideInt;
import dev.assay.ir.Type;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Poison;
import dev.assay.runtime.Uncertain;
import dev.assay.runtime.Values;
import dev.assay.runtime.Violation;

/** A binary integer instruction. */
public final class IntArithmetic extends LaneOp {
  private final IntOp op;
  private final int width;

  public IntArithmetic(IntOp op, int flags, Type type) {
    super(flags, type, type, type);
    this.op = op;
    this.width = resultWidth();
  }

  @Override
  public IntOp meaning() {
    return op;
  }

  @Override
  public long apply(long a, long b, long c) {
    return op.apply(a, b, width);
  }

  @Override
  public boolean fails(long a, long b, long c) {
    return op.isUndefined(a, b, width) || op.isPoison(a, b, width, flags());
  }

  @Override
  public WideInt apply(WideInt a, WideInt b, WideInt c) {
    return op.apply(a, b);
  }

  @Override
  public boolean fails(WideInt a, WideInt b, WideInt c) {
    return op.isUndefined(a, b) || op.isPoison(a, b, flags());
  }

  @Override
  protected Object failure(Machine machine, Object[] operands) {
    WideInt divisor = Values.bits(operands[1], width);
    if (op.isUndefined(Values.bits(operands[0], width), divisor)) {
      throw Fault.undefined(
          Violation.DIVISION,
          divisor.isZero() ? "division by zero" : "signed division overflows: " + show(operands));
    }
    return super.failure(machine, operands);
  }

  @Override
  public void checkIrregular(Machine machine, Object[] operands) {
    if (!op.isDivision()) {
      return;
    }
    if (operands[1] instanceof Poison) {
      machine.choices().requireDefined(operands[1], "the divisor");
    }
    KnownBits divisor = known(operands, 1);
    boolean mayOverflow =
        op.isSignedDivision()
            && divisor.contains(WideInt.allOnes(width))
            && (operands[0] instanceof Poison
                || known(operands, 0).contains(WideInt.signedMin(width)));
    if (mayOverflow || !divisor.isNonZero() || Lifting.mayBePoison(operands[1])) {
      if (operands[0] instanceof Poison) {
        // Poison stands for the worst dividend.
        var _ = Lifting.scalar(machine, this, Values.of(WideInt.signedMin(width)), operands[1]);
      } else {
        machine.choices().follow();
      }
    }
  }

  @Override
  public KnownBits known(Object[] operands) {
    if (op == IntOp.SREM && operands[1].equals(1L)) {
      return KnownBits.constant(WideInt.zero(width));
    }
    return known(operands, 0).apply(op, known(operands, 1));
  }

  @Override
  public boolean mayBePoison(Object[] operands) {
    return flags() != 0
        || (op.isShift() && known(operands, 1).unsignedMax().limited(width) >= width);
  }

  @Override
  public boolean mayBeUndefined() {
    return op.isDivision();
  }

  @Override
  public boolean keepsBitsIndependent(Object[] operands) {
    return switch (op) {
      case AND, OR, XOR -> true;
      case SHL, LSHR -> !(operands[1] instanceof Uncertain);
      case ADD, SUB -> isAnything(operands[0]) || isAnything(operands[1]);
      case MUL, UDIV, SDIV, UREM, SREM, ASHR -> false;
    };
  }

  private static boolean isAnything(Object scalar) {
    return scalar instanceof Uncertain some && some.free().isAllOnes();
  }
}
