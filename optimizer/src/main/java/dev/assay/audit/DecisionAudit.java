package dev.assay.audit;

import static java.util.Objects.requireNonNull;

import dev.assay.cost.Cost;
import dev.assay.cost.Decision;
import dev.assay.ir.Function;
import dev.assay.pass.Pass;
import dev.assay.pass.PassConfiguration;
import dev.assay.pass.RecordedDecision;
import dev.assay.text.IrPrinter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Were the decisions right? Runs the whole pass list with each decision forced the other way, and
 * compares the executed cost of the two results.
 *
 * @param verdicts for the decisions on executed code, by function and in order
 * @param idle how many decisions were on code that did not run
 * @param unmeasured how many were left when the runs were used up, or whose run went astray
 */
public record DecisionAudit(List<Verdict> verdicts, int idle, int unmeasured, int runs) {
  /**
   * A decision beside what came of it. A gain is what carrying out the plan saves, over the run.
   *
   * @param executions of the block where it was made
   * @param mispredictionGain the part of the executed gain that is from fewer mispredicted branches
   */
  public record Verdict(
      Function function,
      RecordedDecision recorded,
      long executions,
      double predictedGain,
      double executedGain,
      double mispredictionGain) {
    /** What deciding the other way would have saved; 0 if the decision was right. */
    public double regret() {
      return Math.max(0, recorded.applied() ? -executedGain : executedGain);
    }

    public boolean isWrong() {
      return regret() > 0;
    }
  }

  private record Pending(RecordedDecision recorded, long executions) {}

  /**
   * Audits the decisions in the functions that ran, the most executed first, in at most {@code
   * maxRuns} replays.
   */
  public static DecisionAudit of(
      Replays replays,
      List<Function> functions,
      List<Pass> passes,
      PassConfiguration configuration,
      int maxRuns) {
    return new Search(replays, maxRuns, _ -> true).run(functions, passes, configuration);
  }

  /** Likewise, but spends no replay on a plan that was refused. */
  public static DecisionAudit ofTaken(
      Replays replays,
      List<Function> functions,
      List<Pass> passes,
      PassConfiguration configuration,
      int maxRuns) {
    return new Search(replays, maxRuns, RecordedDecision::applied)
        .run(functions, passes, configuration);
  }

  /** The wrong decisions, dearest first. */
  public List<Verdict> wrong() {
    return verdicts.stream()
        .filter(Verdict::isWrong)
        .sorted(Comparator.comparingDouble(verdict -> -verdict.regret()))
        .toList();
  }

  private static final class Search {
    /** A reversal that changes no code needs no run, but running the passes is not free either. */
    private static final int TRIES_PER_RUN = 3;

    private final Replays replays;
    private final int maxRuns;
    private final Predicate<RecordedDecision> audited;
    private final Map<Function, Baseline> baselines = new LinkedHashMap<>();
    private final Map<Function, Function> optimized = new LinkedHashMap<>();
    private final List<Verdict> verdicts = new ArrayList<>();
    private int idle;

    Search(Replays replays, int maxRuns, Predicate<RecordedDecision> audited) {
      this.audited = audited;
      this.replays = replays;
      this.maxRuns = maxRuns;
    }

    DecisionAudit run(
        List<Function> functions, List<Pass> passes, PassConfiguration configuration) {
      for (Function function : functions) {
        Baseline baseline = new Baseline(function, passes, configuration);
        baseline.choices.removeIf(choice -> !audited.test(choice.recorded()));
        optimized.put(function, baseline.result);
        if (!baseline.choices.isEmpty()) {
          baselines.put(function, baseline);
        }
      }
      Map<Function, Replays.Result> chosen = measureAll(baseline -> Stream.of(baseline.result));
      Map<Function, Replays.Result> before =
          measureAll(baseline -> baseline.choices.stream().map(Baseline.Choice::before).distinct());
      Map<Function, Queue<Pending>> queues = new LinkedHashMap<>();
      baselines.forEach(
          (function, baseline) ->
              queues.put(
                  function,
                  chosen.containsKey(baseline.result)
                      ? executed(baseline, before)
                      : new ArrayDeque<>()));
      for (int round = replays.runs();
          round < maxRuns && queues.values().stream().anyMatch(queue -> !queue.isEmpty());
          round++) {
        reverseNext(queues, chosen);
      }
      Map<Function, Integer> order = new HashMap<>();
      functions.forEach(function -> order.put(function, order.size()));
      verdicts.sort(
          Comparator.comparing((Verdict verdict) -> order.get(verdict.function()))
              .thenComparingInt(verdict -> verdict.recorded().ordinal()));
      int all = baselines.values().stream().mapToInt(baseline -> baseline.choices.size()).sum();
      return new DecisionAudit(verdicts, idle, all - idle - verdicts.size(), replays.runs());
    }

