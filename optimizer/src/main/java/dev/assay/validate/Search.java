package dev.assay.validate;

import dev.assay.ir.Function;
import dev.assay.ir.PointerType;
import dev.assay.ir.Switch;
import dev.assay.validate.input.Dictionary;
import dev.assay.validate.input.Input;
import dev.assay.validate.input.Keys;
import dev.assay.validate.input.Spans;
import dev.assay.validate.input.Terrain;
import dev.assay.validate.input.Variations;
import dev.assay.validate.input.World;
import dev.assay.validate.run.Bench;
import dev.assay.validate.run.Subject;
import dev.assay.validate.run.Trial;
import dev.assay.validate.run.Trial.Result;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Looks for an input on which one pair of functions differ. It draws and mutates inputs while they
 * reach new code, and then tries what chance would not: every small input, long loops, and the
 * target's alias metadata.
 */
final class Search {
  /** The work that an effort of 1 spends on a function once it is fully covered. */
  private static final long BASE_WORK = 500_000;

  private static final int MAX_AUDITS = 12;

  /** Enough for each case of a switch of about 14,000. */
  private static final long MAX_CASE_WORK = 100_000_000;

  private final Bench bench;
  private final Subject subject;
  private final Terrain terrain;
  private final ValidationOptions options;
  private final SplittableRandom random;
  private final Corpus corpus;
  private final Spans spans = new Spans();
  private final Obstacles obstacles = new Obstacles();
  private final long base;
  private final long start;

  /**
   * What a search that keeps reaching new code may spend on top, so that each case gets its turn.
   */
  private final long caseWork;

  private long usualFuel;
  private long extraWork;
  private long lastProgress;
  private long nextEscalation;
  private long runs;
  private long usefulInstructions;
  private long attempts;
  private boolean exhaustive;
  private @Nullable Trial found;

  private final boolean calleesRun;

  Search(
      Bench bench, Subject subject, boolean wild, ValidationOptions options, boolean calleesRun) {
    this.calleesRun = calleesRun;
    bench.begin(subject);
    this.bench = bench;
    this.subject = subject;
    this.options = options;
    this.terrain =
        new Terrain(
            Dictionary.of(
                Stream.of(subject.focus(), subject.source(), subject.target()).distinct().toList()),
            subject.source().module().layout(),
            wild);
    this.random =
        new SplittableRandom(Keys.child(options.seed(), Keys.global(subject.source().name())));
    this.corpus = new Corpus(subject, random, bench.comparisons());
    this.base = (long) (BASE_WORK * options.effort());
    this.start = bench.work();
    this.caseWork = Math.min(MAX_CASE_WORK, 2 * casesIn(subject.focus()) * bench.overhead());
    this.usualFuel =
        Math.min(options.maxSteps(), Input.USUAL_FUEL + 2L * subject.source().instructionCount());
  }

  private static long casesIn(Function function) {
    return function.blocks().stream()
        .mapToLong(block -> block.terminator() instanceof Switch choice ? choice.caseCount() : 0)
        .sum();
  }

  Coverage coverage() {
    return corpus.coverage();
  }

  long runs() {
    return runs;
  }

  long attempts() {
    return attempts;
  }

  boolean hasFound() {
    return found != null;
  }

  /** Tries these inputs and no others. */
  void replay(List<Input> inputs) {
    for (int i = 0; found == null && i < inputs.size(); i++) {
      attempt(inputs.get(i));
    }
  }

  void explore() {
    for (long round = 0; found == null && (round < 3 || spent() < allowance()); round++) {
      boolean fresh =
          round < 3
              || corpus.isEmpty()
              || random.nextInt(round < 64 || corpus.isComplete() ? 2 : 5) == 0;
      boolean tame = round == 0 || random.nextInt(8) == 0;
      long fuel =
          tame || runs == 0
              ? usualFuel
              : Math.min(
                  usualFuel,
                  150
                      + 2L * subject.source().instructionCount()
                      + (fresh ? 2 * usefulInstructions / runs : 0));
      Input input =
          !fresh
              ? corpus.mutate(fuel)
              : (tame && (round == 0 || random.nextBoolean())
                      ? Input.tame(random.nextLong())
                      : Input.random(random))
                  .withFuel(fuel);
      long before = bench.work();
      Trial trial = attempt(fresh && (input.seed() & 0x300) != 0 ? spans.applyTo(input) : input);
      corpus.spend(bench.work() - before);
      if (trial.world().valuesDrawn() == 0 && (round >= 16 || trial.work() > base / 16)) {
        // Only the target's own choices can make another run differ from this one.
        break;
      }
    }
    vary(Variations::atEdges, 1);
    if (subject.parameters().stream()
            .filter(parameter -> parameter.demand().type() instanceof PointerType)
            .count()
        > 1) {
      vary(Variations::overlapping, MAX_AUDITS);
    }
    if (found == null) {
      sweep();
    }
    if (found == null && runs > 0) {
      new LongRuns(subject, base, options.maxSteps(), random)
          .run(
              corpus.covering(), input -> found == null ? record(bench.run(input, terrain)) : null);
    }
    if (found == null && bench.needsAudit()) {
      audit();
    }
  }

  /**
   * Alias metadata is broken only where pointers meet, so each input is also tried with its
   * arguments made to.
   */
  private void audit() {
    long limit = bench.work() + base / 5;
    BooleanSupplier goesOn = () -> found == null && bench.work() < limit;
    corpus.covering().stream()
        .limit(MAX_AUDITS)
        .takeWhile(_ -> goesOn.getAsBoolean())
        .forEach(
            input ->
                Variations.overlapping(record(bench.runAudited(input, terrain), false).world())
                    .limit(6)
                    .takeWhile(_ -> goesOn.getAsBoolean())
                    .forEach(variation -> record(bench.runAudited(variation, terrain))));
  }

