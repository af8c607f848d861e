package dev.assay.validate.run;

import dev.assay.ir.Argument;
import dev.assay.ir.Function;
import dev.assay.ir.Type;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Violation;
import dev.assay.validate.input.Cell;
import dev.assay.validate.input.Datum;
import dev.assay.validate.input.Demand;
import dev.assay.validate.input.Keys;
import java.util.List;

/**
 * What a function may be given as one argument.
 *
 * @param only all the values that callers pass, or none if they may pass any
 */
public record Parameter(Argument argument, Demand demand, List<Datum> only) {
  private static final int VARIADIC_ARGUMENTS = 6;

  /** Whatever the function's own attributes allow. */
  public static List<Parameter> of(Function function) {
    return function.arguments().stream()
        .map(
            argument ->
                new Parameter(argument, Demand.of(argument, argument.attributes()), List.of()))
        .toList();
  }

  static Object[] valuesFor(Run run, List<Parameter> parameters) {
    boolean variadic = run.function().functionType().variadic();
    Object[] values = new Object[parameters.size() + (variadic ? VARIADIC_ARGUMENTS : 0)];
    for (int i = 0; i < values.length; i++) {
      values[i] = i < parameters.size() ? parameters.get(i).valueFor(run) : variadicValue(run, i);
    }
    return values;
  }

  private Object valueFor(Run run) {
    Supply supply = run.regions().supply();
    long key = Keys.argument(argument.index());
    if (only.isEmpty()) {
      Object value = supply.value(key, Cell.Role.ARGUMENT, argument, demand);
      if (value instanceof Pointer pointer
          && !pointer.isNull()
          && !keepsImpliedPromises(run, pointer)) {
        throw Fault.undefined(
            Violation.BROKEN_PROMISE,
            argument.reference() + " does not point to what its callers must pass");
      }
      return value;
    }
    return supply.materialize(
        only.get(run.world().conduct(key, argument, random -> random.nextInt(256)) % only.size()),
        argument.type());
  }

  /**
   * The call checks only what the source's attributes spell out, not what {@code sret} or the
   * target's imply.
   */
  private boolean keepsImpliedPromises(Run run, Pointer pointer) {
    return (argument.attributes().alignment() >= demand.alignment()
            || (pointer.address() & (demand.alignment() - 1)) == 0)
        && run.machine().memory().isDereferenceable(pointer, demand.dereferenceable());
  }

  private static Object variadicValue(Run run, int index) {
    long key = Keys.argument(index);
    String name = "argument " + (index + 1);
    boolean pointer =
        (run.world().conduct(Keys.child(key, 0), name, random -> random.nextInt(2)) & 1) != 0;
    return run.regions()
        .supply()
        .value(key, Cell.Role.ARGUMENT, name, Demand.plain(pointer ? Type.PTR : Type.I64, null));
  }
}
