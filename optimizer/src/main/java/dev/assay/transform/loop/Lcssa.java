package dev.assay.transform.loop;

import dev.assay.analysis.scev.LoopCode;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Builder;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.ir.Lists;
import dev.assay.ir.Phi;
import dev.assay.ir.SpecialType;
import dev.assay.ir.Use;
import dev.assay.ir.flow.DominatorTree;
import dev.assay.ir.flow.Loop;
import dev.assay.pass.Pass;
import dev.assay.pass.PassContext;
import dev.assay.transform.edit.DeadCode;
import dev.assay.transform.edit.Edges;
import dev.assay.transform.edit.SsaUpdater;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Makes each value that is used after its loop pass through a phi in an exit block.
 *
 * <pre>
 * exit:                  exit:
 *   ret i32 %sum   =&gt;      %sum.lcssa = phi i32 [ %sum, %loop ]
 *                          ret i32 %sum.lcssa
 * </pre>
 */
public final class Lcssa implements Pass {
  @Override
  public String name() {
    return "lcssa";
  }

  @Override
  public void run(Function function, PassContext context) {
    context.analyses().loops().innermostFirst().forEach(loop -> close(loop, context.dominators()));
  }

  /** Closes one loop. A token cannot pass through a phi, and is left. */
  static void close(Loop loop, DominatorTree dominators) {
    List<BasicBlock> exits = loop.exitBlocks();
    for (BasicBlock block : loop.blocks()) {
      for (Instruction value : block.instructions()) {
        if (!LoopCode.isUsedAfter(value, loop)) {
          continue;
        }
        List<Use> outside =
            Lists.filter(
                value.uses(),
                use -> !loop.contains(use.block()) && dominators.isReachable(use.block()));
        if (!outside.isEmpty() && value.type() != SpecialType.TOKEN) {
          close(value, outside, loop, exits, dominators);
        }
      }
    }
  }

  private static void close(
      Instruction value,
      List<Use> outside,
      Loop loop,
      List<BasicBlock> exits,
      DominatorTree dominators) {
    String name = value.name().isEmpty() ? "" : value.name() + ".lcssa";
    SsaUpdater updater = new SsaUpdater(value.type(), name);
    Map<BasicBlock, Phi> phis = new LinkedHashMap<>();
    List<Use> pending = new ArrayList<>(outside);
    for (BasicBlock exit : exits) {
      if (dominators.dominates(value, exit.terminator())) {
        Phi phi = Builder.before(exit.first()).named(name).phi(value.type());
        exit.predecessors().forEach(predecessor -> phi.addIncoming(value, predecessor));
        for (int i = 0; i < phi.incomingCount(); i++) {
          if (!loop.contains(phi.incomingBlock(i))) {
            pending.add(phi.operandUse(i));
          }
        }
        updater.define(exit, phi);
        phis.put(exit, phi);
      }
    }
    for (Use use : pending) {
      Phi near = phis.size() == 1 ? phis.values().iterator().next() : phis.get(use.block());
      if (near != null) {
        use.set(near);
      } else {
        updater.rewrite(use);
      }
    }
    DeadCode.eraseIfDead(phis.values());
  }

  /** Removes the phis that only pass a value out of a loop, so that its real uses can be seen. */
  public static void open(Loop loop) {
    loop.exitBlocks().stream()
        .filter(exit -> exit.predecessorCount() == 1)
        .forEach(Edges::foldSingleEntryPhis);
  }
}
