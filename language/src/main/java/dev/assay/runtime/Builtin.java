package dev.assay.runtime;

/** A function that is written in Java, bound to one machine and one call site. */
@FunctionalInterface
public interface Builtin {
  /**
   * Arguments and result are as {@link Values} describes. It is never partially evaluated, and may
   * throw {@link Fault}, {@link Exit} or {@link Unwind}.
   */
  Object call(Object[] arguments);
}
