package dev.assay.arith;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.exec.ExecutionOptions;
import dev.assay.exec.Executor;
import dev.assay.exec.Outcome;
import dev.assay.ir.Constant;
import dev.assay.ir.FloatType;
import dev.assay.ir.Function;
import dev.assay.ir.IntType;
import dev.assay.ir.IrModule;
import dev.assay.ir.Type;
import dev.assay.link.IrReader;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Poison;
import dev.assay.runtime.Program;
import dev.assay.runtime.Uncertain;
import dev.assay.runtime.Values;
import dev.assay.semantics.ValueText;
import dev.assay.testing.Tools;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each operation gives what LLVM gives on seeded edge values, both when {@code lli} compiles it and
 * when {@code opt} folds it. Where the semantics leave a choice, LLVM's result must be one that
 * Assay allows for.
 */
class LlvmAgreementTest {
  private static final int CASES = 64;
  private static final int FOLDED_CASES = 12;

  private final EdgeValues values = new EdgeValues(4);
  private final Map<String, List<Object>> columns = new HashMap<>();
  private final Map<String, String> problems = new TreeMap<>();

  /** One case as Assay sees it, lane by lane; with no lanes if it is undefined. */
  private record Result(
      String description, List<Type> types, List<Object> plain, List<Object> tracked) {}

  static Stream<Named<List<Operation>>> groups() {
    return Stream.of(
        Named.of("integers", Operations.onIntegers()),
        Named.of("floats", Operations.onFloats()),
        Named.of("across lanes", Operations.acrossLanes()));
  }

  @ParameterizedTest
  @MethodSource("groups")
  void agreesWithLlvm(List<Operation> operations, @TempDir Path directory) throws IOException {
    IrModule module =
        IrReader.read(
            "operations.ll",
            IntStream.range(0, operations.size())
                .mapToObj(i -> operations.get(i).asFunction("op" + i))
                .collect(Collectors.joining()));
    ExecutionOptions options = ExecutionOptions.DEFAULT.withCompile(false);
    Executor plain = new Executor(module, options);
    Executor tracking = new Executor(module, options.withTracksChoices(true));
    NativeDriver driver = new NativeDriver();
    StringBuilder folding = new StringBuilder();
    List<List<Result>> results = new ArrayList<>();
    for (int i = 0; i < operations.size(); i++) {
      Operation operation = operations.get(i);
      Function function = Objects.requireNonNull(module.function("op" + i));
      List<Type> types = function.functionType().parameters();
      List<List<String>> texts =
          IntStream.range(0, types.size())
              .mapToObj(
                  k ->
                      column(types.get(k), k).stream()
                          .map(value -> ValueText.of(types.get(k), value))
                          .toList())
              .toList();
      List<Result> cases = evaluate(plain, tracking, operation, function, texts);
      results.add(cases);
      driver.add(
          operation,
          function,
          texts,
          IntStream.range(0, CASES)
              .filter(c -> !cases.get(c).plain.isEmpty())
              .mapToLong(c -> 1L << c)
              .sum());
      for (int c = 0; c < FOLDED_CASES; c++) {
        folding.append(
            "define %1$s @op%2$d.%3$d() {\n%%r = %4$s\nret %1$s %%r\n}\n"
                .formatted(operation.result(), i, c, cases.get(c).description));
      }
    }

    Iterator<String> printed = driver.run(directory);
    IrModule folded =
        IrReader.read(
            "folded.ll",
            Tools.output(
                "opt-22",
                "-S",
                "-passes=instsimplify",
                Files.writeString(directory.resolve("constant.ll"), folding)));
    Program constants = plain.machine().program();
    for (int i = 0; i < operations.size(); i++) {
      Operation operation = operations.get(i);
      int equal = 0;
      for (int c = 0; c < CASES; c++) {
        Result result = results.get(i).get(c);
        for (int lane = 0; NativeDriver.canRun(operation) && lane < result.plain.size(); lane++) {
          String line = printed.next();
          equal +=
              compare(
                  operation,
                  "lli",
                  result,
                  lane,
                  line.equals("p")
                      ? Poison.CONSTANT
                      : Values.of(
                          WideInt.of(widthOf(result.types.get(lane)), new BigInteger(line, 16))));
        }
        if (c < FOLDED_CASES
            && Objects.requireNonNull(folded.function("op" + i + "." + c))
                    .entry()
                    .terminator()
                    .operand(0)
                instanceof Constant constant) {
          List<Object> lanes = lanes(constants.valueOf(constant));
          for (int lane = 0; lane < result.plain.size(); lane++) {
            // The folder may refine poison to any value, and gives undef where any value is right.
            boolean refined =
                (result.plain.get(lane) instanceof Poison && !(lanes.get(lane) instanceof Poison))
                    || lanes.get(lane) instanceof Uncertain;
            equal += refined ? 0 : compare(operation, "opt", result, lane, lanes.get(lane));
          }
        }
      }
      if (equal == 0) {
        problems.putIfAbsent(operation.toString(), "no case gave exactly LLVM's value");
      }
    }
    assertThat(printed.hasNext()).isFalse();
    assertThat(
            problems.entrySet().stream()
                .map(problem -> "\n" + problem.getKey() + ": " + problem.getValue())
                .collect(Collectors.joining()))
        .isEmpty();
  }

