package dev.assay.analysis.scev;

import com.carrotsearch.hppc.LongObjectHashMap;
import dev.assay.arith.Flags;
import dev.assay.arith.IntPredicate;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Branch;
import dev.assay.ir.Constants;
import dev.assay.ir.IntCompare;
import dev.assay.ir.Lists;
import dev.assay.ir.Switch;
import dev.assay.ir.Type;
import dev.assay.ir.flow.Loop;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;

/** Combines the counts of a loop's exit conditions into its trip count. */
final class TripCounts {
  private static final int MAX_NESTING = 16;
  private static final int MAX_EXITS = 64;
  private static final int MAX_CONDITION_DEPTH = 4;

  private final ScalarEvolution evolution;
  private final boolean assumeReturn;

  /** By the loop's index. */
  private final LongObjectHashMap<TripCount> counts = new LongObjectHashMap<>();

  private final List<Loop> inProgress = new ArrayList<>();

  TripCounts(ScalarEvolution evolution, boolean assumeReturn) {
    this.evolution = evolution;
    this.assumeReturn = assumeReturn;
  }

  boolean isKnown(Loop loop) {
    return counts.get(loop.index()) != null && !inProgress.contains(loop);
  }

  TripCount of(Loop loop) {
    TripCount count = counts.get(loop.index());
    if (count != null || inProgress.size() >= MAX_NESTING) {
      return count == null ? TripCount.UNKNOWN : count;
    }
    counts.put(loop.index(), TripCount.UNKNOWN);
    inProgress.add(loop);
    count = compute(loop);
    inProgress.removeLast();
    counts.put(loop.index(), count);
    return count;
  }

  private TripCount compute(Loop loop) {
    List<BasicBlock> exiting = loop.exitingBlocks();
    List<BasicBlock> latches = loop.latches();
    List<TripCount.Exit> exits = new ArrayList<>();
    for (BasicBlock block : exiting) {
      boolean everyIteration =
          exits.size() < MAX_EXITS
              && evolution.loops().loopOf(block) == loop
              && Lists.allMatch(
                  latches, latch -> evolution.loops().dominators().dominates(block, latch));
      exits.add(
          everyIteration ? exit(loop, block, exiting.size() == 1) : TripCount.Exit.unknown(block));
    }
    TripCount.Exit first = earliest(loop.header(), exits);
    return new TripCount(List.copyOf(exits), first.count(), first.max());
  }

  private TripCount.Exit exit(Loop loop, BasicBlock block, boolean only) {
    if (block.terminator() instanceof Branch branch
        && loop.contains(branch.ifTrue()) != loop.contains(branch.ifFalse())) {
      return whileHolds(
          loop, block, new Conjunct(branch.condition(), loop.contains(branch.ifTrue())), only, 0);
    }
    if (block.terminator() instanceof Switch choice
        && loop.contains(choice.defaultTarget())
        && choice.caseCount() <= MAX_EXITS) {
      List<Integer> leaving =
          IntStream.range(0, choice.caseCount())
              .filter(i -> !loop.contains(choice.caseTarget(i)))
              .boxed()
              .toList();
      ExitSolver solver = solver(loop, block, only && leaving.size() == 1);
      return earliest(
          block,
          Lists.map(
              leaving,
              i -> solver.solve(IntPredicate.NE, choice.condition(), choice.caseValue(i))));
    }
    return TripCount.Exit.unknown(block);
  }

  private TripCount.Exit whileHolds(
      Loop loop, BasicBlock block, Conjunct stay, boolean only, int depth) {
    if (stay.condition().equals(Constants.bool(!stay.holds()))) {
      return TripCount.Exit.exactly(
          block, evolution.algebra().constant(Type.I1, 0), BigInteger.ZERO);
    }
    if (stay.condition() instanceof IntCompare test) {
      IntPredicate predicate = stay.holds() ? test.predicate() : test.predicate().inverse();
      ExitSolver solver = solver(loop, block, only);
      TripCount.Exit exit = solver.solve(predicate, test.left(), test.right());
      boolean eitherSign = test.hasFlag(Flags.SAMESIGN) && predicate.isUnsigned();
      return exit.count() == null && eitherSign
          ? solver.solve(predicate.signed(), test.left(), test.right())
          : exit;
    }
    List<Conjunct> parts =
        depth < MAX_CONDITION_DEPTH ? Conjunct.partsOf(stay.condition(), stay.holds()) : List.of();
    return earliest(
        block,
        Lists.map(
            parts, part -> whileHolds(loop, block, part, only && parts.size() == 1, depth + 1)));
  }

  private ExitSolver solver(Loop loop, BasicBlock block, boolean only) {
    BooleanSupplier unavoidable = () -> only && (assumeReturn || hasNoOtherEnd(loop));
    return new ExitSolver(
        evolution,
        loop,
        block,
        unavoidable,
        () -> unavoidable.getAsBoolean() && (assumeReturn || Progress.isRequired(loop)));
  }

  /**
   * Whether each iteration gets to its end or to an exit: no call stops it, no inner loop hangs.
   */
  private boolean hasNoOtherEnd(Loop loop) {
    return Progress.alwaysContinues(loop, evolution);
  }

  private TripCount.Exit earliest(BasicBlock block, List<TripCount.Exit> exits) {
    BigInteger max = null;
    List<Scev> limits = new ArrayList<>();
    for (TripCount.Exit exit : exits) {
      if (exit.max() != null) {
        max = max == null ? exit.max() : max.min(exit.max());
      }
      if (exit.limit() != null) {
        limits.add(exit.limit());
      }
    }
    Algebra algebra = evolution.algebra();
    if (BigInteger.ZERO.equals(max)) {
      return TripCount.Exit.exactly(block, algebra.constant(Type.I1, 0), BigInteger.ZERO);
    }

    Scev limit = limits.isEmpty() ? null : algebra.earliest(limits);
    return new TripCount.Exit(
        block, Lists.allMatch(exits, exit -> exit.count() != null) ? limit : null, limit, max);
  }
}
