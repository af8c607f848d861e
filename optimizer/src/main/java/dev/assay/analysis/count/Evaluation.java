package dev.assay.analysis.count;

import dev.assay.arith.WideInt;
import dev.assay.ir.Argument;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The inputs of one prediction, and the effort that is left for it. */
final class Evaluation {
  /** Iterations that may be visited one by one. Beyond that, sums are sampled and are guesses. */
  private static final long ITERATION_BUDGET = 1 << 20;

  private static final int MAX_DEPTH = 100;

  final CountModel model;
  private final List<? extends @Nullable WideInt> arguments;
  private long budget = ITERATION_BUDGET;
  private int depth;
  private boolean fellShort;
  private boolean guessedValue;

  Evaluation(CountModel model, List<? extends @Nullable WideInt> arguments) {
    this.model = model;
    this.arguments = arguments;
  }

  @Nullable WideInt argument(Argument argument) {
    WideInt value = argument.index() < arguments.size() ? arguments.get(argument.index()) : null;
    if (value == null || !model.evolution.isAnalyzable(argument.type())) {
      return null;
    }
    int bits = model.evolution.algebra().integerType(argument.type()).bits();
    return value.width() > bits ? value.trunc(bits) : value.extend(bits, false);
  }

  /** Runs a step of a recursion whose depth follows the input; too deep a one gives nothing. */
  @Nullable WideInt deeper(Supplier<@Nullable WideInt> step) {
    if (depth >= MAX_DEPTH) {

      return null;
    }
    depth++;
    WideInt result = step.get();
    depth--;
    return result;
  }

  /** Notes that an exact formula could not be evaluated, for want of an argument or of budget. */
  void fellShort() {
    fellShort = true;
  }

  /** Notes that a value was picked by a guess at the path or at a loop's length. */
  void guessedValue() {
    guessedValue = true;
  }

  /** Whether a value that should have been certain may have been guessed. */
  boolean isInDoubt() {
    return fellShort && guessedValue;
  }

  /** Takes some iterations from the budget, if it has that many. */
  boolean spend(long iterations) {
    if (iterations > budget) {
      return false;
    }
    budget -= iterations;
    return true;
  }
}
