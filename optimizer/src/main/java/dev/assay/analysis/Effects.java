package dev.assay.analysis;

import dev.assay.arith.WideInt;
import dev.assay.ir.Alloca;
import dev.assay.ir.AtomicOrdering;
import dev.assay.ir.AtomicRmw;
import dev.assay.ir.AttributeKind;
import dev.assay.ir.Branch;
import dev.assay.ir.Call;
import dev.assay.ir.CallBranch;
import dev.assay.ir.CallSite;
import dev.assay.ir.Cast;
import dev.assay.ir.CatchSwitch;
import dev.assay.ir.CompareExchange;
import dev.assay.ir.Constant;
import dev.assay.ir.Constants;
import dev.assay.ir.ExtractElement;
import dev.assay.ir.ExtractValue;
import dev.assay.ir.Fence;
import dev.assay.ir.FloatBinary;
import dev.assay.ir.FloatCompare;
import dev.assay.ir.FloatNegate;
import dev.assay.ir.Freeze;
import dev.assay.ir.FuncletPad;
import dev.assay.ir.FuncletReturn;
import dev.assay.ir.GetElementPtr;
import dev.assay.ir.IndirectBranch;
import dev.assay.ir.InlineAsm;
import dev.assay.ir.InsertElement;
import dev.assay.ir.InsertValue;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntBinary;
import dev.assay.ir.IntCompare;
import dev.assay.ir.Invoke;
import dev.assay.ir.Jump;
import dev.assay.ir.LandingPad;
import dev.assay.ir.Load;
import dev.assay.ir.MemoryAccess;
import dev.assay.ir.MemoryEffects;
import dev.assay.ir.Phi;
import dev.assay.ir.Resume;
import dev.assay.ir.Return;
import dev.assay.ir.Select;
import dev.assay.ir.ShuffleVector;
import dev.assay.ir.SpecialType;
import dev.assay.ir.Store;
import dev.assay.ir.Switch;
import dev.assay.ir.Unreachable;
import dev.assay.ir.VaArg;
import java.util.List;

/**
 * What an instruction does besides giving its result. Every question of legality starts here;
 * {@link Aliasing} says which memory is meant, and {@link Speculation} when a trap cannot happen.
 *
 * @param reads whether it may read memory
 * @param writes whether it may write memory; also true of all that is {@code ordered}
 * @param mayTrap whether some operands make it undefined behaviour
 * @param mayUnwind whether it may throw
 * @param mayNotReturn whether it may loop forever or end the program
 * @param ordered whether it is volatile, or an atomic that orders other accesses
 * @param pinned whether its meaning depends on where it is, as with a phi or a convergent call
 */
public record Effects(
    boolean reads,
    boolean writes,
    boolean mayTrap,
    boolean mayUnwind,
    boolean mayNotReturn,
    boolean ordered,
    boolean pinned) {
  private static final Effects NONE = new Effects(false, false, false, false, false, false, false);
  private static final Effects TRAPS = new Effects(false, false, true, false, false, false, false);
  private static final Effects PINNED = new Effects(false, false, false, false, false, false, true);
  private static final Effects READS = new Effects(true, false, true, false, false, false, false);
  private static final Effects WRITES = new Effects(false, true, true, false, false, false, false);
  private static final Effects ORDERED = new Effects(true, true, true, false, false, true, false);
  private static final Effects VOLATILE = new Effects(true, true, true, false, true, true, false);
  private static final Effects HANDLES_EXCEPTION =
      new Effects(true, true, false, true, false, false, true);

  public static Effects of(Instruction instruction) {
    return switch (instruction) {
      case IntBinary binary -> binary.op().isDivision() && divisionMayTrap(binary) ? TRAPS : NONE;
      case FloatBinary _,
          FloatNegate _,
          IntCompare _,
          FloatCompare _,
          Cast _,
          Select _,
          Freeze _,
          GetElementPtr _,
          ExtractElement _,
          InsertElement _,
          ShuffleVector _,
          ExtractValue _,
          InsertValue _ ->
          NONE;
      case Load load -> ofAccess(load, READS);
      case Store store -> ofAccess(store, WRITES);
      case CompareExchange exchange -> ofAccess(exchange, ORDERED);
      case AtomicRmw update -> ofAccess(update, ORDERED);
      case Fence _, VaArg _ -> ORDERED;
      case Call call -> ofCall(call);
      case Invoke invoke -> ofCall(invoke);
      case CallBranch call -> ofCall(call);
      case Phi _,
          Alloca _,
          LandingPad _,
          Return _,
          Jump _,
          Branch _,
          Switch _,
          IndirectBranch _,
          Unreachable _ ->
          PINNED;
      case FuncletPad _, Resume _, CatchSwitch _, FuncletReturn _ -> HANDLES_EXCEPTION;
    };
  }

  public boolean touchesMemory() {
    return reads || writes;
  }

  /** Whether what follows is sure to run, unless this is undefined behaviour. */
  public boolean alwaysContinues() {
    return !mayUnwind && !mayNotReturn;
  }

  /** Whether a program could tell if this did not run, other than by its result. */
  public boolean isObservable() {
    return writes || !alwaysContinues();
  }

  /**
   * Whether the result depends on the operands alone, and nothing else happens but maybe a trap.
   */
  public boolean isPure() {
    return !reads && !isObservable() && !pinned;
  }

  private static Effects ofAccess(MemoryAccess access, Effects whenUnordered) {
    if (access.isVolatile()) {
      return VOLATILE;
    }
    return access.isAtomic() && access.ordering() != AtomicOrdering.UNORDERED
        ? ORDERED
        : whenUnordered;
  }

  private static Effects ofCall(CallSite call) {
    MemoryIntrinsic transfer = MemoryIntrinsic.of(call.instruction());
    if (transfer != null && transfer.isVolatile()) {
      return VOLATILE;
    }
    MemoryEffects memory = call.memoryEffects();
    boolean opaqueAssembly = call.callee() instanceof InlineAsm assembly && assembly.sideEffect();
    boolean pinned =
        !(call instanceof Call plain)
            || plain.tail() == Call.Tail.MUSTTAIL
            || call.has(AttributeKind.CONVERGENT)
            || call.has(AttributeKind.STRICTFP)
            || call.instruction().type() == SpecialType.TOKEN
            || !call.details().bundles().isEmpty();
    return new Effects(
        memory.mayRead() || opaqueAssembly,
        memory.mayWrite() || opaqueAssembly,
        !call.has(AttributeKind.SPECULATABLE),
        !call.has(AttributeKind.NOUNWIND),
        !call.has(AttributeKind.WILLRETURN) || call.has(AttributeKind.NORETURN),
        false,
        pinned);
  }

  /** Only constants count: what is known of another divisor may hold only where it now stands. */
  private static boolean divisionMayTrap(IntBinary division) {
    if (!(division.right() instanceof Constant divisor)) {
      return true;
    }
    List<Constant> lanes = Constants.elements(divisor);
    for (Constant lane : lanes == null ? List.of(divisor) : lanes) {
      WideInt value = Constants.intValue(lane);
      if (value == null
          || value.isZero()
          || (division.op().isSignedDivision() && value.isAllOnes())) {
        return true;
      }
    }
    return false;
  }
}
