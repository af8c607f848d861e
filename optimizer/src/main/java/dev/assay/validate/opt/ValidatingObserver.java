package dev.assay.validate.opt;

import dev.assay.analysis.count.StaticCounts;
import dev.assay.arith.WideInt;
import dev.assay.cost.CostModel;
import dev.assay.ir.Argument;
import dev.assay.ir.Function;
import dev.assay.ir.IrModule;
import dev.assay.pass.Change;
import dev.assay.pass.PassObserver;
import dev.assay.runtime.Values;
import dev.assay.validate.BlockPrices;
import dev.assay.validate.Counterexample;
import dev.assay.validate.Judgement;
import dev.assay.validate.ValidationOptions;
import dev.assay.validate.Validator;
import dev.assay.validate.Verdict;
import dev.assay.validate.input.Input;
import dev.assay.validate.run.Subject;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs each changed function before and after its pass, and has the change undone if they differ or
 * cannot be compared.
 *
 * <p>Passes see no more of a callee than its attributes, so on generated inputs every callee is
 * unknown: runs are short, and reach far more than real callees would let them. Calls captured from
 * {@code main} run the real callees.
 */
public final class ValidatingObserver implements PassObserver {
  /** The effort that the functions of one module share, for each pass. */
  private static final double MODULE_EFFORT = 3;

  private static final double LEAST_EFFORT = 0.02;
  private static final double MOST_EFFORT = 0.5;
  private static final long FUEL_PER_EFFORT = 500_000;
  private static final int COST_INPUTS = 3;

  /** What the user chose, and what the command knows. */
  public record Setup(
      ValidationOptions options,
      boolean keepsUnchecked,
      List<String> mainArguments,
      CostModel model) {}

  private final Setup setup;
  private final BiConsumer<Change, Counterexample> onCounterexample;
  private final Map<Function, Function> stableBodies = new HashMap<>();
  private final List<ValidationSummary.Unchecked> unchecked = new ArrayList<>();
  private final DoubleSummaryStatistics coverage = new DoubleSummaryStatistics();
  private final DoubleSummaryStatistics predicted = new DoubleSummaryStatistics();
  private final DoubleSummaryStatistics executed = new DoubleSummaryStatistics();
  private @Nullable Validator validator;
  private @Nullable MainRun before;
  private @Nullable MainRun after;
  private double effort;
  private long runs;
  private int undone;
  private boolean changedAny;

  // The function at hand.
  private @Nullable Change first;
  private @Nullable Change last;
  private @Nullable Change current;
  private @Nullable List<Input> corpus;

  /** {@code onCounterexample} is called before the change is undone. */
  public ValidatingObserver(Setup setup, BiConsumer<Change, Counterexample> onCounterexample) {
    this.setup = setup;
    this.onCounterexample = onCounterexample;
  }

  @Override
  public void beginModule(IrModule module) {
    effort =
        setup.options().effort()
            * Math.clamp(
                MODULE_EFFORT / Math.max(1, module.definitions().size()),
                LEAST_EFFORT,
                MOST_EFFORT);
    validator = new Validator(module, module, setup.options().withLocal(true), this::stableBody);
    before = MainRun.of(module, setup.mainArguments(), setup.model(), true);
  }

  @Override
  public boolean accepts(Change change) {
    current = change;
    List<Input> known =
        corpus != null ? corpus : before != null ? before.callsOf(change.function()) : List.of();
    Judgement judgement = compare(change, known, corpus == null ? 2 * effort : effort);
    if (judgement.verdict() == Verdict.INCONCLUSIVE
        && unchecked.stream()
            .noneMatch(earlier -> earlier.function().equals(change.function().reference()))) {
      judgement = compare(change, known, setup.options().effort());
    }
    runs += judgement.runs();
    Counterexample counterexample = judgement.counterexample();
    if (counterexample != null) {
      undone++;
      onCounterexample.accept(change, counterexample);
      return false;
    }
    if (judgement.verdict() == Verdict.INCONCLUSIVE) {
      unchecked.add(
          new ValidationSummary.Unchecked(
              change.pass().name(), change.function().reference(), judgement.reason()));
      return setup.keepsUnchecked();
    }
    corpus = affordable(judgement.corpus());
    coverage.accept(judgement.coverage());
    return true;
  }

