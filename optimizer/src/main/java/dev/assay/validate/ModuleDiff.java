package dev.assay.validate;

import dev.assay.cost.CostModel;
import dev.assay.ir.Function;
import dev.assay.ir.IrModule;
import dev.assay.ir.Names;
import dev.assay.source.InputException;
import dev.assay.validate.input.Input;
import dev.assay.validate.run.ModulePair;
import dev.assay.validate.run.Parameter;
import dev.assay.validate.run.Subject;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Pairs up the functions of two modules, or of one, and judges each pair. Several threads may judge
 * at once.
 */
public final class ModuleDiff {
  private static final int MAX_CALLERS = 2;

  /** Two versions of one function. */
  public record Pair(Function source, Function target) {
    public String name() {
      return Names.decode(source.name());
    }
  }

  /** What both functions executed, callees included, on the same inputs. */
  public record Costs(double source, double target) {}

  private final IrModule source;
  private final IrModule target;
  private final ValidationOptions options;
  private final List<Pair> pairs = new ArrayList<>();
  private final List<Function> unpaired = new ArrayList<>();
  private final ModulePair modules;
  private final Callers callers;
  private final Callers targetCallers;

  private ModuleDiff(IrModule source, IrModule target, ValidationOptions options) {
    this.source = source;
    this.target = target;
    this.options = options;
    this.modules = new ModulePair(source, target, options.vscale());
    this.callers = new Callers(source);
    this.targetCallers = source == target ? callers : new Callers(target);
  }

  /** Pairs functions by name. */
  public static ModuleDiff of(IrModule source, IrModule target, ValidationOptions options) {
    if (source.layout().isBigEndian() != target.layout().isBigEndian()
        || source.layout().pointerBits(0) != target.layout().pointerBits(0)) {
      throw new InputException(
          source.name() + " and " + target.name() + " have data layouts for different machines");
    }
    ModuleDiff diff =
        new ModuleDiff(
            FoldedConstructors.runIn(source, target),
            BorrowedBodies.restore(source, target),
            options);
    for (Function before : diff.source.definitions()) {
      // A body that the target only borrows back is the source's own.
      Function own = target.function(before.name());
      boolean borrowed = own != null && own.isDeclaration();
      diff.pair(before, borrowed ? null : diff.target.function(before.name()));
    }
    return diff;
  }

  /** Pairs {@code @src} with {@code @tgt}, and each {@code @srcX} with {@code @tgtX}. */
  public static ModuleDiff within(IrModule module, ValidationOptions options) {
    ModuleDiff diff = new ModuleDiff(module, module, options);
    module.definitions().stream()
        .filter(function -> function.name().startsWith("src"))
        .forEach(
            function ->
                diff.pair(
                    function, module.function("tgt" + function.name().substring("src".length()))));
    return diff;
  }

  private void pair(Function before, @Nullable Function after) {
    if (after == null || after.isDeclaration()) {
      unpaired.add(before);
    } else {
      pairs.add(new Pair(before, after));
    }
  }

  public List<Pair> pairs() {
    return List.copyOf(pairs);
  }

  /** The source's functions that the target does not define. */
  public List<Function> unpaired() {
    return List.copyOf(unpaired);
  }

  public Judgement judge(Pair pair) {
    return judge(pair, List.of());
  }

  /**
   * Tries the given inputs first. Each judgement starts afresh, so it does not depend on which
   * others were made.
   */
  public Judgement judge(Pair pair, List<Input> first) {
    try (Validator validator = newValidator()) {
      if (options.local() || source == target || !mayBeSpecialised(pair)) {
        return validator.compare(pair.source(), pair.target(), first);
      }
      if (sameType(pair)
          && !subjectOf(pair, pair.source()).parameters().equals(Parameter.of(pair.source()))) {
        // Most such functions are right for any arguments, and then more of them can be reached.
        Judgement general =
            validator.compare(
                Subject.of(pair.source(), pair.target()), first, options.withShrinking(false));
        if (general.verdict() == Verdict.AGREE) {
          return general;
        }
      }
      for (Set<Integer> dropped :
          sameType(pair)
              ? List.of(Set.<Integer>of())
              : callers.waysToDrop(pair.source(), pair.target())) {
        Subject subject =
            new Subject(
                pair.source(),
                pair.target(),
                pair.source(),
                callers.parameters(pair.source(), pair.target(), dropped),
                dropped);
        Judgement direct =
            validator.compare(
                subject, first, options.withShrinking(options.shrinking() && standsAlone(pair)));
        if (standsAlone(pair) || (direct.verdict() == Verdict.AGREE && sameType(pair))) {
          return direct;
        }
        if (direct.verdict() == Verdict.AGREE) {
          return direct.withoutCorpus();
        }
      }
      return throughCallers(validator, pair.source());
    }
  }

