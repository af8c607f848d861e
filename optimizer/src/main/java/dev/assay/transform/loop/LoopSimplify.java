package dev.assay.transform.loop;

import dev.assay.analysis.Analyses;
import dev.assay.analysis.Analysis;
import dev.assay.ir.Attachments;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Function;
import dev.assay.ir.Lists;
import dev.assay.ir.MetadataNode;
import dev.assay.ir.flow.Loop;
import dev.assay.ir.flow.LoopForest;
import dev.assay.pass.Pass;
import dev.assay.pass.PassContext;
import dev.assay.transform.edit.DeadCode;
import dev.assay.transform.edit.Edges;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Gives each loop a preheader, one back edge, and exit blocks that only it reaches.
 *
 * <pre>
 * a   b              a   b
 *  \ /                \ /
 * header  =&gt;       preheader
 *  / \                 |
 * c   d (latches)   header .. c, d -&gt; backedge
 * </pre>
 *
 * An edge that cannot be split, such as one from {@code indirectbr}, stays, and so its loop may
 * stay as it is.
 */
public final class LoopSimplify implements Pass {
  /** Deeper loops are left alone, since each loop's work is in proportion to all that it holds. */
  private static final int MAX_DEPTH = 32;

  private static final Analysis<Boolean> ALL_SIMPLIFIED =
      Analysis.ofControlFlow(
          "all-simplified",
          analyses ->
              Lists.allMatch(
                  analyses.loops().loops(),
                  loop -> loop.depth() > MAX_DEPTH || loop.isSimplified()));

  @Override
  public String name() {
    return "loop-simplify";
  }

  @Override
  public void run(Function function, PassContext context) {
    simplify(context.analyses());
  }

  /** Simplifies all loops of a function. */
  public static void simplify(Analyses analyses) {
    if (!analyses.loops().isEmpty()) {
      DeadCode.removeUnreachableBlocks(analyses.function(), analyses.dominators().order());
      if (!analyses.get(ALL_SIMPLIFIED)) {
        forEachDepth(analyses, loops -> loops.forEach(LoopSimplify::simplify));
      }
    }
  }

  private static void simplify(Loop loop) {
    BasicBlock header = loop.header();
    if (loop.preheader() == null) {
      split(header, loop.enteringBlocks(), "preheader");
    }
    for (BasicBlock exit : loop.exitBlocks()) {
      List<BasicBlock> inside = Lists.filter(exit.predecessors(), loop::contains);
      if (inside.size() < exit.predecessorCount()) {
        split(exit, inside, "loopexit");
      }
    }
    List<BasicBlock> latches = Lists.filter(header.predecessors(), loop::contains);
    BasicBlock backedge = latches.size() > 1 ? split(header, latches, "backedge") : null;
    if (backedge != null) {
      backedge.moveAfter(latches.getLast());
      // A promise such as mustprogress holds for the merged loop only if each back edge made it.
      MetadataNode hints = latches.getFirst().terminator().metadata(Attachments.LOOP);
      if (Lists.allMatch(
          latches, latch -> latch.terminator().metadata(Attachments.LOOP) == hints)) {
        backedge.terminator().setMetadata(Attachments.LOOP, hints);
      }
      latches.forEach(latch -> latch.terminator().setMetadata(Attachments.LOOP, null));
    }
  }

  private static @Nullable BasicBlock split(
      BasicBlock block, List<BasicBlock> predecessors, String role) {
    return Lists.allMatch(predecessors, from -> Edges.canSplit(from, block))
        ? Edges.splitPredecessors(block, predecessors, nameFor(block, role))
        : null;
  }

  /** The loops that a pass should work on, innermost first. */
  public static List<Loop> candidates(LoopForest loops) {
    return Lists.filter(
        loops.innermostFirst(), loop -> loop.depth() <= MAX_DEPTH && loop.preheader() != null);
  }

  /** The name of a new block that serves another. */
  static String nameFor(BasicBlock block, String role) {
    return block.name().isEmpty() ? "" : block.name() + "." + role;
  }

  /**
   * Offers the loops of each depth together, deepest first. They share no block, so all can be
   * edited on one computation of the forest, which keeps a function of many loops linear.
   */
  public static void forEachDepth(Analyses analyses, Consumer<List<Loop>> action) {
    int deepest = 0;
    for (Loop loop : analyses.loops().loops()) {
      deepest = Math.max(deepest, loop.depth());
    }
    for (int depth = Math.min(deepest, MAX_DEPTH); depth > 0; depth--) {
      int wanted = depth;
      action.accept(Lists.filter(analyses.loops().loops(), loop -> loop.depth() == wanted));
    }
  }
}
