package dev.assay.pass;

import dev.assay.ir.Function;
import dev.assay.verify.InvalidIrException;
import java.util.List;

/**
 * A fault in a pass: it threw, or left IR that the verifier refuses. The function has been put back
 * to a state from which {@link #replay} fails in the same way.
 */
public final class PassFailure extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient Function function;
  private final transient List<Pass> replay;

  PassFailure(Function function, List<Pass> replay, Throwable cause) {
    super("pass '" + replay.getLast().name() + "' " + describe(function, cause), cause);
    this.function = function;
    this.replay = List.copyOf(replay);
  }

  public Function function() {
    return function;
  }

  /** The passes to run on the function. The last is the one at fault. */
  public List<Pass> replay() {
    return replay;
  }

  private static String describe(Function function, Throwable cause) {
    return cause instanceof InvalidIrException invalid
        ? "left invalid IR in " + function.reference() + ": " + invalid.summary()
        : "crashed in " + function.reference() + ": " + cause;
  }
}
