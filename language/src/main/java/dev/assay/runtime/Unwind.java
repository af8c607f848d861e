package dev.assay.runtime;

import com.oracle.truffle.api.nodes.ControlFlowException;

/** A guest exception on its way to a {@code landingpad}. */
public final class Unwind extends ControlFlowException {
  private static final long serialVersionUID = 1L;

  private final transient Object exception;

  /** {@code exception} is the pointer that a landing pad receives and {@code resume} hands back. */
  public Unwind(Object exception) {
    this.exception = exception;
  }

  public Object exception() {
    return exception;
  }
}
