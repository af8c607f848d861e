package dev.assay.pass;

import dev.assay.ir.Function;
import dev.assay.source.InputException;

/** A fault in a pass: it threw, or left IR that the verifier refuses. */
public final class PassFailure extends RuntimeException {
  private static final long serialVersionUID = 1;

  PassFailure(Pass pass, Function function, String what, Throwable cause) {
    super(
        "pass '"
            + pass.name()
            + "' "
            + what
            + " in "
            + function.reference()
            + ": "
            + describe(cause),
        cause);
  }

  private static String describe(Throwable cause) {
    return cause instanceof InputException invalid ? invalid.reason() : cause.toString();
  }
}
