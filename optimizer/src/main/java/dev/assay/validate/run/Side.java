package dev.assay.validate.run;

import dev.assay.exec.ExecutionOptions;
import dev.assay.exec.Executor;
import dev.assay.ir.Function;
import dev.assay.ir.IrModule;
import dev.assay.nodes.fast.ComparisonListener;
import dev.assay.runtime.Allocation;
import dev.assay.runtime.Limits;
import dev.assay.validate.input.Input;
import dev.assay.validate.input.World;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An interpreter for one module, which can play the source or the target. */
final class Side implements AutoCloseable {
  private static final Limits LIMITS = new Limits(Input.USUAL_FUEL, 1L << 27, 1L << 21, 400);

  private final ModulePair modules;
  private final Executor executor;
  private final Outside outside;
  private final Map<Allocation, Allocation> initializers = new HashMap<>();

  Side(
      ModulePair modules,
      IrModule module,
      ExecutionOptions options,
      ComparisonListener libraryComparisons) {
    this.modules = modules;
    this.executor =
        new Executor(
            module,
            options
                .withLimits(LIMITS)
                .withVscale(modules.geometry().vscale())
                .withStrict(true)
                .withTracksChoices(true)
                .withPlacement(modules::addressOf)
                .withExternals(machine -> new Outside(machine, modules, libraryComparisons)));
    this.outside = (Outside) executor.machine().externals();
  }

  Executor executor() {
    return executor;
  }

  /** Readies the machine, which forgets the last run. */
  Run prepare(Function function, World world, @Nullable Run source) {
    executor.reset();
    Run run = new Run(modules, executor.machine(), initializers, function, world, source);
    outside.serve(run);
    return run;
  }

  @Override
  public void close() {
    executor.close();
  }
}
