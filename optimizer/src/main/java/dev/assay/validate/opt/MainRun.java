package dev.assay.validate.opt;

import dev.assay.cost.CostModel;
import dev.assay.exec.ExecutionOptions;
import dev.assay.exec.Executor;
import dev.assay.exec.Outcome;
import dev.assay.exec.Profile;
import dev.assay.ir.Function;
import dev.assay.ir.GlobalVariable;
import dev.assay.ir.IrModule;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Limits;
import dev.assay.runtime.Machine;
import dev.assay.source.InputException;
import dev.assay.validate.BlockPrices;
import dev.assay.validate.input.Capture;
import dev.assay.validate.input.Input;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One run of a module's {@code main}, with no input and its output thrown away, for as long as
 * validation can afford.
 */
final class MainRun {
  private static final long FUEL = 10_000_000;
  private static final long CALL_FUEL = 60_000;
  private static final long MAX_BYTES_PER_CALL = 1 << 18;
  private static final long MAX_BYTES = 1 << 23;
  private static final List<Integer> CAPTURED_CALLS = List.of(1, 4, 32);

  private final Map<Function, List<Input>> calls = new HashMap<>();
  private final Map<Function, Integer> counts = new HashMap<>();
  private final List<GlobalVariable> variables;
  private @Nullable Machine machine;
  private long bytes;
  private @Nullable Fault fault;
  private double cost;

  /** Runs it, if the module has one. Calls are captured only if {@code captures}. */
  static @Nullable MainRun of(
      IrModule module, List<String> arguments, CostModel model, boolean captures) {
    Function main = module.function("main");
    if (main == null || main.isDeclaration()) {
      return null;
    }
    try {
      return new MainRun(module, arguments, model, captures);
    } catch (InputException _) {
      // It is some other function of that name, which generated inputs check like the rest.
      return null;
    }
  }

  private MainRun(IrModule module, List<String> arguments, CostModel model, boolean captures) {
    variables =
        module.variables().stream()
            .filter(
                variable ->
                    !variable.isConstant()
                        && !variable.isDeclaration()
                        && !variable.name().startsWith("llvm."))
            .toList();
    ExecutionOptions options =
        ExecutionOptions.DEFAULT
            .withCompile(false)
            .withCounting(true)
            .withLimits(new Limits(captures ? FUEL : 2 * FUEL, 1L << 28, 1L << 26, 10_000));
    try (Executor executor =
        new Executor(module, captures ? options.withCallListener(this::entered) : options)) {
      machine = executor.machine();
      fault =
          executor.runMain(arguments) instanceof Outcome.Faulted faulted ? faulted.fault() : null;
      Profile profile = executor.profile();
      BlockPrices prices = new BlockPrices(model);
      cost =
          fault != null
              ? 0
              : profile.functions().stream()
                  .mapToDouble(function -> prices.of(function, profile::count))
                  .sum();
    }
    machine = null;
  }

  /** Some of the calls of the function, early ones and a later one. */
  List<Input> callsOf(Function function) {
    return calls.getOrDefault(function, List.of());
  }

  int capturedCalls() {
    return calls.values().stream().mapToInt(List::size).sum();
  }

  /** What stopped it before its end. */
  @Nullable Fault fault() {
    return fault;
  }

  /** The throughput cost of all that it executed, if it ended. */
  double cost() {
    return cost;
  }

  private boolean entered(Function function, Object[] arguments) {
    int count = counts.merge(function, 1, Integer::sum);
    if (CAPTURED_CALLS.contains(count)
        && bytes < MAX_BYTES
        && !function.functionType().variadic()) {
      Capture capture = new Capture(Objects.requireNonNull(machine));
      Input input = capture.of(function, arguments, variables, MAX_BYTES_PER_CALL);
      bytes += capture.bytes();
      if (input == null) {
        return false;
      }
      calls.computeIfAbsent(function, _ -> new ArrayList<>()).add(input.withFuel(CALL_FUEL));
    }
    return count < CAPTURED_CALLS.getLast();
  }
}
