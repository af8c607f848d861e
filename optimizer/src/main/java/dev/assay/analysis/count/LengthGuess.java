package dev.assay.analysis.count;

import dev.assay.analysis.scev.ArrayBounds;
import dev.assay.analysis.scev.LoopHints;
import dev.assay.analysis.scev.Scev;
import dev.assay.analysis.scev.TripCount;
import dev.assay.arith.IntPredicate;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Branch;
import dev.assay.ir.IntCompare;
import dev.assay.ir.Load;
import dev.assay.ir.PointerType;
import dev.assay.ir.flow.Loop;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.Set;

/** Guesses at the length of loops that the arguments do not decide. */
final class LengthGuess {
  /** How far a loop is stepped through once its test has had to be guessed. */
  static final double TYPICAL = 8;

  /** The cue of a loop that the arguments bound, but that may end sooner. */
  static final String BOUNDED = "loop.bounded";

  private static final int MAX_DESCRIBED_BLOCKS = 64;

  private LengthGuess() {}

  /**
   * The cues whose {@linkplain Weights#factor factor} is the number of the loop's last iteration.
   */
  static Set<String> cues(CountModel model, Loop loop, boolean bounded, List<Transition> guessed) {
    Set<String> cues =
        new LinkedHashSet<>(List.of("loop", "loop.depth." + Math.min(3, loop.depth())));
    TripCount trips = model.evolution.tripCount(loop);
    Scev limit =
        trips.exits().stream()
            .map(TripCount.Exit::limit)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null);
    cues.add(
        bounded
            ? BOUNDED
            : trips.backedges() != null
                ? "loop.counted"
                : limit != null ? "loop.limited" : "loop.open");
    if (!bounded
        && limit instanceof Scev.UDiv quotient
        && quotient.divisor() instanceof Scev.Const divisor) {
      cues.add("loop.stride." + EdgeCues.magnitude(divisor.value().limited(Integer.MAX_VALUE)));
    }
    if (!bounded && limit != null) {
      limit.leaves().forEach(leaf -> cues.add("loop.limit-from." + ConditionCues.source(leaf)));
    }
    if (trips.maxBackedges() != null && trips.maxBackedges().bitLength() <= Short.SIZE) {
      cues.add("loop.at-most." + EdgeCues.magnitude(trips.maxBackedges().longValue()));
    }
    double array = ArrayBounds.iterations(loop, model.evolution);
    if (!bounded && Double.isFinite(array)) {
      cues.add("loop.over-array." + EdgeCues.magnitude((long) array));
    }
    cues.add(
        "loop.size."
            + EdgeCues.magnitude(loop.blocks().stream().mapToLong(BasicBlock::size).sum()));
    cues.add("loop.guessed-exits." + Math.min(3, guessed.size()));
    cues.add(
        loop.isExiting(loop.header()) && loop.latch() != loop.header()
            ? "loop.tests-first"
            : "loop.tests-last");
    if (!loop.isInnermost()) {
      cues.add("loop.outer");
    }
    if (LoopHints.of(loop).has("llvm.loop.isvectorized")) {
      cues.add("loop.after-vectorizing");
    }
    if (loop.header().phis().stream()
        .anyMatch(
            phi ->
                phi.type() instanceof PointerType
                    && phi.operands().stream()
                        .anyMatch(next -> next instanceof Load && loop.defines(next)))) {
      cues.add("loop.follows-links");
    }
    loop.blocks().stream()
        .limit(MAX_DESCRIBED_BLOCKS)
        .flatMap(block -> model.odds.cues.contentsOf(block).stream())
        .forEach(content -> cues.add("loop.that." + content));
    for (Transition edge : guessed) {
      if (edge.from().terminator() instanceof Branch branch
          && branch.condition() instanceof IntCompare test) {
        IntPredicate leaves =
            branch.ifTrue() == edge.to() ? test.predicate() : test.predicate().inverse();
        cues.add(
            "loop.until."
                + (leaves.isEquality() ? leaves.keyword() : "order")
                + "."
                + ConditionCues.source(test.left()));
      }
    }
    return cues;
  }

  /** The length that the branch weights of the exits give, unless they only come from a hint. */
  static OptionalDouble fromProfile(CountModel model, List<Transition> exits) {
    List<Transition> weighted =
        exits.stream().filter(edge -> BranchOdds.isMeasured(edge.from())).toList();
    if (weighted.isEmpty()) {
      return OptionalDouble.empty();
    }
    double stays = 1;
    for (Transition edge : weighted) {
      stays *= 1 - model.odds.chances(edge.from()).getOrDefault(edge.to(), 0.0);
    }
    return OptionalDouble.of(Math.min(LoopRun.PLAUSIBLE_LENGTH, stays / (1 - stays)));
  }

  /** How likely a loop is to leave by an edge, in proportion to its other exits. */
  static double exitWeight(CountModel model, Transition edge, boolean isMainTest) {
    double chance = model.odds.chances(edge.from()).getOrDefault(edge.to(), 0.0);
    return isMainTest && !BranchOdds.isMeasured(edge.from()) ? 1 : chance;
  }
}
