package dev.assay.nodes;

import dev.assay.ir.Function;

/** Hears of calls to functions that have a body. */
@FunctionalInterface
public interface CallListener {
  /**
   * Called as the body begins. A variadic function's last argument points to the packed rest.
   *
   * @return whether to hear of this function again; until it is false, each call is slow
   */
  boolean entered(Function body, Object[] arguments);
}
