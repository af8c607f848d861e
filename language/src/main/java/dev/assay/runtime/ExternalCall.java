package dev.assay.runtime;

import dev.assay.ir.CallSite;
import dev.assay.ir.Function;
import dev.assay.ir.FunctionType;
import dev.assay.ir.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A call whose callee has no body in the module.
 *
 * @param callee the callee's code object; for a declaration, its origin is the {@link Function}
 * @param argumentTypes one for each actual argument, variadic ones too
 * @param site null when the call comes from the embedder or from a builtin
 */
public record ExternalCall(
    Allocation callee, FunctionType type, List<Type> argumentTypes, @Nullable CallSite site) {
  public @Nullable Function declaration() {
    return callee.origin() instanceof Function function ? function : null;
  }

  /** The symbol, without {@code @}. */
  public String name() {
    return callee.origin() instanceof Function function
        ? function.name()
        : String.valueOf(callee.origin());
  }
}
