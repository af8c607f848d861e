package dev.assay.semantics;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import dev.assay.arith.Flags;
import dev.assay.arith.KnownBits;
import dev.assay.arith.WideInt;
import dev.assay.ir.Instruction;
import dev.assay.ir.Opcode;
import dev.assay.ir.Type;
import dev.assay.runtime.Geometry;
import dev.assay.runtime.Machine;

/** What fast-math flags do to a float that a select, a phi or a call merely passes on. */
public final class FlaggedValue extends LaneOp {
  private FlaggedValue(int flags, Type type) {
    super(flags, type, type);
  }

  /** Whether the instruction has flags that can change the value that it passes on. */
  public static boolean matters(Instruction instruction) {
    return Flags.hasAny(instruction.flags(), Flags.NNAN | Flags.NINF | Flags.NSZ);
  }

  @TruffleBoundary
  public static Object apply(Machine machine, Instruction instruction, Object value) {
    if (!matters(instruction)) {
      return value;
    }
    machine.setCurrent(instruction);
    return Geometry.map(
        instruction.type(),
        value,
        (type, scalar) ->
            Lifting.scalar(machine, new FlaggedValue(instruction.flags(), type), scalar));
  }

  /** For a float or a vector of floats. */
  public static LaneOp of(Instruction instruction) {
    return new FlaggedValue(instruction.flags(), instruction.type());
  }

  @Override
  public Opcode meaning() {
    return Opcode.PHI;
  }

  @Override
  public long apply(long a, long b, long c) {
    return a;
  }

  @Override
  public WideInt apply(WideInt a, WideInt b, WideInt c) {
    return a;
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
    return known(operands, 0);
  }
}
