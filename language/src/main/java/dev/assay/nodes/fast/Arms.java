package dev.assay.nodes.fast;

import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.CompilerDirectives.CompilationFinal;

/**
 * How a {@code select} evaluates its arms. At first it evaluates both, which takes no branch. An
 * arm that is not chosen may well be poison, so after a bail it evaluates only the chosen one,
 * unless that could hide a fault.
 */
final class Arms {
  private final boolean maySkip;
  @CompilationFinal private boolean lazy;

  Arms(boolean maySkip) {
    this.maySkip = maySkip;
  }

  boolean areEager() {
    return !lazy;
  }

  /** Passes the bail on if both arms must be evaluated. */
  void turnLazy(Bail bail) {
    if (!maySkip) {
      throw bail;
    }
    CompilerDirectives.transferToInterpreterAndInvalidate();
    lazy = true;
  }
}
