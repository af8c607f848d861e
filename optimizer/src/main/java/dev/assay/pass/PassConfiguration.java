package dev.assay.pass;

import dev.assay.cost.CostModel;
import org.jspecify.annotations.Nullable;

/** Everything besides the IR that the result of a pass depends on. */
public record PassConfiguration(@Nullable CostModel costModel, Settings settings, Forcing forcing) {
  /** Default settings, with nothing forced. */
  public PassConfiguration(@Nullable CostModel costModel) {
    this(costModel, Settings.DEFAULTS, Forcing.none());
  }

  public PassConfiguration with(Forcing other) {
    return new PassConfiguration(costModel, settings, other);
  }
}
