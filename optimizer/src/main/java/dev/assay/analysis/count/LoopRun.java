package dev.assay.analysis.count;

import dev.assay.analysis.scev.Polynomial;
import dev.assay.analysis.scev.Scev;
import dev.assay.analysis.scev.TripCount;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.flow.Loop;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.SequencedMap;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What happens each time a loop is entered: how long it runs, and by which edge it leaves.
 *
 * <p>An exit is <em>counted</em> if the arguments give its iteration in closed form,
 * <em>decided</em> if they settle its test in each iteration, and otherwise <em>guessed</em>.
 */
final class LoopRun {
  /** A larger iteration number that rests on a guess is more likely to be a wrapped one. */
  static final double PLAUSIBLE_LENGTH = 1e7;

  private final CountModel model;
  private final Loop loop;
  private final SequencedMap<Transition, Double> exitChances = new LinkedHashMap<>();
  private final List<BasicBlock> counted = new ArrayList<>();
  private final List<Transition> guessed = new ArrayList<>();
  private final Set<Transition> decided = new HashSet<>();
  private final Region body;
  private final Set<String> cues;
  private final Formula last;
  private final Map<Transition, Formula> shares = new HashMap<>();

  /** The test that is taken to end a loop with guessed exits. */
  private final @Nullable BasicBlock mainTest;

  LoopRun(CountModel model, Loop loop) {
    this.model = model;
    this.loop = loop;
    List<Transition> all =
        loop.exitingBlocks().stream()
            .flatMap(
                block ->
                    block.successors().stream()
                        .distinct()
                        .filter(next -> !loop.contains(next))
                        .map(next -> new Transition(block, next)))
            .toList();
    List<Transition> possible =
        all.stream().filter(edge -> !model.odds.isDoomed(edge.to())).toList();
    List<Transition> exits = possible.isEmpty() ? all : possible;
    TripCount trips = model.evolution.tripCount(loop);
    List<Scev> limits = classify(exits, trips);
    body =
        new Region(
            model,
            loop,
            all.stream().filter(edge -> !decided.contains(edge)).collect(Collectors.toSet()));
    mainTest = mainTest(trips, exits);
    exits.forEach(
        edge ->
            exitChances.put(edge, LengthGuess.exitWeight(model, edge, edge.from() == mainTest)));
    cues = LengthGuess.cues(model, loop, !limits.isEmpty(), guessed);
    last = length(limits, trips, exits);
    exits.forEach(
        edge ->
            shares.put(
                edge,
                exits.size() == 1
                    ? Formulas.ONE
                    : guessed.isEmpty() ? decidedShare(edge) : Formulas.guess(1.0 / exits.size())));
  }

  Loop loop() {
    return loop;
  }

  Region body() {
    return body;
  }

  /** The number of the last iteration. */
  Formula last() {
    return last;
  }

  /** How likely each exit is, in proportion to the others. */
  SequencedMap<Transition, Double> exitChances() {
    return exitChances;
  }

  /** What a guess at the length goes by. */
  Set<String> cues() {
    return cues;
  }

  @Nullable BasicBlock mainTest() {
    return mainTest;
  }

  boolean hasDecidedExits() {
    return guessed.isEmpty();
  }

  /** 1 if the loop leaves by the edge, else 0. */
  Formula share(Transition edge) {
    return shares.getOrDefault(edge, Formulas.guess(0));
  }

  /** Sorts the exits, and returns the iteration numbers that the arguments bound the loop by. */
  private List<Scev> classify(List<Transition> exits, TripCount trips) {
    Set<BasicBlock> sources = exits.stream().map(Transition::from).collect(Collectors.toSet());
    List<Scev> limits = new ArrayList<>();
    for (TripCount.Exit exit : trips.exits()) {
      Scev limit = exit.limit();
      if (limit != null
          && sources.contains(exit.block())
          && !model.dependences.of(lift(limit), loop.header()).isUnknown()) {
        limits.add(limit);
        if (exit.count() != null
            && exit.block().successors().stream().filter(loop::contains).distinct().count() == 1) {
          counted.add(exit.block());
        }
      }
    }
    for (Transition edge : exits) {
      if (!counted.contains(edge.from())) {
        (isDecided(edge) ? decided : guessed).add(edge);
      }
    }
    return limits;
  }

