package dev.assay.nodes.fast;

import com.oracle.truffle.api.nodes.ControlFlowException;

/** Abandons the fast form of a statement. */
public final class Bail extends ControlFlowException {
  private static final long serialVersionUID = 1L;

  @SuppressWarnings("StaticAssignmentOfThrowable") // It has no stack trace, and no state.
  static final Bail INSTANCE = new Bail();

  private Bail() {}
}
