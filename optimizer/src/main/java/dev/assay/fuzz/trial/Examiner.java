package dev.assay.fuzz.trial;

import dev.assay.fuzz.trial.Tally.Count;
import dev.assay.ir.Function;
import dev.assay.ir.IrModule;
import dev.assay.ir.Linkage;
import dev.assay.link.Extractor;
import dev.assay.source.InputException;
import dev.assay.validate.Judgement;
import dev.assay.validate.ValidationOptions;
import dev.assay.validate.Validator;
import dev.assay.validate.Verdict;
import dev.assay.validate.input.Input;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs trials and judges their results.
 *
 * @param effort how many inputs each function gets, as a share of what {@code assay diff} tries
 */
public record Examiner(long seed, double effort) {
  /**
   * How often a batch is halved to find the function that an optimizer fails on, before the rest is
   * given up.
   */
  private static final int SPLITS = 16;

  private static final int STEPS_PER_EFFORT = 2_000_000;

  public static Examiner thorough(long seed) {
    return new Examiner(seed, 1);
  }

  /**
   * All the ways in which a module of independent functions fails, each narrowed to few functions.
   */
  public List<Finding> examineBatch(Trial batch, Tally tally, Consumer<String> refusals) {
    List<Finding> findings = new ArrayList<>();
    Deque<Trial> pending = new ArrayDeque<>(List.of(batch));

    for (int splits = 0; !pending.isEmpty(); ) {
      Trial part = pending.pop();
      List<Function> functions = part.module().definitions();
      Optimizer.Output output = part.optimizer().run(part.module());
      if (output instanceof Optimizer.Done done) {
        findings.addAll(compare(part.with(batch.optimizer()), done, functions, List.of(), tally));
      } else if (functions.size() > 1
          && output instanceof Optimizer.Failed failed
          && failed.kind() == Finding.Kind.HANG
          && failed.function() == null) {
        // Too short a wait only costs a split, until one function is left to take the blame.
        for (List<Function> half : halves(functions).reversed()) {
          Patience patience = half.size() > 1 ? Patience.SHORT : Patience.LONG;
          pending.push(new Trial(extract(half), batch.optimizer().with(patience)));
        }
      } else if (functions.size() > 1
          && splits < SPLITS
          && !(output instanceof Optimizer.Failed failed && failed.function() != null)) {
        splits++;
        halves(functions).reversed().forEach(half -> pending.push(batch.with(extract(half))));
      } else if (output instanceof Optimizer.Failed failed) {
        findings.add(finding(part.with(batch.optimizer()), failed));
        tally.add(Count.FUNCTIONS, 1);
        tally.add(Count.FAILED, 1);
        List<Function> others =
            functions.stream()
                .filter(function -> !function.name().equals(failed.function()))
                .toList();
        if (failed.function() == null || failed.kind() == Finding.Kind.HANG || others.isEmpty()) {
          break;
        }
        pending.push(part.with(extract(others)));
      } else if (output instanceof Optimizer.Refused(String reason)) {
        refusals.accept(reason);
        tally.add(Count.FUNCTIONS, functions.size());
        tally.add(Count.REFUSED, functions.size());
      }
    }
    return findings;
  }

  /**
   * The first way in which a module fails as it is.
   *
   * @param name the only function to compare, or null for all
   * @throws InputException if the optimizer cannot read the module
   */
  public @Nullable Finding examine(Trial trial, @Nullable String name, Tally tally) {
    return switch (trial.optimizer().run(trial.module())) {
      case Optimizer.Done done ->
          trial.module().definitions().stream()
              .filter(function -> name == null || function.name().equals(name))
              .flatMap(
                  function -> compare(trial, done, List.of(function), List.of(), tally).stream())
              .findFirst()
              .orElse(null);
      case Optimizer.Failed failed -> finding(trial, failed);
      case Optimizer.Refused(String reason) -> throw new InputException(reason);
    };
  }

