package dev.assay.validate;

import dev.assay.ir.CallSite;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.ir.IrModule;
import dev.assay.validate.input.Dictionary;
import dev.assay.validate.input.Input;
import dev.assay.validate.input.Terrain;
import dev.assay.validate.run.Bench;
import dev.assay.validate.run.ModulePair;
import dev.assay.validate.run.Subject;
import dev.assay.validate.run.Trial;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Compares functions of one module, or of two. It belongs to one thread, and keeps what it has
 * built from one comparison to the next.
 *
 * {@snippet :
 * try (var validator = new Validator(module, module, ValidationOptions.DEFAULT)) {
 *   Judgement judgement = validator.compare(module.function("src"), module.function("tgt"));
 * }
 * }
 */
public final class Validator implements AutoCloseable {
  private static final int MAX_RETRIES = 4;

  private final ModulePair modules;
  private final ValidationOptions options;
  private final UnaryOperator<Function> bodies;
  private final boolean wild;
  private @Nullable Bench whole;
  private @Nullable Bench modular;

  public Validator(IrModule source, IrModule target, ValidationOptions options) {
    this(source, target, options, UnaryOperator.identity());
  }

  /** {@code bodies} gives each callee a body that does not change. */
  public Validator(
      IrModule source, IrModule target, ValidationOptions options, UnaryOperator<Function> bodies) {
    this(new ModulePair(source, target, options.vscale()), options, bodies);
  }

  Validator(ModulePair modules, ValidationOptions options, UnaryOperator<Function> bodies) {
    this.modules = modules;
    this.options = options;
    this.bodies = bodies;
    this.wild = isHandWritten(modules.source());
  }

  /**
   * A compiler's front end signs its output, and its callers pass only what the source language
   * can.
   */
  static boolean isHandWritten(IrModule module) {
    return !module.namedMetadata().containsKey(IrModule.PRODUCER);
  }

  /** Either function may be a {@link Function#copy}. */
  public Judgement compare(Function source, Function target) {
    return compare(source, target, List.of());
  }

  /** Tries the given inputs before any of its own. */
  public Judgement compare(Function source, Function target, List<Input> first) {
    if (!source.functionType().equals(target.functionType())) {
      return Judgement.inconclusive(
          "the source has type "
              + source.functionType()
              + ", but the target "
              + target.functionType());
    }
    return compare(Subject.of(source, target), first, options);
  }

  /** With another seed and effort than the validator's own. */
  public Judgement compare(Subject subject, List<Input> first, ValidationOptions effort) {
    Judgement judgement = compareAsLinked(subject, first, effort);
    for (Set<String> absent : WeakSymbols.absences(subject.focus())) {
      if (judgement.verdict() != Verdict.DIFFER) {
        try (Validator other = new Validator(modules.without(absent), options, bodies)) {
          List<Input> generated = first.stream().filter(input -> !input.isCaptured()).toList();
          judgement =
              judgement.and(
                  other.compareAsLinked(
                      subject, generated, effort.withEffort(effort.effort() / 2)));
        }
      }
    }
    return judgement;
  }

  private Judgement compareAsLinked(Subject subject, List<Input> first, ValidationOptions effort) {
    if (options.local() && subject.focus().equals(subject.source())) {
      return compareLocally(subject, first, effort);
    }
    Set<String> callees = calleesOfBoth(subject);
    Search search = new Search(whole(), subject, wild, effort, true);
    search.replay(first);
    search.explore();
    Judgement judgement = search.judgement();
    if (search.hasFound()
        || search.coverage().isComplete()
        || callees.isEmpty()
        || (judgement.verdict() == Verdict.INCONCLUSIVE && search.runs() > 0)) {
      return judgement;
    }
    return withCalleesUnknown(
        subject,
        effort,
        callees,
        search,
        judgement,
        showsNoInterproceduralChange(callees) ? 0 : MAX_RETRIES);
  }

  /**
   * Reaches the blocks that real callees seldom lead to, by letting them do whatever their
   * attributes allow. A difference then proves nothing, since the optimizer may have looked into
   * them, so the coverage counts only if there is none.
   */
  private Judgement withCalleesUnknown(
      Subject subject,
      ValidationOptions effort,
      Set<String> callees,
      Search real,
      Judgement judgement,
      int retries) {
    try (Bench bench =
        new Bench(
            modules,
            function ->
                callees.contains(function.name())
                    ? declarationOf(function)
                    : bodies.apply(function))) {
      Search search =
          new Search(
              bench,
              subject,
              wild,
              effort.withShrinking(false).withEffort(effort.effort() / 2),
              false);
      search.explore();
      Counterexample suspicion = search.judgement().counterexample();
      if (suspicion != null
          && retries > 0
          && !Collections.disjoint(callees, suspicion.calleesInDispute())) {
        // The callee may have been inlined at some of its calls.
        Set<String> rest =
            callees.stream()
                .filter(name -> !suspicion.calleesInDispute().contains(name))
                .collect(Collectors.toSet());
        return rest.isEmpty()
            ? lookAgain(subject, effort, callees, suspicion, judgement)
            : withCalleesUnknown(subject, effort, rest, real, judgement, retries - 1);
      }
      if (suspicion == null) {
        long runs = real.runs() + search.runs();
        return runs == 0
            ? judgement
            : new Judgement(
                Verdict.AGREE,
                runs,
                real.attempts() + search.attempts(),
                real.coverage().union(search.coverage()).share(),
                false,
                "",
                null,
                judgement.corpus());
      }
      return lookAgain(subject, effort, callees, suspicion, judgement);
    }
  }

