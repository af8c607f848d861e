package dev.assay.analysis.count;

import dev.assay.arith.WideInt;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Constants;
import dev.assay.ir.Switch;
import dev.assay.ir.Terminator;
import dev.assay.ir.flow.Loop;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The call, or one iteration of a loop in it. Formulas are evaluated in a frame, each once. */
final class Frame {
  private final Evaluation evaluation;
  private final @Nullable Entry entry;
  private final long iteration;
  private final Map<Formula, Amount> amounts = new HashMap<>();
  private final Map<Loop, Entry> entries = new HashMap<>();
  private final FrameValues values;

  Frame(Evaluation evaluation, @Nullable Entry entry, long iteration) {
    this.evaluation = evaluation;
    this.entry = entry;
    this.iteration = iteration;
    values = new FrameValues(evaluation, this);
  }

  static Frame ofCall(Evaluation evaluation) {
    return new Frame(evaluation, null, 0);
  }

  @Nullable Loop loop() {
    return entry == null ? null : entry.loop();
  }

  @Nullable Entry entry() {
    return entry;
  }

  long iteration() {
    return iteration;
  }

  FrameValues values() {
    return values;
  }

  /**
   * The run of a loop that matters here: the one in progress, or else the one in the last iteration
   * of each loop between. A formula that was moved out of a loop does not depend on which.
   */
  Entry entryOf(Loop loop) {
    Frame outer = this;
    while (outer.entry != null && !outer.entry.loop().contains(loop)) {
      outer = outer.entry.outer();
    }
    if (outer.entry != null && outer.entry.loop() == loop) {
      return outer.entry;
    }
    Loop parent = loop.parent();
    Frame around =
        parent == null || parent == outer.loop() ? outer : outer.entryOf(parent).lastFrame();
    return around.entries.computeIfAbsent(loop, _ -> new Entry(evaluation, around, loop));
  }

  /** The frame in which the values of a loop, or with null those outside loops, are computed. */
  Frame frameOf(@Nullable Loop loop) {
    Frame outer = this;
    while (outer.entry != null && outer.entry.loop() != loop) {
      outer = outer.entry.outer();
    }
    return loop == null || outer.entry != null ? outer : entryOf(loop).lastFrame();
  }

  Amount evaluate(Formula formula) {
    if (formula instanceof Formula.Fixed fixed) {
      return fixed.amount;
    }
    Amount amount = amounts.get(formula);
    if (amount == null) {
      amount = compute(formula);
      amounts.put(formula, amount);
      if (formula.isExact() && !amount.exact()) {
        evaluation.fellShort();
      }
    }
    return amount;
  }

  private Amount compute(Formula formula) {
    return switch (formula) {
      case Formula.Fixed fixed -> fixed.amount;
      case Formula.Closed closed -> closed(closed);
      case Formula.Taken taken -> taken(taken);
      case Formula.Combination combination -> combine(combination);
      case Formula.Series series -> entryOf(series.loop).sum(series);
      case Formula.Stop stop -> entryOf(stop.loop).stop(stop);
      case Formula.Reach reach -> evaluate(reach.definition);
    };
  }

  private Amount closed(Formula.Closed closed) {
    BigInteger numerator = values.of(closed.numerator);
    double value = numerator == null ? -1 : numerator.divide(closed.denominator).doubleValue();
    if (value < 0
        || (value > LoopRun.PLAUSIBLE_LENGTH && (!closed.isExact() || isInGuessedLoop()))) {
      return Amount.guess(evaluate(closed.otherwise).value());
    }
    return new Amount(value, closed.isExact());
  }

  /** Such an iteration may never happen, and a count in it may then have wrapped. */
  private boolean isInGuessedLoop() {
    return entry != null
        && (!evaluation.model.run(entry.loop()).hasDecidedExits()
            || entry.outer().isInGuessedLoop());
  }

  private Amount taken(Formula.Taken taken) {
    BasicBlock target = values.targetOf(taken.from);
    return target == null
        ? Amount.guess(taken.chance)
        : new Amount(target == taken.to ? 1 : 0, taken.isExact());
  }

  /** Where a branch or a switch goes for a value of its condition. */
  static BasicBlock target(Terminator terminator, WideInt condition) {
    return terminator instanceof Switch choice
        ? choice.targetFor(Constants.integer(condition))
        : terminator.successor(condition.isZero() ? 1 : 0);
  }

  private Amount combine(Formula.Combination combination) {
    // The other factors of a path that is not taken may be meaningless, and dear to evaluate.
    if (combination.kind == Formula.Combination.Kind.PRODUCT
        && combination.parts.stream()
            .anyMatch(part -> part instanceof Formula.Taken && evaluate(part).isNever())) {
      return Amount.ZERO;
    }
    Amount result = evaluate(combination.parts.getFirst());
    for (Formula part : combination.parts.subList(1, combination.parts.size())) {
      result =
          switch (combination.kind) {
            case SUM -> result.plus(evaluate(part));
            case PRODUCT -> result.isNever() ? result : result.times(evaluate(part));
            case LEAST ->
                new Amount(
                    Math.min(result.value(), evaluate(part).value()),
                    result.exact() && evaluate(part).exact());
          };
    }
    return result;
  }
}
