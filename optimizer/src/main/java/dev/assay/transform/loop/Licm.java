package dev.assay.transform.loop;

import dev.assay.analysis.Aliasing;
import dev.assay.analysis.Analyses;
import dev.assay.analysis.Effects;
import dev.assay.analysis.Speculation;
import dev.assay.analysis.scev.LoopHints;
import dev.assay.ir.Alloca;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.ir.Lists;
import dev.assay.ir.SpecialType;
import dev.assay.ir.Use;
import dev.assay.ir.flow.Loop;
import dev.assay.ir.flow.LoopForest;
import dev.assay.pass.Pass;
import dev.assay.pass.PassContext;
import dev.assay.transform.edit.Annotations;
import dev.assay.transform.edit.DeadCode;
import java.util.List;
import java.util.Objects;

/**
 * Moves out of each loop what need not be in it: invariant code goes before it, code that only
 * later code uses goes after it, and a location that it reads and writes is kept in a register.
 *
 * <pre>
 * do { *sum += a[i] * (x + y); } while (..);   =&gt;   t = x + y; s = *sum; do { s += a[i] * t; } while (..); *sum = s;
 * </pre>
 */
public final class Licm implements Pass {
  @Override
  public String name() {
    return "licm";
  }

  @Override
  public void run(Function function, PassContext context) {
    Analyses analyses = context.analyses();
    LoopSimplify.simplify(analyses);
    LoopForest loops = analyses.loops();
    if (loops.isEmpty()) {
      return;
    }
    Aliasing aliasing = context.get(Aliasing.ANALYSIS);
    Speculation speculation = context.get(Speculation.ANALYSIS);
    for (Loop loop : LoopSimplify.candidates(loops)) {
      if (LoopHints.of(loop).has("llvm.licm.disable")) {
        continue;
      }
      BasicBlock preheader = Objects.requireNonNull(loop.preheader());
      LoopMemory memory = new LoopMemory(loop, aliasing);
      sink(loop, loops);
      hoist(loop, preheader, memory, new CertainCode(loop), speculation);
      if (ScalarPromotion.run(loop, memory, speculation)) {
        hoist(loop, preheader, new LoopMemory(loop, aliasing), new CertainCode(loop), speculation);
      }
    }
  }

  private static void hoist(
      Loop loop,
      BasicBlock preheader,
      LoopMemory memory,
      CertainCode certain,
      Speculation speculation) {
    for (BasicBlock block : loop.ownBlocks()) {
      for (Instruction instruction : block.instructions()) {
        if (Lists.anyMatch(instruction.operands(), loop::defines)
            || !isMovable(instruction)
            || !memory.leavesAlone(instruction)) {
          continue;
        }
        if (certain.runs(instruction)) {
          instruction.insertBefore(preheader.terminator());
        } else if (speculation.isSafe(instruction)) {
          Annotations.speculateBefore(instruction, preheader.terminator());
        }
      }
    }
  }

  private static boolean isMovable(Instruction instruction) {
    Effects effects = Effects.of(instruction);
    return !effects.pinned()
        && !effects.isObservable()
        && !(instruction instanceof Alloca)
        && instruction.type() != SpecialType.VOID
        && DeadCode.isRemovable(instruction);
  }

  /** Moves what is used only beyond one exit to that exit. */
  private static void sink(Loop loop, LoopForest loops) {
    List<BasicBlock> exits =
        Lists.filter(
            loop.exitBlocks(), exit -> exit.predecessorCount() == 1 && !exit.isExceptionPad());
    for (BasicBlock block : loop.ownBlocks().reversed()) {
      List<Instruction> code = block.instructions();
      while (!code.isEmpty()) {
        Instruction instruction = code.removeLast();
        if (instruction.hasUses()
            && !instruction.hasUse(use -> loop.defines(use.user()))
            && isMovable(instruction)
            && Effects.of(instruction).isPure()
            && Lists.anyMatch(instruction.operands(), loop::defines)) {
          exits.stream()
              .filter(exit -> Lists.allMatch(instruction.uses(), use -> isBeyond(use, exit, loops)))
              .findFirst()
              .ifPresent(exit -> sinkTo(instruction, exit));
        }
      }
    }
  }

  private static boolean isBeyond(Use use, BasicBlock exit, LoopForest loops) {
    return use.user().block() == exit || loops.dominators().dominates(exit, use.block());
  }

  private static void sinkTo(Instruction instruction, BasicBlock exit) {
    exit.phis().stream()
        .filter(phi -> phi.incomingValue(0) == instruction)
        .forEach(phi -> phi.replaceAndErase(instruction));
    instruction.insertBefore(exit.firstNonPhi());
  }
}
