package dev.assay.analysis.count;

import dev.assay.analysis.scev.Scev;
import dev.assay.analysis.scev.TripCount;
import dev.assay.ir.flow.Loop;
import java.math.BigInteger;
import java.util.List;
import java.util.OptionalDouble;

/** Guesses at the length of loops that the arguments do not decide. */
final class LengthGuess {
  static final double TYPICAL = 8;

  private LengthGuess() {}

  /** The number of the last iteration of a loop like this one. */
  static double typical(Loop loop, TripCount trips) {
    double length = TYPICAL;
    for (TripCount.Exit exit : trips.exits()) {
      if (exit.limit() instanceof Scev.UDiv quotient
          && quotient.divisor() instanceof Scev.Const divisor) {
        length =
            Math.min(
                length, Math.max(1, 2 * TYPICAL / divisor.value().unsignedValue().doubleValue()));
      }
    }
    BigInteger max = trips.maxBackedges();
    return max == null ? length : Math.min(length, max.doubleValue() / 2);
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
  static double exitWeight(CountModel model, Loop loop, Transition edge, boolean isMainTest) {
    double chance = model.odds.chances(edge.from()).getOrDefault(edge.to(), 0.0);
    if (BranchOdds.isMeasured(edge.from())) {
      return chance;
    }
    return isMainTest ? 1 : chance / 2;
  }
}
