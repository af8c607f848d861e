package dev.assay.nodes.fast;

import dev.assay.runtime.Choices;
import dev.assay.semantics.LaneOp;

/** A lane operation that bails wherever its result is not just plain bits. */
final class CheckedOp extends Speculation {
  private final LaneOp op;
  private final boolean watchesNaN;

  CheckedOp(LaneOp op, Choices choices) {
    this.op = op;
    this.watchesNaN = choices.variesFloats() && op.choosesNaN();
  }

  long apply(long a, long b, long c) {
    if (op.fails(a, b, c)) {
      throw bail();
    }
    long result = op.apply(a, b, c);
    if (op.violatesFlags(a, b, c, result) || (watchesNaN && op.isNaN(result))) {
      throw bail();
    }
    return result;
  }
}
