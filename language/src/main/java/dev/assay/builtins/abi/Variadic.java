package dev.assay.builtins.abi;

import dev.assay.ir.Type;

/** The arguments after a format string, whether they are in the call or in a {@code va_list}. */
@FunctionalInterface
public interface Variadic {
  /** The next argument, as a plain value of the type that the format calls for. */
  Object next(Type type);
}
