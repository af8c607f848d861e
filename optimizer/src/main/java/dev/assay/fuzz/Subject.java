package dev.assay.fuzz;

import dev.assay.cost.Cost;
import dev.assay.fuzz.generate.Dice;
import dev.assay.fuzz.trial.Optimizer;
import dev.assay.fuzz.trial.OutsideTool;
import dev.assay.fuzz.trial.OwnPasses;
import dev.assay.pass.Pass;
import dev.assay.pass.Settings;
import dev.assay.target.Target;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Chooses the optimizer for each batch. */
public interface Subject {
  Optimizer choose(Dice dice, String targetName, Target target);

  /** How many functions to give it at once. */
  int batchSize();

  /** Whether inputs may hold undef, and memory poison, which no source language can pass. */
  boolean takesUndef();

  /** A tool, whose every process costs as much as many functions do. */
  record Outside(OutsideTool tool, boolean takesUndef) implements Subject {
    @Override
    public Optimizer choose(Dice dice, String targetName, Target target) {
      return tool;
    }

    @Override
    public int batchSize() {
      return 100;
    }
  }

  /**
   * Assay's passes: the pipeline, or a few drawn from a pool. Any plan that a pass prices must be
   * legal, so some batches overrule the costs, which reaches code that the targets seldom choose.
   *
   * @param pool empty to run only the pipeline
   * @param forced decisions that the user overruled; if there are any, no others are
   */
  record Own(
      List<Pass> pipeline,
      List<Pass> pool,
      Settings settings,
      Map<Integer, Boolean> forced,
      Duration timeout)
      implements Subject {
    private static final int FORCED_DECISIONS = 12;

    /** Unrolling a nest of long loops by force would fill memory, and pass for a hang. */
    private static final Cost LARGEST_FORCED = Cost.of(3000);

    @Override
    public Optimizer choose(Dice dice, String targetName, Target target) {
      List<Pass> passes =
          pool.isEmpty() || dice.chance(12)
              ? pipeline
              : Stream.generate(() -> dice.pick(pool)).limit(dice.between(2, 6)).toList();
      Map<Integer, Boolean> outcomes = new HashMap<>(forced);
      if (forced.isEmpty() && dice.chance(40)) {
        int takenPercent = dice.oneOf(100, 100, 70);
        IntStream.rangeClosed(1, FORCED_DECISIONS)
            .forEach(number -> outcomes.put(number, dice.chance(takenPercent)));
      }
      return new OwnPasses(
          passes,
          targetName,
          target,
          settings,
          outcomes,
          forced.isEmpty() ? LARGEST_FORCED : Cost.INVALID,
          timeout);
    }

    @Override
    public int batchSize() {
      return 25;
    }

    @Override
    public boolean takesUndef() {
      return true;
    }
  }
}
