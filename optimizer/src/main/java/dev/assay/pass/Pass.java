package dev.assay.pass;

import dev.assay.ir.Function;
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

  void run(Function function, PassContext context);
}
