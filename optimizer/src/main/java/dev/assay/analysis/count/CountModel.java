package dev.assay.analysis.count;

import dev.assay.analysis.scev.ScalarEvolution;
import dev.assay.ir.AttributeKind;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.CallSite;
import dev.assay.ir.flow.Loop;
import dev.assay.ir.flow.LoopForest;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The regions of a function, from which the formula of any block is put together. */
final class CountModel {
  final ScalarEvolution evolution;
  final LoopForest loops;
  final Dependences dependences;
  final Weights weights;
  final BranchOdds odds;
  final Summation summation;
  private final Map<Loop, LoopRun> runs = new HashMap<>();
  private final Region top;
  private final Formula call;

  CountModel(ScalarEvolution evolution, Weights weights) {
    this.weights = weights;
    this.evolution = evolution;
    loops = evolution.loops();
    dependences = new Dependences(evolution);
    odds = new BranchOdds(evolution.function(), loops, weights);
    summation = new Summation(evolution, dependences);
    for (Loop loop : loops.innermostFirst()) {
      runs.put(loop, new LoopRun(this, loop));
    }
    top = new Region(this, null, Set.of());
    boolean resumes =
        evolution.function().instructions().stream()
            .anyMatch(instruction -> instruction instanceof CallSite site && returnsTwice(site));
    call = resumes ? Formulas.guess(1) : Formulas.ONE;
  }

  private static boolean returnsTwice(CallSite site) {
    return site.has(AttributeKind.RETURNS_TWICE)
        || (site.calledFunction() != null && site.calledFunction().name().contains("setjmp"));
  }

  BitSet arguments() {
    return dependences.arguments();
  }

  LoopRun run(Loop loop) {
    return Objects.requireNonNull(runs.get(loop));
  }

  /** The body of a loop, or with null all that is outside loops. */
  Region region(@Nullable Loop loop) {
    return loop == null ? top : run(loop).body();
  }

  Formula count(BasicBlock block) {
    if (!loops.dominators().isReachable(block)) {
      return Formulas.ZERO;
    }
    Formula count = Formulas.ONE;
    BasicBlock node = block;
    for (Loop loop = loops.loopOf(block); loop != null; loop = loop.parent()) {
      count = run(loop).total(node, Formulas.product(region(loop).reach(node), count));
      node = loop.header();
    }
    return Formulas.product(call, top.reach(node), count);
  }

  /** Evaluates a region's named formulas in order, so that no later evaluation recurses far. */
  void prepare(Frame frame) {
    region(frame.loop()).named().forEach(frame::evaluate);
  }
}
