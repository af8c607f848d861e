package dev.assay.transform.scalar;

import dev.assay.analysis.simplify.Simplifier;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.ir.Value;
import dev.assay.ir.flow.DominatorTree;
import dev.assay.pass.Pass;
import dev.assay.pass.PassContext;
import dev.assay.transform.edit.DeadCode;
import java.util.LinkedHashSet;
import java.util.SequencedSet;

/**
 * Replaces each instruction that equals a constant or another value. It never adds one.
 *
 * <pre>
 *   %wide = zext i8 %a to i32
 *   %low = and i32 %wide, 255     =>    %wide = zext i8 %a to i32
 *   ret i32 %low                        ret i32 %wide
 * </pre>
 */
public final class InstSimplify implements Pass {
  @Override
  public String name() {
    return "instsimplify";
  }

  @Override
  public void run(Function function, PassContext context) {
    DominatorTree dominators = context.dominators();
    Simplifier simplifier = new Simplifier(context.analyses());
    SequencedSet<Instruction> work = new LinkedHashSet<>();
    dominators.reversePostOrder().forEach(block -> block.forEach(work::add));
    while (!work.isEmpty()) {
      Instruction instruction = work.removeFirst();
      if (!instruction.isAttached() || !dominators.isReachable(instruction.block())) {
        continue;
      }
      Value simpler = instruction.hasUses() ? simplifier.simplify(instruction) : null;
      if (simpler != null) {
        work.addAll(instruction.users());
        instruction.replaceAllUsesWith(simpler);
      }
      DeadCode.eraseIfDead(instruction);
    }
  }
}
