package dev.assay.analysis.count;

import dev.assay.arith.WideInt;
import dev.assay.audit.CountAudit;
import dev.assay.exec.ExecutionOptions;
import dev.assay.exec.Executor;
import dev.assay.exec.Profile;
import dev.assay.ir.Function;
import dev.assay.ir.IrModule;
import dev.assay.link.IrReader;
import dev.assay.runtime.Values;
import dev.assay.source.OutputFile;
import dev.assay.testing.Project;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * {@code FitGuesses DIRECTORY OUT} runs the programs of {@code accuracy/build-programs.sh}, and
 * finds the weights with which static counts best predict their functions' executed instructions.
 * It fits on {@code train}, prints the misses on {@code held-out}, and then writes the weights of a
 * fit on both.
 */
public final class FitGuesses {
  private static final int SAMPLED_CALLS = 12;
  private static final int MAX_HEARD_CALLS = 50_000;
  private static final int MIN_INSTRUCTIONS_PER_CALL = 12;
  private static final List<String> LEVELS = List.of(".O2.ll", ".sroa.ll");
  private static final int ROUNDS = 2;
  private static final int STEPS = 50;
  private static final double RATE = 0.06;

  /** The pull of each weight towards zero, so that a cue needs several functions behind it. */
  private static final double SHRINKAGE = 12;

  /**
   * Functions that do less in a call still teach about branches, but their totals count for less.
   */
  private static final double SMALL_FUNCTION = 0.3;

  private FitGuesses() {}

  public static void main(String[] arguments) throws IOException {
    List<Example> examples = new ArrayList<>();
    LEVELS.forEach(level -> examples.addAll(observe(Path.of(arguments[0], "train"), level)));
    Weights trained = fit(examples, Map.of("loop", 1.0));
    for (String level : LEVELS) {
      List<Example> heldOut = observe(Path.of(arguments[0], "held-out"), level);
      double[] misses =
          heldOut.stream()
              .filter(example -> example.executed() >= CountAudit.MIN_INSTRUCTIONS_PER_CALL)
              .mapToDouble(
                  example ->
                      Math.exp(Math.abs(Math.log(example.predict(trained) / example.executed()))))
              .sorted()
              .toArray();
      System.out.printf(
          Locale.ROOT,
          "held-out *%s: median miss %.2fx over %d functions%n",
          level,
          CountAudit.median(misses),
          misses.length);
      examples.addAll(heldOut);
    }
    OutputFile.replace(Path.of(arguments[1]), write(fit(examples, trained.byCue())));
  }

  private static List<Example> observe(Path directory, String level) {
    return Project.files(directory, level).stream()
        .flatMap(file -> observe(IrReader.read(file)).stream())
        .toList();
  }

  private static String write(Weights weights) {
    return new TreeMap<>(weights.byCue())
        .entrySet().stream()
            .filter(weight -> Math.abs(weight.getValue()) >= 0.05)
            .map(
                weight ->
                    String.format(Locale.ROOT, "%s=%.2f\n", weight.getKey(), weight.getValue()))
            .collect(
                Collectors.joining(
                    "",
                    "# The logarithm of the factor for each cue. Written by 'tests/bench"
                        + " FitGuesses'.\n",
                    ""));
  }

  private static List<Example> observe(IrModule module) {
    Map<Function, List<List<@Nullable WideInt>>> samples = new HashMap<>();
    Map<Function, Integer> seen = new HashMap<>();
    Random random = new Random(1);
    ExecutionOptions options =
        ExecutionOptions.DEFAULT
            .withCounting(true)
            .withCompile(false)
            .withCallListener(
                (body, values) -> {
                  List<List<@Nullable WideInt>> sample =
                      samples.computeIfAbsent(body, _ -> new ArrayList<>());
                  int slot = random.nextInt(seen.merge(body, 1, Integer::sum));
                  if (sample.size() < SAMPLED_CALLS) {
                    sample.add(bitsOf(body, values));
                  } else if (slot < SAMPLED_CALLS) {
                    sample.set(slot, bitsOf(body, values));
                  }
                  return seen.get(body) < MAX_HEARD_CALLS;
                });
    try (Executor executor = new Executor(module, options)) {
      executor.runMain(List.of("1"));
      Profile profile = executor.profile();
      return module.functions().stream()
          .filter(
              function ->
                  samples.containsKey(function)
                      && profile.instructions(function)
                          >= MIN_INSTRUCTIONS_PER_CALL * profile.calls(function))
          .map(
              function -> {
                double calls = (double) profile.calls(function);
                return new Example(
                    function,
                    samples.get(function),
                    (from, to) -> profile.count(from, to) / calls,
                    profile.instructions(function) / calls);
              })
          .toList();
    }
  }

  private static List<@Nullable WideInt> bitsOf(Function function, Object[] values) {
    return function.arguments().stream()
        .map(
            argument ->
                Values.isPlainScalar(values[argument.index()])
                    ? Values.bits(
                        values[argument.index()],
                        (int) function.module().layout().sizeInBits(argument.type()))
                    : null)
        .toList();
  }

  /**
   * Gradient descent with a step for each weight (RMSProp). Each round starts from the real
   * predictions.
   */
  private static Weights fit(List<Example> examples, Map<String, Double> start) {
    Map<String, Double> weights = new TreeMap<>(start);
    Map<String, Double> energy = new HashMap<>();
    for (int round = 0; round < ROUNDS; round++) {
      Weights current = new Weights(Map.copyOf(weights));
      examples.forEach(example -> example.predict(current));
      double rate = RATE / (1 + round);
      for (int step = 0; step < STEPS; step++) {
        Map<String, Tape.Node> nodes = new TreeMap<>();
        for (Example example : examples) {
          example.pull(
              cue -> nodes.computeIfAbsent(cue, _ -> Tape.constant(weights.getOrDefault(cue, 0.0))),
              example.executed() >= CountAudit.MIN_INSTRUCTIONS_PER_CALL ? 1 : SMALL_FUNCTION);
        }
        nodes.forEach(
            (cue, node) -> {
              double slope = node.slope + (cue.equals("loop") ? 0 : SHRINKAGE * node.value);
              double mean = energy.merge(cue, slope * slope, (old, now) -> 0.9 * old + 0.1 * now);
              weights.put(cue, node.value - rate * slope / Math.sqrt(mean + 1e-9));
            });
      }
    }
    return new Weights(Map.copyOf(weights));
  }
}
