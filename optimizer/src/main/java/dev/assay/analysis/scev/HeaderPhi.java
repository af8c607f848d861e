package dev.assay.analysis.scev;

import dev.assay.ir.Phi;
import dev.assay.ir.Value;
import dev.assay.ir.flow.Loop;
import org.jspecify.annotations.Nullable;

/** A phi of a loop's header that gets one value from outside the loop and one from inside. */
public record HeaderPhi(Phi phi, Value start, Value next) {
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
