package dev.assay.validate;

import dev.assay.exec.Profile;
import dev.assay.ir.Function;
import dev.assay.ir.IrModule;
import dev.assay.nodes.CallListener;
import dev.assay.validate.input.Dictionary;
import dev.assay.validate.input.Input;
import dev.assay.validate.input.Terrain;
import dev.assay.validate.run.Bench;
import dev.assay.validate.run.ModulePair;
import dev.assay.validate.run.Subject;
import dev.assay.validate.run.Trial;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Generated inputs on which one function is defined and returns, to count what it executes. */
public final class Sampler {
  private static final double EFFORT = 0.1;

  /**
   * What a body executed on all the inputs, recursive calls included.
   *
   * @param blocks by {@link BasicBlock#id}
   * @param edges has the counts of the edges, but not those of the blocks
   */
  @SuppressWarnings("ArrayRecordComponent")
  public record Counts(long[] blocks, Profile edges) {}

  private final Function function;
  private final ValidationOptions options;
  private final List<Input> inputs = new ArrayList<>();

  /** Keeps the inputs that reach the most blocks. Defined callees run. */
  public Sampler(Function function, long seed) {
    this.function = function;
    options = ValidationOptions.DEFAULT.withSeed(seed).withEffort(EFFORT);
    try (Validator validator = new Validator(function.module(), function.module(), options)) {
      Subject subject = Subject.of(function, function);
      validator.replay(
          subject,
          validator.compare(subject, List.of(), options).corpus(),
          (trial, _) -> inputs.add(trial.world().settled()));
    }
  }

  /**
   * Runs each input on {@code body}, which is the function or an equivalent copy.
   *
   * @param listener hears of the body's calls
   * @return null if on some input it did not do what the function does
   */
  public @Nullable Counts run(Function body, CallListener listener) {
    IrModule module = function.module();
    Terrain terrain =
        new Terrain(
            Dictionary.of(List.of(function, function)),
            module.layout(),
            Validator.isHandWritten(module));
    try (Bench bench =
        new Bench(
            new ModulePair(module, module, options.vscale()),
            callee -> callee == function ? body : callee,
            (callee, arguments) -> callee == body && listener.entered(callee, arguments))) {
      bench.begin(Subject.of(function, body));
      long[] blocks = new long[body.blockIdLimit()];
      for (Input input : inputs) {
        Trial trial = bench.run(input, terrain);
        if (trial.result() != Trial.Result.AGREES) {
          return null;
        }
        Arrays.setAll(blocks, id -> blocks[id] + trial.targetCounts()[id]);
      }
      return new Counts(blocks, bench.targetProfile());
    }
  }
}
