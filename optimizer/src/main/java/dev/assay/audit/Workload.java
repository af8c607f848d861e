package dev.assay.audit;

import dev.assay.ir.Function;
import dev.assay.nodes.CallListener;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Work for a module's functions to do, which can be done again with other bodies in their place.
 */
public interface Workload {
  /** What one go executed. */
  interface Trace {
    /**
     * The counts that cover a function of the module, whichever body ran for it; null if none do.
     */
    @Nullable Executed of(Function function);
  }

  /** What runs, for a report. */
  String description();

  /** How many instructions the first go executed. */
  long steps();

  /** Does the work for the first time, with the module's own bodies. */
  Trace observe(CallListener listener);

  /**
   * Does the same work again, unseen.
   *
   * @param bodies for some of the module's functions, an equivalent copy to run instead
   * @param measured the functions whose counts are wanted
   * @return null if it did not end as it did the first time
   */
  @Nullable Trace replay(Map<Function, Function> bodies, Set<Function> measured);
}