  Judgement judgement() {
    Trial trial = found;
    Counterexample counterexample =
        trial == null
            ? null
            : new Counterexample(
                options.shrinking() ? new Shrinker(bench, terrain).shrink(trial) : trial,
                subject,
                !calleesRun);
    Verdict verdict =
        trial != null
            ? Verdict.DIFFER
            : runs > 0 && !obstacles.leaveDoubt() ? Verdict.AGREE : Verdict.INCONCLUSIVE;
    return new Judgement(
        verdict,
        runs,
        attempts,
        coverage().share(),
        exhaustive && verdict == Verdict.AGREE,
        verdict == Verdict.INCONCLUSIVE ? obstacles.reason() : "",
        counterexample,
        List.copyOf(corpus.covering()));
  }

  private long spent() {
    return bench.work() - start - extraWork;
  }

  private long allowance() {
    // The work that a few runs take, so that a large function is not judged by one.
    long least =
        base + (long) (Math.min(1, 4 * options.effort()) * 8 * subject.source().instructionCount());
    return Math.min(
        6 * least + caseWork,
        corpus.isComplete()
            ? Math.max(least, lastProgress + least / 2)
            : Math.max(2 * least, 2 * lastProgress + least));
  }

  private Trial attempt(Input input) {
    Trial trial = record(bench.run(input, terrain));
    int novelty = corpus.offer(trial, bench.comparisons());
    if (found == null
        && !input.isCaptured()
        && spans.learn(trial.world(), bench.comparisons().meetings())) {
      return attempt(spans.applyTo(input));
    }
    if (trial.ranOutOfFuel() && (novelty == 2 || (runs == 0 && attempts >= nextEscalation))) {
      nextEscalation = 2 * attempts;
      trial = withMoreFuel(trial);
      novelty = corpus.offer(trial, bench.comparisons());
    }
    if (novelty == 2) {
      lastProgress = spent();
    }
    if (trial.result() == Result.AGREES
        && !trial.world().objects().isEmpty()
        && input.mode() == Input.Mode.ROOMY
        && (novelty > 0 || random.nextInt(6) == 0)) {
      record(bench.run(trial.tightened(), terrain));
    }
    return trial;
  }

  /**
   * A function that takes no input has just one run, which may have all the fuel. Otherwise a
   * shorter run may yet be found.
   */
  private Trial withMoreFuel(Trial first) {
    Trial trial = first;
    long before = bench.work();
    while (trial.ranOutOfFuel()) {
      Input input = trial.world().settled();
      boolean only = runs == 0 && (trial.world().valuesDrawn() == 0 || attempts >= 8);
      long most =
          Math.min(
              options.maxSteps(),
              trial.world().valuesDrawn() == 0
                  ? Math.max(40 * base, 400_000)
                  : only ? Math.max(4 * base, 400_000) : base / 3);
      if (input.fuel() >= most || extraWork > (only ? Math.max(8 * base, 800_000) : base)) {
        break;
      }
      trial =
          record(
              bench.run(
                  input
                      .withFuel(Math.min(most, input.fuel() * 24))
                      .in(only ? Input.Mode.LONG : input.mode()),
                  terrain));
    }
    extraWork += bench.work() - before;
    if (trial.result() != Result.AGREES) {
      return first;
    }
    usualFuel = runs == 1 ? Math.max(usualFuel, 2 * trial.executed()) : usualFuel;
    return record(bench.run(trial.world().settled().withFuel(2 * trial.work()), terrain), false);
  }

  /** Tries the variations of the last few inputs that reached something new. */
  private void vary(java.util.function.Function<World, Stream<Input>> variations, int inputs) {
    long limit = bench.work() + base / 3;
    BooleanSupplier goesOn = () -> found == null && bench.work() < limit;
    for (Input input :
        corpus.covering().reversed().stream()
            .filter(each -> !each.isCaptured())
            .limit(inputs)
            .toList()) {
      if (goesOn.getAsBoolean()) {
        Trial trial = record(bench.run(input, terrain), false);
        long fuel = 100 + 2 * trial.executed();
        variations
            .apply(trial.world())
            .takeWhile(_ -> goesOn.getAsBoolean())
            .forEach(variation -> attempt(variation.withFuel(fuel)));
      }
    }
  }

  private void sweep() {
    if (Sweep.suits(subject, calleesRun)) {
      Sweep sweep =
          new Sweep(
              bench,
              terrain,
              usualFuel,
              input ->
                  found == null
                      && record(bench.run(input, terrain), false).result() != Result.DIFFERS);
      exhaustive = sweep.run(base, options.exhaustive(), random);
      runs += sweep.runs();
      attempts += sweep.attempts();
    }
  }

  private Trial record(Trial trial) {
    return record(trial, true);
  }

  private Trial record(Trial trial, boolean counted) {
    attempts += counted ? 1 : 0;
    switch (trial.result()) {
      case AGREES -> {
        if (trial.sourceCounts()[subject.focus().entry().id()] > 0) {
          runs += counted ? 1 : 0;
          usefulInstructions += counted ? trial.executed() : 0;
        }
      }
      case DIFFERS -> {
        runs++;
        found = trial;
        corpus.coverage().add(trial.sourceCounts());
      }
      case USELESS, UNDECIDED -> obstacles.add(trial);
    }
    return trial;
  }
}
