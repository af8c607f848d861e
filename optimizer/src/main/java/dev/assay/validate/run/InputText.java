package dev.assay.validate.run;

import dev.assay.arith.Rounding;
import dev.assay.ir.Argument;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import dev.assay.runtime.Pointer;
import dev.assay.validate.input.Cell;
import dev.assay.validate.input.Cell.Role;
import dev.assay.validate.input.InputObject;
import dev.assay.validate.input.Shape;
import dev.assay.validate.input.World;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** Puts the input of a trial into words. */
public final class InputText {
  private static final int MAX_VALUES = 12;

  private InputText() {}

  /** Each argument, then the objects, the memory that was read, and what unknown callees did. */
  public static List<String> of(Trial trial) {
    Run run = trial.source();
    World world = run.world();
    List<String> lines = new ArrayList<>();
    for (String argument : arguments(trial)) {
      List<Argument> named = run.function().arguments();
      lines.add(
          (lines.size() < named.size()
                  ? named.get(lines.size()).reference()
                  : "argument " + (lines.size() + 1))
              + " = "
              + argument);
    }
    for (InputObject object : world.objects().stream().limit(MAX_VALUES).toList()) {
      lines.add(
          object
              + " is "
              + describe(object.shape())
              + (object.anchor() == 0 ? ", at address 0" : ""));
    }
    for (String weak : run.modules().absent()) {
      lines.add(
          Objects.requireNonNull(run.modules().source().global(weak)).reference()
              + " is absent, so null");
    }
    if (run.rounding() != Rounding.NEAREST_EVEN) {
      lines.add("rounding is " + run.rounding().name().toLowerCase(Locale.ROOT).replace('_', ' '));
    }
    Map<String, List<String>> memory = new LinkedHashMap<>();
    for (Cell cell : world.cells()) {
      Object owner = cell.place().owner();
      if (cell.role() == Role.MEMORY) {
        memory
            .computeIfAbsent(nameOf(owner), _ -> new ArrayList<>())
            .add(describe(run, cell) + " at " + cell.place().offset());
      } else if (cell.role() == Role.RESULT) {
        memory
            .computeIfAbsent("the result of " + owner, _ -> new ArrayList<>())
            .add(describe(run, cell));
      }
    }
    memory.entrySet().stream()
        .limit(2 * MAX_VALUES)
        .forEach(entry -> lines.add(entry.getKey() + ": " + abridged(entry.getValue())));
    run.trace().calls().stream()
        .distinct()
        .filter(call -> !Conduct.describe(Objects.requireNonNull(call.reply())).isEmpty())
        .limit(MAX_VALUES)
        .forEach(
            call ->
                lines.add(
                    call.title() + " " + Conduct.describe(Objects.requireNonNull(call.reply()))));
    run.allocators().failed().stream()
        .forEach(index -> lines.add(new Allocators.Attempt(index + 1) + " fails"));
    return lines;
  }

  /** Such as {@code i32 5}. */
  public static List<String> arguments(Trial trial) {
    Run run = trial.source();
    List<Argument> parameters = run.function().arguments();
    List<Object> values = run.arguments();
    return IntStream.range(0, values.size())
        .mapToObj(
            i ->
                Descriptions.value(
                    i < parameters.size()
                        ? parameters.get(i).type()
                        : values.get(i) instanceof Pointer ? Type.PTR : Type.I64,
                    values.get(i)))
        .toList();
  }

  private static String nameOf(Object owner) {
    return owner instanceof Value value ? value.reference() : owner.toString();
  }

  private static String abridged(List<String> values) {
    return String.join(", ", values.subList(0, Math.min(values.size(), MAX_VALUES)))
        + (values.size() > MAX_VALUES ? " and more" : "");
  }

  private static String describe(Shape shape) {
    return shape.code()
        ? "an unknown function"
        : shape.size()
            + (shape.constant() ? " constant" : "")
            + (shape.size() == 1 ? " byte" : " bytes")
            + (shape.before() > 0 ? " from offset -" + shape.before() : "")
            + ", aligned to "
            + shape.alignment();
  }

  private static String describe(Run run, Cell cell) {
    Type type = cell.demand().type();
    return Descriptions.value(type, run.regions().supply().materialize(cell.value(), type));
  }
}
