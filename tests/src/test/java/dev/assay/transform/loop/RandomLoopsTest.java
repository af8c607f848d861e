package dev.assay.transform.loop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.assay.arith.WideInt;
import dev.assay.cost.CostModel;
import dev.assay.exec.ExecutionOptions;
import dev.assay.exec.Executor;
import dev.assay.exec.Outcome;
import dev.assay.ir.Attachments;
import dev.assay.ir.Constants;
import dev.assay.ir.Function;
import dev.assay.ir.IrModule;
import dev.assay.ir.Metadata;
import dev.assay.ir.MetadataNode;
import dev.assay.ir.Type;
import dev.assay.ir.flow.Loop;
import dev.assay.ir.flow.LoopForest;
import dev.assay.link.IrReader;
import dev.assay.pass.Forcing;
import dev.assay.pass.PassConfiguration;
import dev.assay.pass.PassManager;
import dev.assay.pipeline.PassList;
import dev.assay.pipeline.Passes;
import dev.assay.runtime.Limits;
import dev.assay.runtime.Poison;
import dev.assay.runtime.Values;
import dev.assay.target.Target;
import dev.assay.target.Targets;
import dev.assay.testing.RandomLoops;
import dev.assay.text.IrPrinter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Random loops must compute the same after any order of loop passes, for any target. */
public class RandomLoopsTest {
  private static final List<String> PASSES =
      List.of(
          "loop-rotate",
          "licm",
          "indvars",
          "loop-deletion",
          "loop-unroll",
          "loop-reduce",
          "lcssa",
          "instsimplify",
          "early-cse");
  private static final List<Target> TARGETS = Targets.BUILT_IN.stream().map(Targets::load).toList();
  private static final int RUNS = 6;

  @Test
  void passesKeepResults() {
    assertThat(compare(0, 50)).as("runs in which the original was defined").isGreaterThan(60);
  }

  /** Tries the seeds from the first argument up to the second. */
  public static void main(String[] arguments) {
    System.out.println(
        compare(Integer.parseInt(arguments[0]), Integer.parseInt(arguments[1]))
            + " defined runs agree");
  }

  private static int compare(int from, int to) {
    return IntStream.range(from, to).map(RandomLoopsTest::compare).sum();
  }

  private static int compare(int seed) {
    Random random = new Random(new SplittableRandom(seed).nextLong());
    IrModule module =
        IrReader.read(
            "loops",
            seed % 4 == 0
                ? RandomLoops.affine(random.nextLong())
                : RandomLoops.wild(random.nextLong()));
    Target target = TARGETS.get(random.nextInt(TARGETS.size()));
    PassConfiguration configuration = new PassConfiguration(CostModel.of(target, module.layout()));
    new PassManager(PassList.parse("sroa,dce"), configuration, List.of()).run(module);
    if (seed % 3 == 0) {
      askForUnrolling(Objects.requireNonNull(module.function("f")), random);
    }
    String before = IrPrinter.print(module);
    List<Object[]> inputs =
        Stream.generate(() -> new Object[] {argument(random), argument(random)})
            .limit(RUNS)
            .toList();
    List<Outcome> expected = run(module, inputs, 10_000);

    List<String> passes =
        new ArrayList<>(PASSES.stream().filter(_ -> random.nextInt(4) > 0).toList());
    if (random.nextBoolean()) {
      Collections.shuffle(passes, random);
    }
    // A refused plan must be right too, since it can be forced.
    Forcing forcing =
        random.nextInt(3) == 0
            ? proposed -> proposed.applied() || !proposed.pass().equals("loop-unroll")
            : Forcing.none();
    String description =
        "seed "
            + seed
            + ", "
            + String.join(",", passes)
            + " for "
            + target.name()
            + ", of\n"
            + before;
    assertThatCode(
            () ->
                new PassManager(
                        passes.stream().map(Passes::named).toList(),
                        configuration.with(forcing),
                        List.of())
                    .run(module))
        .as(description)
        .doesNotThrowAnyException();
    int defined = 0;
    for (int i = 0; i < RUNS; i++) {
      if (expected.get(i) instanceof Outcome.Returned(Long _)) {
        defined++;
        assertThat(run(module, inputs.subList(i, i + 1), 1_000_000).getFirst())
            .as("%s, %s", Arrays.toString(inputs.get(i)), description)
            .isEqualTo(expected.get(i));
      }
    }
    return defined;
  }

  private static void askForUnrolling(Function function, Random random) {
    for (Loop loop : LoopForest.of(function).loops()) {
      MetadataNode count =
          MetadataNode.tuple(
              List.of(
                  new Metadata.Text("llvm.loop.unroll.count"),
                  new Metadata.OfValue(Constants.integer(Type.I32, 1 + random.nextInt(5)))));
      MetadataNode hints = new MetadataNode();
      hints.define("", true, List.of(), List.of(hints, count));
      loop.latches().forEach(latch -> latch.terminator().setMetadata(Attachments.LOOP, hints));
    }
  }

  /**
   * Mostly small, at times poison: a pass must not let that reach a result that did not depend on
   * it.
   */
  private static Object argument(Random random) {
    return random.nextInt(10) == 0
        ? Poison.CONSTANT
        : Values.of(WideInt.of(32, random.nextInt(22) - 3));
  }

  private static List<Outcome> run(IrModule module, List<Object[]> inputs, long fuel) {
    try (Executor executor =
        new Executor(
            module,
            ExecutionOptions.DEFAULT
                .withCompile(false)
                .withLimits(Limits.DEFAULT.withFuel(fuel)))) {
      return inputs.stream()
          .map(
              input -> {
                executor.reset();
                return executor.call(module.function("f"), input);
              })
          .toList();
    }
  }
}
