package dev.assay.specialize;

import com.oracle.truffle.api.nodes.ControlFlowException;

/**
 * Lets interpreter code say how it is taken up again when specialized code leaves it. By default
 * the work is done again from its start, which is right only until it has had an effect.
 *
 * <p>The methods do nothing unless they are being specialized.
 */
public final class Checkpoint {
  /** Completes the work in the interpreter. It must be a constant. */
  public interface Sequel {
    /** The work's result is the value itself. */
    Sequel DONE = value -> value;

    Object resume(Object value);

    /** Stands in for the handlers that are around a call, which specialized code leaves out. */
    default ControlFlowException abandon(ControlFlowException cause) {
      return cause;
    }
  }

  private Checkpoint() {}

  public static boolean inSpecializedCode() {
    return false;
  }

  /** An effect follows. Until a checkpoint is reached, only an exception leaves the code. */
  public static void commit(Sequel sequel) {}

  /** From here on, the interpreter takes over by giving the value to the sequel. */
  public static void reach(Sequel sequel, Object value) {}
}
