package dev.assay.nodes.fast;

import dev.assay.runtime.Choices;
import dev.assay.semantics.Conversion;
import dev.assay.semantics.FloatArithmetic;
import dev.assay.semantics.IntArithmetic;
import dev.assay.semantics.LaneOp;

/** A lane operation that bails wherever its result is not just plain bits. */
final class CheckedOp extends Speculation {
  private final LaneOp op;
  private final boolean watchesNaN;

  CheckedOp(LaneOp op, Choices choices) {
    this.op = op;
    this.watchesNaN = choices.variesFloats() && op.choosesNaN();
  }

  /** The tests let the JVM inline the commonest kinds. */
  long apply(long a, long b, long c) {
    long result =
        op instanceof IntArithmetic exact
            ? applyAs(exact, a, b, c)
            : op instanceof FloatArithmetic exact
                ? applyAs(exact, a, b, c)
                : op instanceof Conversion exact ? applyAs(exact, a, b, c) : applyAs(op, a, b, c);
    if (op.violatesFlags(a, b, c, result) || (watchesNaN && op.isNaN(result))) {
      throw bail();
    }
    return result;
  }

  private long applyAs(LaneOp exact, long a, long b, long c) {
    if (exact.fails(a, b, c)) {
      throw bail();
    }
    return exact.apply(a, b, c);
  }
}
