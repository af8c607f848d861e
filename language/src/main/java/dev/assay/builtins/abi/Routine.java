package dev.assay.builtins.abi;

import dev.assay.runtime.Values;
import java.util.function.Consumer;

/** The body of a library function. */
@FunctionalInterface
public interface Routine {
  /**
   * Gives a guest value, or a Java number or boolean, which is cut to the width that the call
   * expects. That lets one body serve every size of {@code long} and {@code size_t}.
   */
  Object run(Arguments arguments);

  /** The result as a value of the type that the call expects. */
  default Object call(Arguments arguments) {
    return arguments.result(run(arguments));
  }

  /** A function that returns {@code void}. */
  static Routine action(Consumer<Arguments> body) {
    return arguments -> {
      body.accept(arguments);
      return Values.VOID;
    };
  }

  /** A function that reports success by returning zero. */
  static Routine succeeding(Consumer<Arguments> body) {
    return arguments -> {
      body.accept(arguments);
      return 0;
    };
  }

  /** A function that returns its first argument, as {@code strcpy} and many C++ members do. */
  static Routine returningFirst(Consumer<Arguments> body) {
    return arguments -> {
      body.accept(arguments);
      return arguments.pointer(0);
    };
  }
}
