package dev.assay.runtime;

import com.oracle.truffle.api.nodes.ControlFlowException;

/** Ends the guest program at once, by its own wish. Handlers such as atexit's have already run. */
public final class Exit extends ControlFlowException {
  private static final long serialVersionUID = 1L;

  /** The status that a shell shows after {@code abort}. */
  public static final int ABORTED = 134;

  private final int status;

  public Exit(int status) {
    this.status = status;
  }

  public int status() {
    return status;
  }
}
