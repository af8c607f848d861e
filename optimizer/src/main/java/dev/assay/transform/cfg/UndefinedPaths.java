package dev.assay.transform.cfg;

import dev.assay.analysis.Effects;
import dev.assay.ir.AttributeKind;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Branch;
import dev.assay.ir.Call;
import dev.assay.ir.Constant;
import dev.assay.ir.Constants;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntBinary;
import dev.assay.ir.IntConstant;
import dev.assay.ir.Intrinsic;
import dev.assay.ir.Jump;
import dev.assay.ir.MemoryAccess;
import dev.assay.ir.Phi;
import dev.assay.ir.PoisonConstant;
import dev.assay.ir.SpecialType;
import dev.assay.ir.Store;
import dev.assay.ir.Switch;
import dev.assay.ir.Terminator;
import dev.assay.ir.UndefConstant;
import dev.assay.ir.Unreachable;
import dev.assay.ir.Use;
import dev.assay.transform.edit.Edges;
import java.util.LinkedHashSet;

/** Removes the paths that are sure to end in undefined behaviour. */
final class UndefinedPaths {
  private static final int WINDOW = 8;

  private final Site site;

  UndefinedPaths(Site site) {
    this.site = site;
  }

  /**
   * Ends each block at its first instruction that cannot run, or after a call that does not return.
   */
  static void cutBlocks(Function function) {
    for (BasicBlock block : function.blocks()) {
      for (Instruction instruction : block) {
        Instruction end =
            isUndefined(instruction)
                ? instruction
                : neverReturns(instruction) ? instruction.next() : null;
        if (end != null) {
          if (!(end instanceof Unreachable)) {
            Edges.cutAt(end);
          }
          break;
        }
      }
    }
  }

  boolean avoid(BasicBlock block) {
    if (!(block.terminator() instanceof Unreachable end)) {
      return avoidBadEntry(block);
    }
    boolean changed = false;
    for (Instruction last = end.previous(); last != null && leadsOn(last); last = end.previous()) {
      last.replaceAndErase(Constants.poison(last.type()));
      changed = true;
    }
    if (block.first() == end) {
      for (BasicBlock source : new LinkedHashSet<>(block.predecessors())) {
        changed |= removeEdges(source, block);
      }
    }
    return changed;
  }

  private static boolean leadsOn(Instruction instruction) {
    return !instruction.isExceptionPad()
        && instruction.type() != SpecialType.TOKEN
        && Effects.of(instruction).alwaysContinues();
  }

  /** Removes an edge on which a phi has a value that the block is sure to trap on. */
  private boolean avoidBadEntry(BasicBlock block) {
    for (Phi phi : block.phis()) {
      for (int i = 0; i < phi.incomingCount(); i++) {
        if (phi.incomingValue(i) instanceof Constant constant
            && trapsOn(phi, constant)
            && removeEdges(phi.incomingBlock(i), block)) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean trapsOn(Phi phi, Constant value) {
    if (value instanceof IntConstant && !value.isZero()) {
      return false;
    }
    Instruction next = phi.block().firstNonPhi();
    for (int step = 0; step < WINDOW && next != null; step++, next = next.next()) {
      for (int i = 0; i < next.operandCount(); i++) {
        if (next.operand(i) == phi && trapsOn(next.operandUse(i), value)) {
          return true;
        }
      }
      if (!Effects.of(next).alwaysContinues()) {
        return false;
      }
    }
    return false;
  }

  private static boolean isUndefined(Instruction instruction) {
    if (instruction instanceof Store || instruction instanceof Call) {
      for (int i = 0; i < instruction.operandCount(); i++) {
        if (instruction.operand(i) instanceof Constant constant
            && trapsOn(instruction.operandUse(i), constant)) {
          return true;
        }
      }
    }
    return false;
  }

  /** A volatile access to null is left alone, since programs use it to crash on purpose. */
  private static boolean trapsOn(Use use, Constant value) {
    Instruction user = use.user();
    boolean unknown = value instanceof UndefConstant || value instanceof PoisonConstant;
    boolean badAddress =
        unknown
            || (value.equals(Constants.NULL)
                && !user.function().has(AttributeKind.NULL_POINTER_IS_VALID));
    return switch (user) {
      case MemoryAccess access ->
          badAddress
              && !access.isVolatile()
              && use.index() == (access instanceof Store ? 1 : 0)
              && user.function().module().layout().storeSize(access.accessType()) > 0;
      case IntBinary division ->
          division.op().isDivision() && use.index() == 1 && (unknown || value.isZero());
      case Call call when call.intrinsic() == Intrinsic.ASSUME ->
          use.index() == 0 && (unknown || value.isZero());
      case Call call -> badAddress && use.index() == call.operandCount() - 1;
      default -> false;
    };
  }

  private static boolean neverReturns(Instruction instruction) {
    return instruction instanceof Call call
        && call.has(AttributeKind.NORETURN)
        && call.tail() != Call.Tail.MUSTTAIL;
  }

  /**
   * A switch keeps a default that leads to {@code unreachable}: that is how it says it has none.
   */
  private boolean removeEdges(BasicBlock source, BasicBlock doomed) {
    Terminator replacement =
        switch (source.terminator()) {
          case Jump _ -> new Unreachable();
          case Branch branch when branch.ifTrue() != branch.ifFalse() ->
              new Jump(branch.ifTrue() == doomed ? branch.ifFalse() : branch.ifTrue());
          case Switch choice when choice.successors().lastIndexOf(doomed) > 0 ->
              Cases.of(choice).without(entry -> entry.target() == doomed).toSwitch();
          default -> null;
        };
    if (replacement == null) {
      return false;
    }
    site.disturb(source);
    Edges.replaceTerminator(source, replacement);
    return true;
  }
}
