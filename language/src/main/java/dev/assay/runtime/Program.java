package dev.assay.runtime;

import dev.assay.ir.Constant;
import dev.assay.ir.FunctionType;
import dev.assay.ir.IrModule;
import java.util.List;

/** The loaded module, as builtins and embedders see it. */
public interface Program {
  IrModule module();

  /** The value of a constant; for a global, its address. */
  Object valueOf(Constant constant);

  /** Calls through a pointer, with every check of an indirect call. */
  Object call(Pointer function, FunctionType type, Object... arguments);

  /** Runs the functions of {@code llvm.global_dtors}, the first time that it is called. */
  void runDestructors();

  /** The globals that were accessed since the last reset, in order of first access. */
  List<Allocation> touchedGlobals();
}