  @Override
  public void kept(Change change) {
    first = first != null ? first : change;
    last = change;
    changedAny = true;
  }

  @Override
  public void endFunction(Function function) {
    if (first != null && last != null && corpus != null) {
      measure(
          first.before(),
          last.after(),
          corpus.reversed().stream()
              .filter(input -> !input.isCaptured())
              .limit(COST_INPUTS)
              .toList());
    }
    first = null;
    last = null;
    current = null;
    corpus = null;
  }

  @Override
  public void endModule(IrModule module) {
    Objects.requireNonNull(validator).close();
    after =
        before == null || before.fault() != null || !changedAny
            ? before
            : MainRun.of(module, setup.mainArguments(), setup.model(), false);
  }

  public ValidationSummary summary() {
    return new ValidationSummary(
        (int) coverage.getCount(),
        undone,
        List.copyOf(unchecked),
        runs,
        coverage.getAverage(),
        geometricMean(predicted),
        geometricMean(executed),
        before == null || after == null
            ? null
            : new ValidationSummary.Main(
                before.capturedCalls(), before.fault(), before.cost(), after.cost()));
  }

  /**
   * Leaves out the long runs, which would be paid for again after every pass, unless there are no
   * others.
   */
  private List<Input> affordable(List<Input> inputs) {
    List<Input> cheap =
        inputs.stream()
            .filter(
                input ->
                    input.isCaptured()
                        || input.fuel() <= Math.max(2 * Input.USUAL_FUEL, FUEL_PER_EFFORT * effort))
            .toList();
    return cheap.isEmpty() ? inputs : cheap;
  }

  private static double geometricMean(DoubleSummaryStatistics logarithms) {
    return logarithms.getCount() == 0 ? Double.NaN : Math.exp(logarithms.getAverage());
  }

  private Judgement compare(Change change, List<Input> known, double share) {
    // Each change gets inputs of its own, so that the search goes on from pass to pass.
    ValidationOptions options =
        setup.options().withEffort(share).withSeed(setup.options().seed() + runs);
    return Objects.requireNonNull(validator)
        .compare(Subject.of(change.before(), change.after()), known, options);
  }

  private void measure(Function oldest, Function newest, List<Input> inputs) {
    BlockPrices prices = new BlockPrices(setup.model());
    List<Function> versions = List.of(oldest, newest);
    List<StaticCounts> counts = versions.stream().map(StaticCounts::of).toList();
    double[] predictions = new double[2];
    double[] executions = new double[2];
    Objects.requireNonNull(validator)
        .replay(
            Subject.of(oldest, newest),
            inputs,
            (trial, _) -> {
              List<@Nullable WideInt> arguments =
                  oldest.arguments().stream()
                      .<@Nullable WideInt>map(
                          argument -> bitsOf(argument, trial.arguments().get(argument.index())))
                      .toList();
              for (int i = 0; i < 2; i++) {
                predictions[i] +=
                    prices.of(versions.get(i), counts.get(i).evaluate(arguments)::count);
                executions[i] +=
                    prices.of(
                        versions.get(i), i == 0 ? trial.sourceCounts() : trial.targetCounts());
              }
            });
    if (DoubleStream.of(predictions[0], predictions[1], executions[0], executions[1])
        .allMatch(cost -> cost > 0 && Double.isFinite(cost))) {
      predicted.accept(Math.log(predictions[1] / predictions[0]));
      executed.accept(Math.log(executions[1] / executions[0]));
    }
  }

  private static @Nullable WideInt bitsOf(Argument argument, Object value) {
    return Values.isPlainScalar(value)
        ? Values.bits(
            value, (int) argument.function().module().layout().sizeInBits(argument.type()))
        : null;
  }

  /**
   * The module's functions go on changing, so a callee runs as it was when first called, which has
   * been validated.
   */
  private Function stableBody(Function function) {
    return function.isDeclaration()
        ? function
        : stableBodies.computeIfAbsent(
            function,
            _ ->
                (current != null && current.function().equals(function)
                        ? current.before()
                        : function)
                    .copy());
  }
}