  /** How a trial fails, if that is in the same way as an earlier one did. */
  public @Nullable Finding reproduce(Trial trial, Finding earlier) {
    List<Finding> findings =
        switch (trial.optimizer().run(trial.module())) {
          case Optimizer.Done done -> {
            List<Function> suspects =
                trial.module().definitions().stream()
                    .filter(function -> function.name().equals(earlier.function()))
                    .toList();
            Input hint = earlier.input();
            yield compare(
                trial, done, suspects, hint == null ? List.of() : List.of(hint), new Tally());
          }
          case Optimizer.Failed failed -> List.of(finding(trial, failed));
          case Optimizer.Refused _ -> List.of();
        };
    return findings.stream().filter(earlier::failsLike).findFirst().orElse(null);
  }

  private static List<List<Function>> halves(List<Function> functions) {
    int middle = functions.size() / 2;
    return List.of(functions.subList(0, middle), functions.subList(middle, functions.size()));
  }

  /** A module of just these functions, and what they need. */
  private static IrModule extract(List<Function> functions) {
    Extractor extractor = new Extractor(functions.getFirst().module());
    functions.forEach(extractor::add);
    return extractor.extract();
  }

  private static Finding finding(Trial trial, Optimizer.Failed failed) {
    return new Finding(
        failed.kind(), trial, failed.cause(), failed.details(), failed.function(), null);
  }

  private List<Finding> compare(
      Trial trial, Optimizer.Done done, List<Function> sources, List<Input> hints, Tally tally) {
    List<Finding> findings = new ArrayList<>();
    boolean interprocedural = trial.optimizer().isInterprocedural();
    ValidationOptions options =
        ValidationOptions.DEFAULT
            .withSeed(seed)
            .withEffort(effort)
            .withShrinking(effort >= 1)
            .withLocal(!interprocedural)
            .withMaxSteps(maxSteps(hints));
    try (Validator validator = new Validator(trial.module(), done.module(), options)) {
      for (Function source : sources) {
        Function target = done.results().get(source.name());
        if ((interprocedural && source.linkage().isLocal())
            || (target == null && source.linkage() != Linkage.EXTERNAL)) {
          continue;
        }
        tally.add(Count.FUNCTIONS, 1);
        if (target == null || !target.functionType().equals(source.functionType())) {
          findings.add(
              new Finding(
                  Finding.Kind.INVALID_OUTPUT,
                  trial,
                  "a function is missing or has another type",
                  List.of(),
                  source.name(),
                  null));
        } else if (target.equals(source)) {
          tally.add(Count.UNCHANGED, 1);
        } else {
          judge(trial, source, () -> validator.compare(source, target, hints), tally)
              .ifPresent(findings::add);
        }
      }
    }
    tally.add(Count.FAILED, findings.size());
    return findings;
  }

  /** A quick look does not wait for a long run, unless that is how the failure showed before. */
  private long maxSteps(List<Input> hints) {
    return effort >= 1
        ? ValidationOptions.DEFAULT.maxSteps()
        : hints.stream()
            .mapToLong(Input::fuel)
            .reduce((long) (effort * STEPS_PER_EFFORT), Math::max);
  }

  private static Optional<Finding> judge(
      Trial trial, Function source, Supplier<Judgement> comparison, Tally tally) {
    Judgement judgement;
    try {
      judgement = comparison.get();
    } catch (RuntimeException | StackOverflowError | AssertionError e) {
      return Optional.of(
          new Finding(
              Finding.Kind.CRASH,
              trial,
              "Assay's validator: " + Crashes.cause(e),
              Crashes.details(e),
              source.name(),
              null));
    }
    tally.add(Count.RUNS, judgement.attempts());
    tally.add(Count.USEFUL_RUNS, judgement.runs());
    var counterexample = judgement.counterexample();
    if (counterexample == null) {
      tally.add(judgement.verdict() == Verdict.AGREE ? Count.AGREED : Count.INCONCLUSIVE, 1);
      return Optional.empty();
    }
    return Optional.of(
        new Finding(
            Finding.Kind.MISCOMPILATION,
            trial,
            "",
            counterexample.lines(),
            source.name(),
            counterexample.input()));
  }
}