  private Judgement lookAgain(
      Subject subject,
      ValidationOptions effort,
      Set<String> callees,
      Counterexample suspicion,
      Judgement judgement) {
    Search again = new Search(whole(), subject, wild, effort.withSeed(effort.seed() + 1), true);
    again.replay(Stream.concat(judgement.corpus().stream(), Stream.of(suspicion.input())).toList());
    again.explore();
    if (again.hasFound()) {
      return again.judgement();
    }
    Judgement better =
        again.coverage().share() > judgement.coverage() ? again.judgement() : judgement;
    return better.with(
        showsNoInterproceduralChange(callees) ? Verdict.INCONCLUSIVE : better.verdict(),
        (better.reason().isEmpty() ? "" : better.reason() + "; ")
            + "if its callees could do anything, "
            + suspicion.kind().description()
            + ", which is a fault unless the optimizer looked into them (--local rules that out)");
  }

  private boolean showsNoInterproceduralChange(Set<String> callees) {
    return !wild
        && modules.source().definitions().size() == modules.target().definitions().size()
        && callees.stream()
            .allMatch(
                name ->
                    Objects.requireNonNull(modules.source().function(name))
                        .attributes()
                        .equals(
                            Objects.requireNonNull(modules.target().function(name)).attributes()));
  }

  private Judgement compareLocally(Subject given, List<Input> first, ValidationOptions effort) {
    List<Input> captured = first.stream().filter(Input::isCaptured).toList();
    Search real = null;
    if (!captured.isEmpty()) {
      real = new Search(whole(), given, wild, effort, true);
      real.replay(captured);
      if (real.hasFound()) {
        return real.judgement();
      }
    }
    Function source = detached(given.source());
    Search search =
        new Search(
            modular(),
            new Subject(source, detached(given.target()), source, given.parameters(), Set.of()),
            wild,
            effort,
            false);
    search.replay(first.stream().filter(input -> !input.isCaptured()).toList());
    search.explore();
    Judgement judgement = search.judgement();
    return real == null
            || real.runs() == 0
            || search.hasFound()
            || (judgement.verdict() == Verdict.INCONCLUSIVE && search.runs() > 0)
        ? judgement
        : new Judgement(
            Verdict.AGREE,
            real.runs() + search.runs(),
            real.attempts() + search.attempts(),
            search.coverage().union(real.coverage()).share(),
            judgement.exhaustive(),
            "",
            null,
            Stream.concat(real.judgement().corpus().stream(), judgement.corpus().stream())
                .toList());
  }

  /** A copy runs as it is, even where its original is unknown. */
  private static Function detached(Function function) {
    return function.original().equals(function) ? function.copy() : function;
  }

  /** The defined functions that the target still calls, and so has not inlined. */
  private Set<String> calleesOfBoth(Subject subject) {
    Set<String> names = new LinkedHashSet<>();
    for (Instruction instruction :
        subject.focus().equals(subject.source())
            ? subject.target().instructions()
            : List.<Instruction>of()) {
      if (instruction instanceof CallSite call
          && call.callee() instanceof Function callee
          && !callee.isDeclaration()
          && !callee.equals(subject.target().original())) {
        Function before = modules.source().function(callee.name());
        if (before != null
            && !before.isDeclaration()
            && !before.equals(subject.source().original())
            && before.functionType().equals(callee.functionType())) {
          names.add(callee.name());
        }
      }
    }
    return names;
  }

  /**
   * Runs each input on both functions, and gives the trials in which they return and agree. Callees
   * run unless the options say local.
   */
  public void replay(Subject subject, List<Input> inputs, BiConsumer<Trial, Bench> action) {
    Bench bench = options.local() ? modular() : whole();
    Subject run =
        options.local()
            ? Subject.of(detached(subject.source()), detached(subject.target()))
            : subject;
    bench.begin(run);
    Terrain terrain =
        new Terrain(
            Dictionary.of(List.of(run.source(), run.target())), modules.source().layout(), wild);
    for (Input input : inputs) {
      bench.takeCalleeCounts(true, (_, _) -> {});
      bench.takeCalleeCounts(false, (_, _) -> {});
      Trial trial = bench.run(input, terrain);
      if (trial.result() == Trial.Result.AGREES && trial.returned()) {
        action.accept(trial, bench);
      }
    }
  }

  private static Function declarationOf(Function function) {
    return new Function(function.name(), function.functionType());
  }

  private Bench whole() {
    if (whole == null) {
      whole = new Bench(modules, bodies);
    }
    return whole;
  }

  private Bench modular() {
    if (modular == null) {
      modular = new Bench(modules, Validator::declarationOf);
    }
    return modular;
  }

  @Override
  public void close() {
    Stream.of(whole, modular).filter(Objects::nonNull).forEach(Bench::close);
  }
}
