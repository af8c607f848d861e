package dev.assay.pass;

import dev.assay.ir.Function;
import dev.assay.ir.IrModule;

/** Watches the pass manager, which takes one function through all passes before the next. */
public interface PassObserver {
  /** Called before any pass runs on the module. */
  default void beginModule(IrModule module) {}

  /** Whether to keep a change. If any observer says no, the rest are not asked and it is undone. */
  default boolean accepts(Change change) {
    return true;
  }

  /** Called when every observer has accepted a change. */
  default void kept(Change change) {}

  /** Called after the last pass on a function. */
  default void endFunction(Function function) {}

  /** Called after the last pass on the module. */
  default void endModule(IrModule module) {}
}
