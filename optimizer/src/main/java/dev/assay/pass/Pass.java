package dev.assay.pass;

import dev.assay.ir.Function;
import dev.assay.source.InputException;
import java.util.List;

/**
 * A transformation of one function. It keeps no state between runs, and does not report whether it
 * changed anything: the function's modification counter does. So it must not edit to no effect.
 */
public interface Pass {
  /** The name on the command line: LLVM's, where LLVM has such a pass. */
  String name();

  /** The settings that this pass reads through {@link PassContext#value}. */
  default List<Tunable<?>> tunables() {
    return List.of();
  }

  /** This pass as {@code name<parameter>} asks for it. */
  default Pass with(String parameter) {
    throw new InputException("pass '" + name() + "' has no parameter '" + parameter + "'");
  }

  /** The name with any parameters, as {@code --passes} takes it. */
  default String spelling() {
    return name();
  }

  void run(Function function, PassContext context);
}
