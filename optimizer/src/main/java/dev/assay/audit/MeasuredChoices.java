package dev.assay.audit;

import dev.assay.cost.Cost;
import dev.assay.cost.Decision;
import dev.assay.ir.Function;
import dev.assay.ir.IrModule;
import dev.assay.pass.Forcing;
import dev.assay.pass.RecordedDecision;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * Settles the close decisions of a pass list by executed cost. Each function's decisions are tried
 * the other way in the order in which they are made, and an outcome that lowers its cost is kept
 * for the trials that follow.
 */
public final class MeasuredChoices {
  /**
   * A decision is close if neither side costs more than this many times the other, give or take
   * {@link #SLACK}.
   */
  private static final double CLOSE_RATIO = 2;

  private static final Cost SLACK = Cost.of(4);

  /** A function with a smaller share of the executed cost is not worth a trial. */
  private static final double MIN_SHARE = 0.001;

  /** The best version of one function so far. */
  private static final class Search {
    Map<Integer, Boolean> outcomes = Map.of();
    Trials.Trial best;
    int lastTried;

    Search(Trials.Trial first) {
      best = first;
    }

    Optional<RecordedDecision> nextClose() {
      return best.decisions().stream()
          .skip(lastTried)
          .filter(recorded -> isClose(recorded.decision()))
          .findFirst();
    }
  }

  private final Map<Function, Search> searches = new LinkedHashMap<>();
  private final Cost before;
  private Cost gain = Cost.ZERO;
  private int tried;
  private int runs = 1;

  public MeasuredChoices(IrModule module, Trials trials, int maxRuns) {
    Map<Function, Map<Integer, Boolean>> unforced = new LinkedHashMap<>();
    module.definitions().forEach(function -> unforced.put(function, Map.of()));
    Map<Function, Trials.Trial> first = trials.run(unforced);
    before = first.values().stream().map(Trials.Trial::cost).reduce(Cost.ZERO, Cost::plus);
    first.forEach(
        (function, trial) -> {
          if (before.times(MIN_SHARE).isLessThan(trial.cost())) {
            searches.put(function, new Search(trial));
          }
        });
    while (runs < maxRuns && tryNext(trials)) {
      runs++;
    }
  }

  /** Gives the passes the outcomes that were measured to be better. */
  public Forcing forcing() {
    Map<String, Map<Integer, Boolean>> byName = new HashMap<>();
    searches.forEach((function, search) -> byName.put(function.name(), search.outcomes));
    return proposed ->
        byName
            .getOrDefault(proposed.function(), Map.of())
            .getOrDefault(proposed.ordinal(), proposed.applied());
  }

  public String summary() {
    long untried =
        searches.values().stream()
            .flatMap(search -> search.best.decisions().stream().skip(search.lastTried))
            .filter(recorded -> isClose(recorded.decision()))
            .count();
    return String.format(
        Locale.ROOT,
        "measured %d close decisions in %d runs%s and overruled %d: executed cost %.0f -> %.0f",
        tried,
        runs,
        untried == 0 ? "" : " (" + untried + " were left untried)",
        searches.values().stream().mapToInt(search -> search.outcomes.size()).sum(),
        before.value(),
        before.minus(gain).value());
  }

  private boolean tryNext(Trials trials) {
    Map<Function, Map<Integer, Boolean>> forced = new LinkedHashMap<>();
    searches.forEach(
        (function, search) ->
            search
                .nextClose()
                .ifPresent(
                    next -> {
                      Map<Integer, Boolean> outcomes = new HashMap<>(search.outcomes);
                      outcomes.put(next.ordinal(), !next.applied());
                      forced.put(function, outcomes);
                      search.lastTried = next.ordinal();
                    }));
    if (forced.isEmpty()) {
      return false;
    }
    tried += forced.size();
    trials
        .run(forced)
        .forEach(
            (function, trial) ->
                keepIfBetter(
                    Objects.requireNonNull(searches.get(function)),
                    trial,
                    Objects.requireNonNull(forced.get(function))));
    return true;
  }

  private void keepIfBetter(Search search, Trials.Trial trial, Map<Integer, Boolean> outcomes) {
    if (trial.cost().isLessThan(search.best.cost())) {
      gain = gain.plus(search.best.cost().minus(trial.cost()));
      search.best = trial;
      search.outcomes = outcomes;
    }
  }

  private static boolean isClose(Decision decision) {
    Cost price = decision.price().total();
    Cost saved = decision.saved().total();
    return price.fits(saved.times(CLOSE_RATIO).plus(SLACK))
        && saved.fits(price.times(CLOSE_RATIO).plus(SLACK));
  }
}
