package dev.assay.analysis.scev;

import dev.assay.ir.Cast;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntBinary;
import dev.assay.ir.Phi;
import dev.assay.ir.Value;
import dev.assay.ir.flow.Loop;
import org.jspecify.annotations.Nullable;

/** A phi of a loop's header that gets one value from outside the loop and one from inside. */
public record HeaderPhi(Phi phi, Value start, Value next) {
  private static final int MAX_STEPS = 4;

  /**
   * Whether the next value is made from another phi of the header, and otherwise from what does not
   * change. Rotating a loop leaves such phis for what its test computed.
   */
  boolean followsAnother(Loop loop) {
    Value value = next;
    for (int i = 0; i < MAX_STEPS && (value instanceof Cast || value instanceof IntBinary); i++) {
      Instruction step = (Instruction) value;
      if (step instanceof IntBinary binary && loop.defines(binary.right())) {
        return false;
      }
      value = step.operand(0);
    }
    return value instanceof Phi other && other != phi && other.block() == phi.block();
  }

  /** Null if the entering edges or the back edges disagree. */
  public static @Nullable HeaderPhi of(Phi phi, Loop loop) {
    Value start = null;
    Value next = null;
    for (int i = 0; i < phi.incomingCount(); i++) {
      Value value = phi.incomingValue(i);
      boolean inside = loop.contains(phi.incomingBlock(i));
      Value earlier = inside ? next : start;
      if (earlier != null && !earlier.equals(value)) {
        return null;
      }
      next = inside ? value : next;
      start = inside ? start : value;
    }
    return start != null && next != null ? new HeaderPhi(phi, start, next) : null;
  }
}
