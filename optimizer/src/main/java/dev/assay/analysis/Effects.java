package dev.assay.analysis;

import dev.assay.arith.WideInt;
import dev.assay.ir.AtomicOrdering;
import dev.assay.ir.AttributeKind;
import dev.assay.ir.AttributeSet;
import dev.assay.ir.Call;
import dev.assay.ir.CallSite;
import dev.assay.ir.Constant;
import dev.assay.ir.Constants;
import dev.assay.ir.Function;
import dev.assay.ir.InlineAsm;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntBinary;
import dev.assay.ir.MemoryAccess;
import dev.assay.ir.MemoryEffects;
import dev.assay.ir.SpecialType;
import java.util.List;
import java.util.function.Predicate;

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
    // A switch on the class would test one after another.
    return switch (instruction.opcode()) {
      case UDIV, SDIV, UREM, SREM -> divisionMayTrap((IntBinary) instruction) ? TRAPS : NONE;
      case ADD,
          SUB,
          MUL,
          SHL,
          LSHR,
          ASHR,
          AND,
          OR,
          XOR,
          FNEG,
          FADD,
          FSUB,
          FMUL,
          FDIV,
          FREM,
          ICMP,
          FCMP,
          TRUNC,
          ZEXT,
          SEXT,
          FPTRUNC,
          FPEXT,
          FPTOUI,
          FPTOSI,
          UITOFP,
          SITOFP,
          PTRTOINT,
          PTRTOADDR,
          INTTOPTR,
          BITCAST,
          ADDRSPACECAST,
          SELECT,
          FREEZE,
          GETELEMENTPTR,
          EXTRACTELEMENT,
          INSERTELEMENT,
          SHUFFLEVECTOR,
          EXTRACTVALUE,
          INSERTVALUE ->
          NONE;
      case LOAD -> ofAccess((MemoryAccess) instruction, READS);
      case STORE -> ofAccess((MemoryAccess) instruction, WRITES);
      case CMPXCHG, ATOMICRMW -> ofAccess((MemoryAccess) instruction, ORDERED);
      case FENCE, VA_ARG -> ORDERED;
      case CALL, INVOKE, CALLBR -> ofCall((CallSite) instruction);
      case PHI, ALLOCA, LANDINGPAD, RET, BR, SWITCH, INDIRECTBR, UNREACHABLE -> PINNED;
      case CATCHPAD, CLEANUPPAD, RESUME, CATCHSWITCH, CATCHRET, CLEANUPRET -> HANDLES_EXCEPTION;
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
    AttributeSet own = call.attributes().function();
    Function callee = call.calledFunction();
    AttributeSet declared = callee == null ? AttributeSet.EMPTY : callee.attributes().function();
    Predicate<AttributeKind> has = kind -> own.has(kind) || declared.has(kind);
    boolean pinned =
        !(call instanceof Call plain)
            || plain.tail() == Call.Tail.MUSTTAIL
            || has.test(AttributeKind.CONVERGENT)
            || has.test(AttributeKind.STRICTFP)
            || call.instruction().type() == SpecialType.TOKEN
            || !call.details().bundles().isEmpty();
    return new Effects(
        memory.mayRead() || opaqueAssembly,
        memory.mayWrite() || opaqueAssembly,
        !has.test(AttributeKind.SPECULATABLE),
        !has.test(AttributeKind.NOUNWIND),
        !has.test(AttributeKind.WILLRETURN) || has.test(AttributeKind.NORETURN),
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