    /** By body. */
    private Map<Function, Replays.Result> measureAll(
        java.util.function.Function<Baseline, Stream<Function>> bodies) {
      List<Map<Function, Function>> rounds = new ArrayList<>();
      baselines.forEach(
          (function, baseline) -> {
            int round = 0;
            for (Function body : bodies.apply(baseline).toList()) {
              if (round == rounds.size()) {
                rounds.add(new LinkedHashMap<>());
              }
              rounds.get(round++).put(function, body);
            }
          });
      Map<Function, Replays.Result> results = new HashMap<>();
      for (Map<Function, Function> round : rounds) {
        if (replays.runs() < maxRuns) {
          replays
              .measure(round, optimized)
              .forEach((function, result) -> results.put(round.get(function), result));
        }
      }
      return results;
    }

    private Queue<Pending> executed(Baseline baseline, Map<Function, Replays.Result> before) {
      Queue<Pending> queue =
          new PriorityQueue<>(
              Comparator.comparingLong((Pending pending) -> -pending.executions())
                  .thenComparingInt(pending -> pending.recorded().ordinal()));
      for (Baseline.Choice choice : baseline.choices) {
        Replays.Result counts = before.get(choice.before());
        long executions = counts == null ? -1 : executions(choice, counts);
        if (executions > 0) {
          queue.add(new Pending(choice.recorded(), executions));
        }
        idle += executions == 0 ? 1 : 0;
      }
      return queue;
    }

    /** A block that the pass made itself is taken to run as often as its instruction did before. */
    private static long executions(Baseline.Choice choice, Replays.Result counts) {
      Decision.Place place = choice.recorded().decision().place();
      return counts
          .count(place.blockId())
          .orElseGet(
              () ->
                  choice.before().instructions().stream()
                      .filter(
                          instruction ->
                              place.position() != null
                                  && place.position().equals(instruction.position()))
                      .mapToLong(instruction -> counts.count(instruction.block().id()).orElse(0))
                      .max()
                      .orElse(-1));
    }

    /** One replay, with the next decision of each function that makes a difference to its code. */
    private void reverseNext(
        Map<Function, Queue<Pending>> queues, Map<Function, Replays.Result> chosen) {
      Map<Function, Function> variants = new LinkedHashMap<>();
      Map<Function, Pending> reversed = new HashMap<>();
      queues.forEach(
          (function, queue) -> {
            Baseline baseline = requireNonNull(baselines.get(function));
            String text = queue.isEmpty() ? "" : IrPrinter.print(baseline.result);
            for (int tries = 0;
                tries < TRIES_PER_RUN && !queue.isEmpty() && !variants.containsKey(function);
                tries++) {
              Pending next = queue.remove();
              Function variant = baseline.reversing(next.recorded());
              if (IrPrinter.print(variant).equals(text)) {
                Replays.Result same = requireNonNull(chosen.get(baseline.result));
                add(function, next, same, same);
              } else {
                variants.put(function, variant);
                reversed.put(function, next);
              }
            }
          });
      if (!variants.isEmpty()) {
        replays
            .measure(variants, optimized)
            .forEach(
                (function, result) ->
                    add(
                        function,
                        requireNonNull(reversed.get(function)),
                        requireNonNull(chosen.get(optimized.get(function))),
                        result));
      }
    }

    private void add(
        Function function, Pending pending, Replays.Result chosen, Replays.Result reversed) {
      RecordedDecision recorded = pending.recorded();
      Cost rise = reversed.cost().minus(chosen.cost());
      int sign = recorded.applied() ? 1 : -1;
      if (rise.isValid()) {
        verdicts.add(
            new Verdict(
                function,
                recorded,
                pending.executions(),
                recorded.decision().predictedGain().times((double) pending.executions()).value(),
                rise.times(sign).value(),
                reversed.mispredictions().minus(chosen.mispredictions()).times(sign).value()));
      }
    }
  }
}
