package dev.assay.builtins.cxx;

import dev.assay.ir.Constant;
import dev.assay.ir.LandingPad;
import dev.assay.runtime.Handler;
import dev.assay.runtime.Machine;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The search for a handler that comes before unwinding. It outlives a run, as call sites do. */
public final class Handlers {
  private final Machine machine;
  private final Map<LandingPad, Handler> pads = new LinkedHashMap<>();
  private boolean outsideCatches = true;

  public Handlers(Machine machine) {
    this.machine = machine;
  }

  /** Null for a pad that only cleans up. */
  public @Nullable Handler of(LandingPad pad) {
    return pad.operandCount() == 0
        ? null
        : pads.computeIfAbsent(pad, _ -> new Handler(machine.stack()));
  }

  /** Whether the caller of the outermost function takes exceptions, as all but a process do. */
  public void setOutsideCatches(boolean value) {
    outsideCatches = value;
  }

  /** Whether a call in progress has a clause whose value {@code matches}. */
  boolean mayCatch(Predicate<Object> matches) {
    return outsideCatches
        || pads.entrySet().stream()
            .filter(pad -> pad.getValue().isActive())
            .flatMap(pad -> pad.getKey().operands().stream())
            .map(clause -> machine.program().valueOf((Constant) clause))
            .anyMatch(matches);
  }
}
