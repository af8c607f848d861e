package dev.assay.exec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.arith.WideInt;
import dev.assay.fuzz.generate.Dice;
import dev.assay.fuzz.generate.Generator;
import dev.assay.ir.ArrayType;
import dev.assay.ir.Function;
import dev.assay.ir.IrModule;
import dev.assay.ir.PointerType;
import dev.assay.ir.Type;
import dev.assay.nodes.Tier;
import dev.assay.nodes.Translation;
import dev.assay.runtime.Allocation;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Limits;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Values;
import dev.assay.semantics.ValueText;
import dev.assay.text.IrPrinter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each way of running a function is held to a slower and simpler one, on generated functions. */
class FastFormTest {
  private static final ExecutionOptions OPTIONS =
      ExecutionOptions.DEFAULT
          .withCompile(false)
          .withLimits(Limits.DEFAULT.withFuel(20_000))
          .withExternals(machine -> call -> _ -> machine.geometry().zero(call.type().result()));

  private static final long[] EDGES = {
    0, 1, -1, 2, 7, 127, 128, 255, 32767, 1L << 31, (1L << 31) - 1, Long.MIN_VALUE, Long.MAX_VALUE
  };
  private static final int OBJECT_BYTES = 256;

  private static IrModule generate(long seed, int functions) {
    IrModule module = new IrModule("generated");
    Generator generator = new Generator(module, new Dice(seed));
    IntStream.range(0, functions).forEach(i -> generator.function("f" + i));
    return module;
  }

  /**
   * With no warm-up, each function is compiled from its first run, and later inputs leave that
   * code.
   */
  @ParameterizedTest
  @CsvSource({"4, false", "5, false", "6, true"})
  void bytecodeGivesWhatTheInterpreterGives(long seed, boolean strict) {
    IrModule module = generate(seed, 250);
    List<Translation> made = new ArrayList<>();
    // With no seed, a NaN's payload would depend on the order in which HotSpot puts operands.
    ExecutionOptions options =
        OPTIONS.withSeed(seed).withCounting(true).withStrict(strict).withTracksChoices(strict);
    try (Executor interpreter = new Executor(module, options);
        Executor compiled =
            new Executor(
                module,
                options.withTier(Tier.BYTECODE).withWarmUp(0).withTranslationListener(made::add))) {
      for (Function function : module.definitions()) {
        for (int input = 0; input < 24; input++) {
          assertThat(run(compiled, function, input % 12, true))
              .as(() -> IrPrinter.print(function))
              .isEqualTo(run(interpreter, function, input % 12, true));
        }
      }
      assertThat(compiled.profile().instructions()).isEqualTo(interpreter.profile().instructions());
    }
    assertThat(made)
        .hasSizeGreaterThan(module.definitions().size())
        .allMatch(translation -> translation.failure() == null);
  }

  /** A traced run uses no fast trees and keeps variables in memory. */
  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void fastTreesGiveWhatTheFullMeaningGives(long seed) {
    IrModule module = generate(seed, 200);
    int returned = 0;
    try (Executor fast = new Executor(module, OPTIONS);
        Executor full = new Executor(module, OPTIONS.withTracer((_, _, _) -> {}))) {
      for (Function function : module.definitions()) {
        for (int input = 0; input < 12; input++) {
          String expected = run(full, function, input, false);
          assertThat(run(fast, function, input, false))
              .as(() -> IrPrinter.print(function))
              .isEqualTo(expected);
          returned += expected.startsWith("returned") ? 1 : 0;
        }
      }
    }
    assertThat(returned).isGreaterThan(1200);
  }

  private static String run(Executor executor, Function function, int input, boolean exact) {
    executor.reset();
    Machine machine = executor.machine();
    SplittableRandom random = new SplittableRandom(input);
    List<Allocation> objects = new ArrayList<>();
    Object[] arguments =
        function.arguments().stream()
            .map(
                argument ->
                    machine
                        .geometry()
                        .build(
                            argument.type(),
                            type -> {
                              if (!(type instanceof PointerType)) {
                                return Values.of(
                                    WideInt.of(
                                        machine.geometry().bits(type),
                                        random.nextBoolean()
                                            ? EDGES[random.nextInt(EDGES.length)]
                                            : random.nextInt(20)));
                              }
                              Pointer pointer = machine.heap().allocate(OBJECT_BYTES, 64, false);
                              byte[] bytes = new byte[OBJECT_BYTES];
                              random.nextBytes(bytes);
                              machine.memory().writeBytes(pointer, bytes);
                              objects.add(pointer.object());
                              return pointer;
                            }))
            .toArray();
    return switch (executor.call(function, arguments)) {
      case Outcome.Returned(Object value) ->
          "returned "
              + ValueText.of(function.returnType(), value)
              + Stream.concat(
                      objects.stream(),
                      machine.program().touchedGlobals().stream()
                          .sorted(Comparator.comparing(Allocation::toString)))
                  .map(object -> content(machine, object))
                  .toList();
      // Folding may change which of two faults comes first.
      case Outcome.Faulted(Fault fault) -> exact ? FaultReport.of(fault) : fault.kind().toString();
      case Outcome other -> other.toString();
    };
  }

  private static String content(Machine machine, Allocation object) {
    Type bytes = new ArrayType(Type.I8, object.size());
    return ValueText.of(bytes, machine.memory().contents().read(object, 0, bytes));
  }
}
