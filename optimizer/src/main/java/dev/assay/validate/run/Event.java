package dev.assay.validate.run;

import dev.assay.ir.MemoryEffects;
import dev.assay.ir.Type;
import dev.assay.validate.input.InputObject;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Something that the source did to the world outside: a call of unknown code, output, or a volatile
 * access.
 *
 * @param signature equal for two events only if they are the same operation, whatever the arguments
 * @param reply null unless it is a call of unknown code
 */
record Event(
    Title title,
    Object signature,
    List<Type> types,
    List<Object> arguments,
    Observation memory,
    @Nullable Reply reply) {
  /**
   * Names an event in reports. {@code ordinal} counts from 1 among calls of one callee, and is 0
   * for other events.
   */
  record Title(String action, int ordinal) {
    @Override
    public String toString() {
      return ordinal == 0 ? action : "call " + ordinal + " of " + action;
    }
  }

  /**
   * What the callee does, as the source's run decided it.
   *
   * @param epoch how many earlier calls wrote state that this one reads and that is not compared
   * @param rewrites the objects that it writes, apart from ambient ones that it was not given
   * @param returnedArgument -1 if the result is drawn
   */
  record Reply(
      CalleePromises promises,
      MemoryEffects effects,
      long key,
      long epoch,
      List<Rewrite> rewrites,
      boolean upheaves,
      Ending ending,
      int returnedArgument,
      @Nullable InputObject freed) {}

  /**
   * An object that a callee fills anew, through the argument with this index or, for -1, an escaped
   * pointer.
   */
  record Rewrite(Region region, int argument, long anchor) {}

  enum Ending {
    RETURNS,
    UNWINDS,
    STAYS
  }

  String describe() {
    return describe(title, types, arguments);
  }

  static String describe(Title title, List<Type> types, List<Object> arguments) {
    return IntStream.range(0, types.size())
        .mapToObj(i -> Descriptions.value(types.get(i), arguments.get(i)))
        .collect(Collectors.joining(", ", title.action() + "(", ")"));
  }
}
