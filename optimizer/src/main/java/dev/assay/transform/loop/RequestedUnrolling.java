package dev.assay.transform.loop;

import dev.assay.analysis.scev.ScalarEvolution;
import dev.assay.cost.Cost;
import dev.assay.cost.CostKind;
import dev.assay.cost.CostModel;
import dev.assay.cost.Decision;
import dev.assay.cost.Estimate;
import dev.assay.ir.Attachments;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Builder;
import dev.assay.ir.Function;
import dev.assay.ir.Lists;
import dev.assay.ir.MetadataNode;
import dev.assay.ir.Phi;
import dev.assay.ir.Terminator;
import dev.assay.ir.flow.Loop;
import dev.assay.pass.PassContext;
import dev.assay.transform.edit.Edges;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;

/**
 * Gives a loop as many copies of its body as its metadata asks for. If the loop is counted, they
 * share one test: see {@link PartialUnrolling}. Otherwise each keeps its own.
 *
 * <pre>
 * do p++; while (*p);   =&gt;   do { p++; if (!*p) break; p++; } while (*p);
 * </pre>
 */
final class RequestedUnrolling {
  private RequestedUnrolling() {}

  static void run(Function function, PassContext context, CostModel model) {
    if (Lists.noneMatch(context.analyses().loops().loops(), RequestedUnrolling::isRequested)) {
      return;
    }
    LoopSimplify.forEachDepth(
        context.analyses(),
        loops -> {
          ScalarEvolution evolution = context.get(ScalarEvolution.ANALYSIS);
          Map<Loop, Supplier<List<BasicBlock>>> edits = new LinkedHashMap<>();
          for (Loop loop : loops) {
            if (isRequested(loop) && context.decide(decision(loop, model))) {
              edits.put(loop, plan(loop, evolution, model));
            }
          }
          Folding.editClosed(function, edits, context.analyses());
        });
  }

  private static boolean isRequested(Loop loop) {
    UnrollHints hints = UnrollHints.of(loop);
    return !hints.forbidden() && hints.count() > 1 && IterationCopies.canCopy(loop);
  }

  private static Decision decision(Loop loop, CostModel model) {
    int count = UnrollHints.of(loop).count();
    // A copy that costs nothing still takes memory.
    Estimate body = LoopCosts.of(loop.blocks(), model, CostKind.CODE_SIZE);
    Estimate size =
        (body.total().isLessThan(Cost.BASIC) ? Estimate.of("a jump", Cost.BASIC) : body)
            .times(count);
    return Decision.byBudget(
        "unroll " + Labels.of(loop) + " by " + count + " on request",
        loop.header().terminator(),
        size,
        size,
        UnrollHints.MAX_SIZE);
  }

  private static Supplier<List<BasicBlock>> plan(
      Loop loop, ScalarEvolution evolution, CostModel model) {
    int count = UnrollHints.of(loop).count();
    PartialUnrolling groups = PartialUnrolling.of(loop, count, evolution, model);
    return groups != null ? groups.prepare() : () -> keepingTests(loop, count);
  }

  /** Returns the copies, which leave the loop's own blocks unreachable. */
  private static List<BasicBlock> keepingTests(Loop loop, int count) {
    BasicBlock header = loop.header();
    BasicBlock preheader = Objects.requireNonNull(loop.preheader());
    MetadataNode hints =
        Objects.requireNonNull(loop.latch()).terminator().metadata(Attachments.LOOP);
    BasicBlock top = Edges.split(preheader, header, LoopSimplify.nameFor(header, "group"));
    Map<Phi, Phi> phis = new LinkedHashMap<>();
    for (Phi original : header.phis()) {
      Phi phi = Builder.before(top.terminator()).named(original.name()).phi(original.type());
      phi.addIncoming(original.valueFrom(top), preheader);
      phis.put(original, phi);
    }
    header.removePhiEntries(top);
    IterationCopies copies =
        new IterationCopies(loop, top, phi -> Objects.requireNonNull(phis.get(phi)));
    for (int i = 0; i < count; i++) {
      copies.append();
    }
    Terminator back = copies.last().terminator();
    back.replaceSuccessor(header, top);
    back.setMetadata(Attachments.LOOP, UnrollHints.done(hints));
    phis.forEach((original, phi) -> phi.addIncoming(copies.carried(original), copies.last()));
    return copies.blocks();
  }
}
