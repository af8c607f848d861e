package dev.assay.transform.cfg;

import dev.assay.cost.Decision;
import dev.assay.ir.Branch;
import dev.assay.ir.Call;
import dev.assay.ir.IntCompare;
import dev.assay.ir.IntConstant;
import dev.assay.ir.Intrinsic;
import dev.assay.ir.Lists;
import dev.assay.ir.Terminator;
import java.util.List;
import java.util.Locale;

/**
 * The chance that a branch is taken on true.
 *
 * @param stated whether weights or {@code llvm.expect} say so; otherwise it is even
 */
record Odds(double ifTrue, boolean stated) {
  static final Odds GUESS = new Odds(0.5, false);

  /** A branch that goes the rarer way less often than this is taken to be predicted for free. */
  private static final double PREDICTABLE = 0.01;

  private static final double USUAL_MISS_RATE = 0.15;
  private static final double UNEXPECTED = 1.0 / 2001;
  private static final double WEIGHT_SCALE = 1 << 30;

  static Odds of(Branch branch) {
    List<Double> shares = shares(branch);
    if (branch.metadata().has("unpredictable")) {
      return GUESS;
    }
    if (!shares.isEmpty()) {
      return new Odds(shares.getFirst(), true);
    }
    if (branch.condition() instanceof IntCompare test
        && test.left() instanceof Call hint
        && hint.intrinsic() == Intrinsic.EXPECT
        && hint.argument(1) instanceof IntConstant expected
        && test.right() instanceof IntConstant other) {
      return new Odds(
          test.predicate().apply(expected.value(), other.value()) ? 1 - UNEXPECTED : UNEXPECTED,
          true);
    }
    return GUESS;
  }

  /** The share of each edge by the terminator's weights; empty if it has none. */
  static List<Double> shares(Terminator terminator) {
    List<Long> weights = terminator.metadata().branchWeights();
    if (weights.isEmpty()) {
      return List.of();
    }
    double total = weights.stream().mapToDouble(Long::doubleValue).sum();
    return weights.size() != terminator.successorCount() || total == 0
        ? List.of()
        : Lists.map(weights, weight -> weight / total);
  }

  /** Gives a terminator the weights for these shares, or none if there are no shares. */
  static void setShares(Terminator terminator, List<Double> shares) {
    terminator.setMetadata(
        terminator
            .metadata()
            .withBranchWeights(Lists.map(shares, share -> Math.round(share * WEIGHT_SCALE))));
  }

  static boolean isNearlyCertain(double chance) {
    return chance > 1 - PREDICTABLE;
  }

  double of(boolean outcome) {
    return outcome ? ifTrue : 1 - ifTrue;
  }

  /** A predictor is taken to miss whenever a branch with weights goes the rarer way. */
  double missRate() {
    return stated ? rarer() : USUAL_MISS_RATE;
  }

  double rarer() {
    return Math.min(ifTrue, 1 - ifTrue);
  }

  /** A decision to remove this branch, refused if its stated odds show that it is better kept. */
  Decision temper(Decision decision, Prices prices) {
    if (!stated || !decision.taken() || prices.onlySizeCounts()) {
      return decision;
    }
    String bias =
        String.format(
            Locale.ROOT,
            "the branch goes one way %.1f%% of the time",
            Math.floor(1000 * (1 - rarer())) / 10);
    if (rarer() < PREDICTABLE) {
      return decision.overruled(false, bias + ", so it is well predicted");
    }
    return decision.predictedGain().isNegative()
        ? decision.overruled(false, bias + ", so keeping it costs less")
        : decision;
  }
}
