package dev.assay.nodes.plan;

import dev.assay.ir.Alloca;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntConstant;
import dev.assay.ir.Phi;
import dev.assay.ir.Value;
import dev.assay.runtime.AddressRange;
import dev.assay.runtime.Geometry;
import dev.assay.semantics.Evaluator;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The stack objects that are made only when first used. A C++ function may have dozens, of which a
 * call uses a few; and held in slots, they would all be live throughout the generated code.
 */
public final class LazyObjects {
  /** With no more objects than this, all are made as the function begins. */
  private static final int FEW = 4;

  private static final long MAX_BYTES = 1 << 16;

  /** The offset is from where the call's part of the stack begins, before alignment. */
  public record Place(int index, long offset, long size) {}

  private final Map<Value, Place> places = new HashMap<>();
  private long bytes;

  LazyObjects(Function function, Geometry geometry, Variables variables, boolean enabled) {
    List<Alloca> candidates = new ArrayList<>();
    for (Instruction instruction : function.entry()) {
      if (enabled
          && instruction instanceof Alloca alloca
          && alloca.isStatic()
          && !variables.contains(alloca)
          && sizeOf(alloca, geometry) + alloca.alignment() <= MAX_BYTES
          && alloca.users().stream().noneMatch(Phi.class::isInstance)) {
        candidates.add(alloca);
      }
    }
    for (Alloca alloca : candidates.size() > FEW ? candidates : List.<Alloca>of()) {
      places.put(alloca, new Place(places.size(), bytes, sizeOf(alloca, geometry)));
      bytes += sizeOf(alloca, geometry) + AddressRange.maxGap(alloca.alignment());
    }
  }

  private static long sizeOf(Alloca alloca, Geometry geometry) {
    return Evaluator.sizeOf(alloca, ((IntConstant) alloca.count()).value(), geometry);
  }

  public boolean contains(Value value) {
    return value instanceof Alloca && places.containsKey(value);
  }

  public Place placeOf(Alloca alloca) {
    return Objects.requireNonNull(places.get(alloca));
  }

  public int count() {
    return places.size();
  }

  /** The room that they need together. */
  public long bytes() {
    return bytes;
  }
}
