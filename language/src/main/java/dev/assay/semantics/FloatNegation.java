package dev.assay.semantics;

import dev.assay.arith.Flags;
import dev.assay.arith.FloatFormat;
import dev.assay.arith.IntOp;
import dev.assay.arith.KnownBits;
import dev.assay.arith.WideInt;
import dev.assay.ir.FloatType;
import dev.assay.ir.Opcode;
import dev.assay.ir.Type;

/** {@code fneg}, which only flips the sign bit. */
public final class FloatNegation extends LaneOp {
  private final FloatFormat format;

  public FloatNegation(int flags, Type type) {
    super(flags, type, type);
    this.format = ((FloatType) type.scalar()).format();
  }

  @Override
  public Opcode meaning() {
    return Opcode.FNEG;
  }

  @Override
  public long apply(long a, long b, long c) {
    return format.negate(a);
  }

  @Override
  public WideInt apply(WideInt a, WideInt b, WideInt c) {
    return format.negate(a);
  }

  @Override
  public boolean choosesNaN() {
    return false;
  }

  @Override
  public int freedom() {
    return flags() & Flags.NSZ;
  }

  @Override
  public KnownBits known(Object[] operands) {
    return known(operands, 0)
        .apply(IntOp.XOR, KnownBits.constant(WideInt.signedMin(format.width())));
  }

  @Override
  public boolean keepsBitsIndependent(Object[] operands) {
    return true;
  }

  @Override
  public boolean mayBePoison(Object[] operands) {
    return Flags.hasAny(flags(), Flags.NNAN | Flags.NINF);
  }
}
