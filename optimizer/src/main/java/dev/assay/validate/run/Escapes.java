package dev.assay.validate.run;

import dev.assay.runtime.Allocation;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Tag;
import dev.assay.validate.input.Datum;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The objects of a source's run that are not ambient, but that unknown callees have learned of. A
 * later callee may use them, and may hand a pointer to one back.
 */
final class Escapes {
  /** {@code through} is a pointer by which it escaped. */
  record Escape(int ordinal, Region region, Pointer through) {}

  private final Regions regions;
  private final List<Escape> all = new ArrayList<>();
  private final Map<Region, Escape> live = new LinkedHashMap<>();
  private final Map<Object, List<Datum>> returnable = new HashMap<>();

  Escapes(Regions regions) {
    this.regions = regions;
  }

  boolean contains(Region region) {
    return live.containsKey(region);
  }

  List<Escape> live() {
    live.keySet().removeIf(region -> !region.isLive());
    return List.copyOf(live.values());
  }

  Escape get(int ordinal) {
    return all.get(ordinal);
  }

  /** The start of an object, based on the pointer by which it escaped. */
  Pointer pointerTo(Region region) {
    Escape escape = live.get(region);
    return new Pointer(region.object(), 0, escape == null ? null : escape.through.tag());
  }

  /** The pointers that a call may return, or leave in the memory that it writes. */
  List<Datum> returnableBy(@Nullable Object call) {
    return returnable.getOrDefault(call, List.of());
  }

  /** Notes what a call gets to see. */
  void note(Event.Title call, Observation memory, Object[] arguments) {
    List<Datum> pointers = new ArrayList<>();
    for (Observation.Seen seen : memory.objects()) {
      if (seen.escaped() && !regions.isAmbient(seen.region().object())) {
        Escape escape = live.computeIfAbsent(seen.region(), region -> add(region, arguments));
        if (!seen.region().object().isConstant() && !Tag.isRevoked(escape.through, true)) {
          pointers.add(new Datum.Escaped(escape.ordinal, escape.through.offset()));
        }
      }
    }
    if (!pointers.isEmpty()) {
      returnable.put(call, pointers);
    }
  }

  private Escape add(Region region, Object[] arguments) {
    Allocation object = region.object();
    Pointer through = new Pointer(object, 0, Tag.UNKNOWN);
    for (Object argument : arguments) {
      through =
          argument instanceof Pointer pointer && pointer.object() == object ? pointer : through;
    }
    all.add(new Escape(all.size(), region, through));
    return all.getLast();
  }
}
