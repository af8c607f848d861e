package dev.assay.analysis.scev;

import dev.assay.ir.Phi;
import dev.assay.ir.Value;
import dev.assay.ir.flow.Loop;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A phi of a loop's header that gets one value from outside the loop and one from inside. */
public record HeaderPhi(Phi phi, Value start, Value next) {
  /** Null if the entering edges or the back edges disagree. */
  public static @Nullable HeaderPhi of(Phi phi, Loop loop) {
    Set<Value> starts = new LinkedHashSet<>();
    Set<Value> nexts = new LinkedHashSet<>();
    for (int i = 0; i < phi.incomingCount(); i++) {
      (loop.contains(phi.incomingBlock(i)) ? nexts : starts).add(phi.incomingValue(i));
    }
    return starts.size() == 1 && nexts.size() == 1
        ? new HeaderPhi(phi, starts.iterator().next(), nexts.iterator().next())
        : null;
  }
}
