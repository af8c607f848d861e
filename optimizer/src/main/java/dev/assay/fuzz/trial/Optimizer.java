package dev.assay.fuzz.trial;

import dev.assay.ir.Function;
import dev.assay.ir.IrModule;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What is being tested. Instances are immutable, and threads may share them. */
public interface Optimizer {
  /** How a run ended. */
  sealed interface Output {}

  /**
   * The run gave valid IR.
   *
   * @param results by name; a function that came out unchanged is its own result
   */
  record Done(IrModule module, Map<String, Function> results) implements Output {}

  /**
   * The run crashed, hung or gave invalid IR.
   *
   * @param function the one at fault, if that is known
   */
  record Failed(Finding.Kind kind, String cause, List<String> details, @Nullable String function)
      implements Output {}

  /**
   * The optimizer cannot read this module, or Assay cannot read its dialect. Neither is a finding.
   */
  record Refused(String reason) implements Output {}

  /** Optimizes a module, without changing its functions. */
  Output run(IrModule module);

  /**
   * Whether it may look into callees, and make a local function fit only the callers that it has.
   */
  boolean isInterprocedural();

  /** The names of the passes, as far as they are known. */
  List<String> passNames();

  /** The options that choose this optimizer on Assay's command line. */
  List<String> options();

  /**
   * Trials with fewer passes that may fail as this one does on {@code module}, the boldest first.
   */
  List<Trial> withFewerPasses(IrModule module);

  /** Variants with fewer options, to be tried once the module is as small as it gets. */
  default List<Optimizer> withFewerOptions() {
    return List.of();
  }

  /** Whether a run that hangs can be ended. */
  boolean isStoppable();

  /** A variant that gives up sooner, for the many runs that narrow a hang down. */
  default Optimizer with(Patience patience) {
    return this;
  }

  /** The IR that this optimizer reads. */
  default Dialect dialect() {
    return Dialect.CURRENT;
  }
}
