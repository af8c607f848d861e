package dev.assay.transform.scalar;

import dev.assay.analysis.simplify.Simplifier;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.ir.LocalSet;
import dev.assay.ir.Value;
import dev.assay.ir.flow.DominatorTree;
import dev.assay.pass.Pass;
import dev.assay.pass.PassContext;
import dev.assay.transform.edit.DeadCode;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;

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
    Deque<Instruction> work = new ArrayDeque<>(function.instructionCount());
    LocalSet queued = new LocalSet();
    Consumer<Instruction> enqueue =
        instruction -> {
          if (instruction.isAttached() && queued.add(instruction)) {
            work.add(instruction);
          }
        };
    dominators.reversePostOrder().forEach(block -> block.forEach(enqueue));
    while (!work.isEmpty()) {
      Instruction instruction = work.removeFirst();
      queued.remove(instruction);
      if (!instruction.isAttached() || !dominators.isReachable(instruction.block())) {
        continue;
      }
      Value simpler = instruction.hasUses() ? simplifier.simplify(instruction) : null;
      if (simpler != null) {
        instruction.users().forEach(enqueue);
        instruction.replaceAllUsesWith(simpler);
      }
      DeadCode.eraseIfDead(instruction);
    }
  }
}