  private boolean isDecided(Transition edge) {
    Loop inner = model.loops.loopOf(edge.from());
    while (inner != null && inner != loop && inner.parent() != loop) {
      inner = inner.parent();
    }
    if (inner == null || inner == loop) {
      return model.dependences.ofBranch(edge.from()).isCertain();
    }
    return model.run(inner).hasDecidedExits() && model.run(inner).share(edge).isExact();
  }

  private @Nullable BasicBlock mainTest(TripCount trips, List<Transition> exits) {
    List<BasicBlock> latches = loop.latches();
    Stream<BasicBlock> withLimit =
        trips.exits().stream().filter(exit -> exit.limit() != null).map(TripCount.Exit::block);
    Stream<BasicBlock> unavoidable =
        exits.stream()
            .map(Transition::from)
            .filter(
                block ->
                    model.loops.loopOf(block) == loop
                        && latches.stream()
                            .allMatch(latch -> model.loops.dominators().dominates(block, latch)));
    return Stream.concat(counted.stream(), Stream.concat(withLimit, unavoidable))
        .findFirst()
        .orElse(null);
  }

  private Polynomial lift(Scev count) {
    return model.evolution.atEntry(loop).lift(count, false);
  }

  private Formula length(List<Scev> limits, TripCount trips, List<Transition> exits) {
    BigInteger max = trips.maxBackedges();
    Formula typical =
        Formulas.guess(
            Math.min(
                model.weights.factor(cues), max == null ? PLAUSIBLE_LENGTH : max.doubleValue()));
    Formula bound =
        limits.isEmpty()
            ? null
            : model.summation.closed(
                lift(model.evolution.algebra().earliest(limits)), loop.header(), typical);
    if (!guessed.isEmpty() || exits.isEmpty()) {
      OptionalDouble profiled = LengthGuess.fromProfile(model, guessed);
      Formula guess = profiled.isPresent() ? Formulas.guess(profiled.getAsDouble()) : typical;
      bound = bound == null ? guess : Formulas.least(bound, guess);
    }
    if (decided.isEmpty()) {
      return Objects.requireNonNull(bound);
    }
    Formula again =
        Formulas.sum(
            loop.latches().stream()
                .map(latch -> body.flow(new Transition(latch, loop.header())))
                .toList());
    return new Formula.Stop(loop, again, bound);
  }

  private Formula decidedShare(Transition edge) {
    BasicBlock node = body.nodeOf(edge.from());
    Formula flow =
        decided.contains(edge)
            ? body.flow(edge)
            : Formulas.product(body.reach(node), taken(edge.from(), edge.to()));
    return model.summation.over(
        loop, Formula.Series.Span.LAST, last, Formulas.product(passesTestsBefore(node), flow));
  }

  private Formula taken(BasicBlock from, BasicBlock to) {
    Dependence dependence = model.dependences.ofBranch(from);
    return dependence.isUnknown()
        ? Formulas.guess(0.5)
        : new Formula.Taken(from, to, 0.5, dependence, model.evolution);
  }

  private List<BasicBlock> testsBefore(BasicBlock node) {
    return counted.stream()
        .filter(test -> model.loops.dominators().strictlyDominates(test, node))
        .toList();
  }

  private Formula passesTestsBefore(BasicBlock node) {
    return Formulas.product(
        testsBefore(node).stream()
            .map(
                test ->
                    taken(
                        test,
                        test.successors().stream()
                            .filter(loop::contains)
                            .findFirst()
                            .orElseThrow()))
            .toList());
  }

  /** The sum, over one run of the loop, of an amount that arises at a node of its body. */
  Formula total(BasicBlock node, Formula each) {
    Summation summation = model.summation;
    if (!guessed.isEmpty()) {
      boolean afterTest =
          mainTest != null && model.loops.dominators().strictlyDominates(mainTest, node);
      return summation.over(
          loop, afterTest ? Formula.Series.Span.BEFORE_LAST : Formula.Series.Span.ALL, last, each);
    }
    int tests = testsBefore(node).size();
    if (tests == 0) {
      return summation.over(loop, Formula.Series.Span.ALL, last, each);
    }
    Formula complete = summation.over(loop, Formula.Series.Span.BEFORE_LAST, last, each);
    if (tests == counted.size() && decided.isEmpty()) {
      return complete;
    }
    return Formulas.sum(
        List.of(
            complete,
            summation.over(
                loop,
                Formula.Series.Span.LAST,
                last,
                Formulas.product(passesTestsBefore(node), each))));
  }
}
