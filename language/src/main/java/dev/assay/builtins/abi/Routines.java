package dev.assay.builtins.abi;

import org.jspecify.annotations.Nullable;

/**
 * A group of library functions. Each is a case of a switch, so that only those called are linked.
 */
public interface Routines {
  @Nullable Routine find(String name);
}
