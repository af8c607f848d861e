package dev.assay.transform.loop;

import dev.assay.analysis.Analyses;
import dev.assay.analysis.scev.LoopCode;
import dev.assay.analysis.scev.Progress;
import dev.assay.analysis.scev.ScalarEvolution;
import dev.assay.ir.Attachments;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Branch;
import dev.assay.ir.Function;
import dev.assay.ir.Jump;
import dev.assay.ir.Lists;
import dev.assay.ir.Switch;
import dev.assay.ir.flow.Loop;
import dev.assay.pass.Pass;
import dev.assay.pass.PassContext;
import dev.assay.transform.edit.DeadCode;
import dev.assay.transform.edit.Edges;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * Deletes loops that end and leave nothing behind, and the back edge of a loop that never takes it.
 *
 * <pre>
 * for (i = 0; i &lt; n; i++) unused += i;   =&gt;   (nothing)
 * </pre>
 */
public final class LoopDeletion implements Pass {
  @Override
  public String name() {
    return "loop-deletion";
  }

  @Override
  public void run(Function function, PassContext context) {
    Analyses analyses = context.analyses();
    LoopSimplify.simplify(analyses);
    LoopSimplify.forEachDepth(
        analyses,
        loops -> {
          ScalarEvolution evolution = context.get(ScalarEvolution.ANALYSIS);
          List<Loop> dead = new ArrayList<>();
          List<Loop> once = new ArrayList<>();
          for (Loop loop : loops) {
            if (onlyComputes(loop, evolution) && !hasResult(loop)) {
              dead.add(loop);
            } else if (loop.isSimplified()
                && BigInteger.ZERO.equals(evolution.tripCount(loop).maxBackedges())) {
              once.add(loop);
            }
          }
          dead.forEach(LoopDeletion::bypass);
          once.forEach(LoopDeletion::cutBackEdge);
          if (!dead.isEmpty()) {
            DeadCode.removeUnreachableBlocks(function);
          }
          Folding.tidy(
              function,
              once.stream().flatMap(loop -> loop.blocks().stream()).collect(Collectors.toSet()));
        });
  }

  /**
   * Whether a loop always comes to its one exit block, and has no effect but the values that it
   * computes.
   */
  static boolean onlyComputes(Loop loop, ScalarEvolution evolution) {
    List<BasicBlock> exits = loop.exitBlocks();
    return loop.preheader() != null
        && exits.size() == 1
        && !exits.getFirst().isExceptionPad()
        && Lists.noneMatch(loop.blocks(), BasicBlock::isAddressTaken)
        && Lists.allMatch(
            LoopCode.of(loop),
            instruction ->
                instruction instanceof Branch
                    || instruction instanceof Jump
                    || instruction instanceof Switch
                    || DeadCode.isRemovable(instruction))
        && Progress.isFinite(loop, evolution)
        && Progress.alwaysContinues(loop, evolution);
  }

  /** Whether what follows can tell what the loop computed, or which way it left. */
  private static boolean hasResult(Loop loop) {
    List<BasicBlock> exiting = loop.exitingBlocks();
    return Lists.anyMatch(LoopCode.of(loop), value -> LoopCode.isUsedAfter(value, loop))
        || Lists.anyMatch(
            loop.exitBlocks().getFirst().phis(),
            phi -> exiting.stream().map(phi::valueFrom).distinct().count() > 1);
  }

  private static void bypass(Loop loop) {
    BasicBlock preheader = Objects.requireNonNull(loop.preheader());
    BasicBlock exit = loop.exitBlocks().getFirst();
    Edges.addPhiEntries(exit, preheader, loop.exitingBlocks().getFirst());
    loop.header().removePhiEntries(preheader);
    preheader.terminator().replaceSuccessor(loop.header(), exit);
  }

  /** Removes the one back edge of a loop, which must be one that is never taken. */
  static void cutBackEdge(Loop loop) {
    BasicBlock header = loop.header();
    BasicBlock latch = Objects.requireNonNull(loop.latch());
    latch.terminator().setMetadata(Attachments.LOOP, null);
    if (latch.terminator() instanceof Branch branch) {
      Edges.jumpTo(latch, branch.ifTrue() == header ? branch.ifFalse() : branch.ifTrue());
    } else if (Edges.canSplit(latch, header)) {
      Edges.cutAt(Edges.split(latch, header, "").terminator());
    }
  }
}
