package dev.assay.validate;

import dev.assay.ir.Function;
import dev.assay.ir.IntType;
import dev.assay.ir.Phi;
import dev.assay.ir.Type;
import dev.assay.ir.flow.LoopForest;
import dev.assay.validate.input.Cell;
import dev.assay.validate.input.Datum;
import dev.assay.validate.input.Input;
import dev.assay.validate.input.Numbers;
import dev.assay.validate.input.Style;
import dev.assay.validate.input.World;
import dev.assay.validate.run.Subject;
import dev.assay.validate.run.Trial;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the values that set trip counts, and takes each just past 2^8, 2^12 and 2^16, where narrow
 * arithmetic first goes wrong.
 */
final class LongRuns {
  private static final int[] POWERS = {1 << 8, 1 << 12, 1 << 16};

  /** Odd, and enough that the turns beyond the power seldom all read what the first ones did. */
  private static final int OVERSHOOT = 5;

  private static final long AMPLE_WORK = 100_000;
  private static final int MAX_CELLS = 6;
  private static final int NOISY_RUNS = 6;
  private static final int SMALL_FUNCTION = 80;

  private final Subject subject;
  private final long maxSteps;
  private final SplittableRandom random;
  private final boolean hurried;
  private long allowance;

  LongRuns(Subject subject, long baseWork, long maxSteps, SplittableRandom random) {
    this.subject = subject;
    this.maxSteps = maxSteps;
    this.random = random;
    this.allowance =
        subject.source().instructionCount() <= SMALL_FUNCTION ? 12 * baseWork : baseWork;
    this.hurried = baseWork < AMPLE_WORK;
  }

  /** {@code attempt} gives null once there is no point in going on. */
  void run(List<Input> covering, java.util.function.Function<Input, @Nullable Trial> attempt) {
    List<List<Type>> before = carriedTypes(subject.source());
    List<List<Type>> after = carriedTypes(subject.target());
    if (before.equals(after) && (before.isEmpty() || hurried)) {
      return;
    }
    Set<Long> stretched = new HashSet<>();
    for (Input input :
        covering.reversed().stream().filter(each -> !each.isCaptured()).limit(4).toList()) {
      Trial trial = allowance > 0 ? attempt.apply(input) : null;
      if (trial == null) {
        return;
      }
      allowance -= trial.work();
      for (Cell cell :
          trial.world().cells().stream().filter(LongRuns::mayCount).limit(MAX_CELLS).toList()) {
        if (!stretched.contains(cell.key()) && stretch(trial, cell, attempt)) {
          stretched.add(cell.key());
        }
      }
      if (allowance > 0
          && trial.world().cells().stream().anyMatch(cell -> cell.role() == Cell.Role.MEMORY)) {
        allowance -= withoutSentinels(trial.world(), attempt);
      }
    }
  }

  /**
   * What each loop carries from turn to turn. A change that leaves this alone has hardly touched
   * the counting.
   */
  private static List<List<Type>> carriedTypes(Function function) {
    return LoopForest.of(function).loops().stream()
        .map(loop -> loop.header().phis().stream().map(Phi::type).toList())
        .toList();
  }

  /** A loop's end may be a number, or a pointer into the object that it walks. */
  private static boolean mayCount(Cell cell) {
    return (cell.demand().type() instanceof IntType && cell.width() > Byte.SIZE)
        || (cell.value() instanceof Datum.Into into && into.object() != cell.key());
  }

  /**
   * Keeps the arguments and fills memory with noise, in which a loop that waits for one value waits
   * long.
   */
  private long withoutSentinels(
      World world, java.util.function.Function<Input, @Nullable Trial> attempt) {
    Input input =
        world
            .settled()
            .pinning(
                world.cells().stream().filter(cell -> cell.role() == Cell.Role.ARGUMENT).toList());
    long work = 0;
    for (int i = 0; i < NOISY_RUNS && work < allowance / 8; i++) {
      Trial trial =
          attempt.apply(
              input
                  .redrawn(
                      random.nextLong(), new Style(Numbers.RANDOM, 0, 0, 0, false, false, false))
                  .withFuel(2 * Input.USUAL_FUEL));
      work += trial == null ? allowance : trial.work();
    }
    return work;
  }

  /**
   * The same start, but with plain and varied values after it. Among thousands, one would be poison
   * and hide the result, and a turn that reads the wrong zero does no harm.
   */
  private static Input steadied(World world) {
    Input input = world.settled();
    Style style = input.style();
    Numbers numbers = style.numbers() == Numbers.SPARSE ? Numbers.SMALL : style.numbers();
    return input
        .pinning(
            world.cells().stream()
                .filter(
                    cell -> !cell.value().equals(Datum.POISON) && !cell.value().equals(Datum.UNDEF))
                .toList())
        .redrawn(
            input.seed(),
            new Style(numbers, 0, 0, 0, false, style.ambient(), style.copiesPointers()))
        .in(Input.Mode.LONG);
  }

  private boolean stretch(
      Trial usual, Cell cell, java.util.function.Function<Input, @Nullable Trial> attempt) {
    Input input = steadied(usual.world());
    long expected = Math.min(POWERS[0] * (long) subject.source().instructionCount(), 40_000);
    boolean matters = false;
    for (int power : POWERS) {
      if (expected > allowance
          || (cell.width() > 0 && Integer.numberOfTrailingZeros(power) >= cell.width())) {
        break;
      }
      long count = power + (power == POWERS[1] ? 2L * random.nextInt(64) : 0) + OVERSHOOT;
      Trial trial =
          attempt.apply(
              input
                  .with(
                      cell.key(),
                      cell.value() instanceof Datum.Into(long object, long offset)
                          ? new Datum.Into(
                              object,
                              count
                                  * (offset == 0
                                      ? 1
                                      : Long.signum(offset)
                                          * Math.min(8, Long.lowestOneBit(offset))))
                          : Datum.of(cell.width(), count))
                  .withFuel(Math.min(maxSteps, 2 * expected + input.fuel())));
      if (trial == null) {
        break;
      }
      allowance -= trial.work();
      if (trial.result() != Trial.Result.AGREES
          || LongStream.concat(
                      LongStream.of(trial.sourceCounts()), LongStream.of(trial.targetCounts()))
                  .max()
                  .orElse(0)
              < power / 32
          || trial.executed() == usual.executed()) {
        break;
      }
      matters = true;
      expected = 16 * trial.work();
    }
    return matters;
  }
}
