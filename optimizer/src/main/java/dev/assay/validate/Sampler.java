package dev.assay.validate;

import dev.assay.ir.Function;
import dev.assay.ir.IrModule;
import dev.assay.validate.run.Subject;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Generated inputs on which one function is defined and returns, with what it executed on each. */
public final class Sampler {
  private static final double EFFORT = 0.1;

  /**
   * One call.
   *
   * @param arguments as {@link dev.assay.runtime.Values} describes them
   * @param blockCounts by {@link BasicBlock#id}; those of recursive calls are included
   */
  @SuppressWarnings("ArrayRecordComponent")
  public record Sample(List<Object> arguments, long[] blockCounts) {}

  private Sampler() {}

  /**
   * Gives up to {@code count} calls, spread over those that reach the most blocks. Defined callees
   * run.
   */
  public static void sample(
      IrModule module, Function function, long seed, int count, Consumer<Sample> action) {
    ValidationOptions options = ValidationOptions.DEFAULT.withSeed(seed).withEffort(EFFORT);
    try (Validator validator = new Validator(module, module, options)) {
      Subject subject = Subject.of(function, function);
      List<Sample> samples = new ArrayList<>();
      validator.replay(
          subject,
          validator.compare(subject, List.of(), options).corpus(),
          (trial, _) -> samples.add(new Sample(trial.arguments(), trial.sourceCounts())));
      int given = Math.min(count, samples.size());
      IntStream.range(0, given)
          .mapToObj(i -> samples.get(i * samples.size() / given))
          .forEach(action);
    }
  }
}