  /** Gives 1 for a value that is exactly Assay's. */
  private int compare(Operation operation, String tool, Result result, int lane, Object expected) {
    Object plain = result.plain.get(lane);
    if (plain instanceof Poison && expected instanceof Poison) {
      return 0;
    }
    if (plain.equals(expected)) {
      return 1;
    }
    Type type = result.types.get(lane);
    boolean allowed =
        !(expected instanceof Poison)
            && result.tracked.get(lane) instanceof Uncertain open
            && open.known().contains(Values.bits(expected, widthOf(type)));
    if (!allowed) {
      problems.putIfAbsent(
          operation + " by " + tool,
          result.description
              + " gives "
              + ValueText.of(type, plain)
              + ", not "
              + ValueText.of(type, expected));
    }
    return 0;
  }

  private List<Result> evaluate(
      Executor plain,
      Executor tracking,
      Operation operation,
      Function function,
      List<List<String>> texts) {
    List<Type> types = function.functionType().parameters();

    Type result = function.functionType().result();
    List<Type> laneTypes =
        lanes(plain.machine().geometry().build(result, scalar -> scalar)).stream()
            .map(Type.class::cast)
            .toList();
    List<Result> results = new ArrayList<>();
    for (int c = 0; c < CASES; c++) {
      Object[] operands = new Object[types.size()];
      String description = operation.instruction();
      for (int k = 0; k < operands.length; k++) {
        operands[k] = column(types.get(k), k).get(c);
        description =
            description.replace(
                Operation.NAMES.get(k),
                texts.get(k).get(c).substring(types.get(k).toString().length() + 1));
      }
      results.add(
          new Result(
              description,
              laneTypes,
              lanes(description, plain.call(function, operands)),
              lanes(description, tracking.call(function, operands))));
    }
    return results;
  }

  private static List<Object> lanes(String description, Outcome outcome) {
    if (outcome instanceof Outcome.Returned(Object value)) {
      return lanes(value);
    }
    assertThat(((Outcome.Faulted) outcome).fault().kind())
        .as(description)
        .isEqualTo(Fault.Kind.UNDEFINED);
    assertThat(description).containsAnyOf("div", "rem ", ".fix");
    return List.of();
  }

  /** The values of one operand in all cases, which operations on the same type share. */
  private List<Object> column(Type type, int operand) {
    // Every fourth second operand is small, as shift counts and exact divisors are.
    return columns.computeIfAbsent(
        type + " " + operand,
        _ ->
            IntStream.range(0, CASES)
                .mapToObj(
                    c ->
                        operand == 1 && c % 4 == 0 && type instanceof IntType integer
                            ? Values.of(WideInt.of(integer.bits(), values.below(6)))
                            : value(type))
                .toList());
  }

  private Object value(Type type) {
    return switch (type) {
      case IntType integer -> Values.of(values.integer(integer.bits()));
      case FloatType real -> Values.of(values.floating(real.format()));
      default -> Stream.generate(() -> value(type.scalar())).limit(type.elementCount()).toArray();
    };
  }

  private static List<Object> lanes(Object value) {
    return value instanceof Object[] elements
        ? Stream.of(elements).flatMap(element -> lanes(element).stream()).toList()
        : List.of(value);
  }

  private static int widthOf(Type scalar) {
    return scalar instanceof FloatType real ? real.bits() : ((IntType) scalar).bits();
  }
}