  /**
   * LLVM records in attributes what it has learned from callers. Nothing says that whoever wrote a
   * module by hand did.
   */
  private boolean standsAlone(Pair pair) {
    return sameType(pair)
        && (!mayBeSpecialised(pair)
            || (!Validator.isHandWritten(source)
                && !Callers.looksSpecialised(pair.source(), pair.target())));
  }

  /** Calls through its address may have become direct ones first. */
  private boolean mayBeSpecialised(Pair pair) {
    return pair.source().linkage().isLocal()
        && !targetCallers.isAddressTaken(pair.target())
        && (!callers.of(pair.source()).isEmpty() || callers.isAddressTaken(pair.source()));
  }

  private Validator newValidator() {
    return new Validator(modules.fresh(), options, UnaryOperator.identity());
  }

  private static boolean sameType(Pair pair) {
    return pair.source().functionType().equals(pair.target().functionType());
  }

  private Subject subjectOf(Pair pair, Function focus) {
    return new Subject(
        pair.source(),
        pair.target(),
        focus,
        mayBeSpecialised(pair)
            ? callers.parameters(pair.source(), pair.target(), Set.of())
            : Parameter.of(pair.source()),
        Set.of());
  }

  private Judgement throughCallers(Validator validator, Function focus) {
    Judgement best =
        Judgement.inconclusive(
            "it may have been specialised for its callers, and no run of them reached it");
    for (Pair entry : entriesTo(focus)) {
      Judgement judgement = validator.compare(subjectOf(entry, focus), List.of(), options);
      if (judgement.counterexample() != null && judgement.counterexample().entersFocus()) {
        return judgement;
      }
      if (judgement.verdict() == Verdict.AGREE && judgement.coverage() > best.coverage()) {
        best =
            new Judgement(
                Verdict.AGREE,
                judgement.runs(),
                judgement.attempts(),
                judgement.coverage(),
                false,
                "judged through " + entry.source().reference(),
                null,
                List.of());
      }
      if (best.coverage() == 1) {
        break;
      }
    }
    return best;
  }

  /** The nearest callers that can be judged on their own. */
  private List<Pair> entriesTo(Function focus) {
    List<Pair> entries = new ArrayList<>();
    Set<Function> seen = new HashSet<>(List.of(focus));
    Deque<Function> pending = new ArrayDeque<>(List.of(focus));
    while (!pending.isEmpty() && entries.size() < MAX_CALLERS) {
      for (Function caller : callers.of(pending.poll())) {
        Function after = target.function(caller.name());
        if (!seen.add(caller)) {
          continue;
        }
        if (after != null && !after.isDeclaration() && standsAlone(new Pair(caller, after))) {
          entries.add(new Pair(caller, after));
        } else {
          pending.add(caller);
        }
      }
    }
    return entries.subList(0, Math.min(entries.size(), MAX_CALLERS));
  }

  /** On the inputs of a judgement; null if the source returned on none of them. */
  public @Nullable Costs costs(Pair pair, Judgement judgement, CostModel model) {
    BlockPrices prices = new BlockPrices(model);
    double[] totals = new double[2];
    try (Validator validator = newValidator()) {
      Subject subject =
          source == target || options.local() || judgement.corpus().isEmpty()
              ? Subject.of(pair.source(), pair.target())
              : subjectOf(pair, pair.source());
      validator.replay(
          subject,
          judgement.corpus(),
          (trial, bench) -> {
            totals[0] += prices.of(pair.source(), trial.sourceCounts());
            totals[1] += prices.of(pair.target(), trial.targetCounts());
            bench.takeCalleeCounts(true, (block, count) -> totals[0] += count * prices.of(block));
            bench.takeCalleeCounts(false, (block, count) -> totals[1] += count * prices.of(block));
          });
    }
    return totals[0] == 0 ? null : new Costs(totals[0], totals[1]);
  }
}
