package dev.assay.runtime;

import org.jspecify.annotations.Nullable;

/** A builtin whose common case is compiled into the caller, with no array and no boxes. */
public interface Shortcut extends Builtin {
  /** What {@link #call} would give; or null, having done nothing. It is partially evaluated. */
  @Nullable Object attempt(Object[] arguments);
}
