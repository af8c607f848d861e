package dev.assay.verify;

import dev.assay.ir.BasicBlock;
import dev.assay.ir.CatchSwitch;
import dev.assay.ir.Constant;
import dev.assay.ir.FuncletPad;
import dev.assay.ir.FuncletReturn;
import dev.assay.ir.Instruction;
import dev.assay.ir.Invoke;
import dev.assay.ir.LandingPad;
import dev.assay.ir.Opcode;
import dev.assay.ir.Resume;
import dev.assay.ir.Terminator;
import dev.assay.ir.ZeroConstant;

/** The rules for exception pads, and for the edges that lead to them. */
final class ExceptionRules {
  private ExceptionRules() {}

  static void check(BasicBlock block) {
    for (Instruction instruction : block) {
      if (instruction.isExceptionPad()) {
        checkPad(instruction);
      }
    }
    Terminator terminator = block.terminator();
    if (terminator instanceof Resume) {
      require(
          block.function().personality() != null,
          terminator,
          "resume needs the function to have a personality");
    } else if (terminator instanceof FuncletReturn ret) {
      Opcode expected = ret.opcode() == Opcode.CATCHRET ? Opcode.CATCHPAD : Opcode.CLEANUPPAD;
      require(
          ret.pad() instanceof FuncletPad pad && pad.opcode() == expected,
          ret,
          ret.opcode() + " must leave a " + expected);
    }
    for (int i = 0; i < terminator.successorCount(); i++) {
      checkEdge(terminator, i);
    }
  }

  private static void checkPad(Instruction pad) {
    require(
        pad.block().firstNonPhi().equals(pad),
        pad,
        pad.opcode() + " must be first in its block, after any phis");
    require(!pad.block().isEntry(), pad, pad.opcode() + " cannot be in the entry block");
    require(
        pad.function().personality() != null,
        pad,
        pad.opcode() + " needs the function to have a personality");
    if (pad instanceof LandingPad landing) {
      require(
          landing.isCleanup() || landing.operandCount() > 0,
          pad,
          "a landingpad needs a clause or 'cleanup'");
      require(
          landing.operands().stream().allMatch(Constant.class::isInstance),
          pad,
          "a clause must be a constant");
    } else if (pad.opcode() == Opcode.CATCHPAD) {
      require(
          pad.operand(0) instanceof CatchSwitch, pad, "a catchpad must be within a catchswitch");
    } else {
      require(
          pad.operand(0) instanceof FuncletPad || pad.operand(0) instanceof ZeroConstant,
          pad,
          pad.opcode() + " must be within a pad or none");
      require(
          !(pad instanceof CatchSwitch dispatch && dispatch.handlers().isEmpty()),
          pad,
          "a catchswitch needs a handler");
    }
  }

  private static void checkEdge(Terminator terminator, int index) {
    BasicBlock target = terminator.successor(index);
    boolean last = index == terminator.successorCount() - 1;
    boolean unwinds =
        last
            && (terminator instanceof Invoke
                || terminator.opcode() == Opcode.CLEANUPRET
                || (terminator instanceof CatchSwitch dispatch && dispatch.unwindTarget() != null));
    Instruction head = target.firstNonPhi();
    boolean suits;
    String wanted;
    if (unwinds) {
      suits =
          head.isExceptionPad()
              && head.opcode() != Opcode.CATCHPAD
              && (terminator instanceof Invoke || !(head instanceof LandingPad));
      wanted = " must start with an exception pad that this can unwind to";
    } else if (terminator instanceof CatchSwitch) {
      suits = head.opcode() == Opcode.CATCHPAD && head.operand(0).equals(terminator);
      wanted = " must start with a catchpad within this catchswitch";
    } else {
      suits = !head.isExceptionPad();
      wanted = " is an exception pad, which only unwinding may reach";
    }
    if (!suits) {
      throw InvalidIrException.at(terminator, target + wanted);
    }
  }

  private static void require(boolean holds, Instruction instruction, String problem) {
    if (!holds) {
      throw InvalidIrException.at(instruction, problem);
    }
  }
}
