package dev.assay.fuzz.trial;

import dev.assay.ir.IrModule;

/** A module, and the optimizer to run on it. */
public record Trial(IrModule module, Optimizer optimizer) {
  public Trial with(IrModule other) {
    return new Trial(other, optimizer);
  }

  public Trial with(Optimizer other) {
    return new Trial(module, other);
  }

  public int instructionCount() {
    return module.definitions().stream().mapToInt(function -> function.instructionCount()).sum();
  }
}
