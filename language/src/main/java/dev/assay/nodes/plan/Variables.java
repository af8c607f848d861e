package dev.assay.nodes.plan;

import dev.assay.ir.Alloca;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Call;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntConstant;
import dev.assay.ir.Intrinsic;
import dev.assay.ir.Load;
import dev.assay.ir.MemoryAccess;
import dev.assay.ir.Store;
import dev.assay.ir.Value;
import dev.assay.runtime.Geometry;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The allocas that need no memory, because they hold one scalar, their address is used only to load
 * and store it, and no access can fault. Unoptimized code is mostly such accesses.
 */
public final class Variables {
  private final BitSet promoted = new BitSet();

  Variables(Function function, Geometry geometry, boolean enabled) {
    for (Instruction instruction : function.entry()) {
      if (enabled
          && instruction instanceof Alloca alloca
          && holdsOneScalar(alloca, geometry)
          && isAccessedOnlyWhileLive(alloca)) {
        promoted.set(alloca.id());
      }
    }
  }

  public boolean contains(Value value) {
    return value instanceof Alloca alloca && promoted.get(alloca.id());
  }

  /** The variable that the instruction declares, loads, stores or marks the lifetime of. */
  public @Nullable Alloca accessedBy(Instruction instruction) {
    if (promoted.isEmpty()) {
      return null;
    }
    Value pointer =
        instruction instanceof MemoryAccess access
            ? access.pointer()
            : isMarker(instruction) ? ((Call) instruction).arguments().getLast() : instruction;
    return contains(pointer) ? (Alloca) pointer : null;
  }

  public static boolean isMarker(Instruction instruction) {
    return instruction instanceof Call call
        && (call.intrinsic() == Intrinsic.LIFETIME_START
            || call.intrinsic() == Intrinsic.LIFETIME_END);
  }

  private static boolean holdsOneScalar(Alloca alloca, Geometry geometry) {
    if (!(alloca.isStatic() && ((IntConstant) alloca.count()).isOne())
        || alloca.allocatedType().isAggregate()
        || Shape.of(alloca.allocatedType(), geometry) == Shape.OTHER) {
      return false;
    }
    for (Instruction user : alloca.users()) {
      boolean whole =
          (user instanceof Load || (user instanceof Store store && !store.value().equals(alloca)))
              && user instanceof MemoryAccess access
              && access.isSimple()
              && access.accessType().equals(alloca.allocatedType())
              && access.alignment() <= alloca.alignment();
      if (!whole && !isMarker(user)) {
        return false;
      }
    }
    return true;
  }

  /** Whether, going back from any access, the first marker met is always a start. */
  private static boolean isAccessedOnlyWhileLive(Alloca alloca) {
    Map<BasicBlock, List<Call>> markers = new HashMap<>();
    List<Instruction> pending = new ArrayList<>();
    for (Instruction user : alloca.users()) {
      if (user instanceof Call marker) {
        markers.computeIfAbsent(marker.block(), _ -> new ArrayList<>()).add(marker);
      } else {
        pending.add(user);
      }
    }
    BitSet seen = new BitSet();
    while (!markers.isEmpty() && !pending.isEmpty()) {
      Instruction point = pending.removeLast();
      Call last = null;
      for (Call marker : markers.getOrDefault(point.block(), List.of())) {
        last =
            marker.comesBefore(point) && (last == null || last.comesBefore(marker)) ? marker : last;
      }
      if (last == null ? point.block().isEntry() : last.intrinsic() == Intrinsic.LIFETIME_END) {
        return false;
      }
      for (BasicBlock predecessor :
          last == null ? point.block().predecessors() : List.<BasicBlock>of()) {
        if (!seen.get(predecessor.id())) {
          seen.set(predecessor.id());
          pending.add(predecessor.terminator());
        }
      }
    }
    return true;
  }
}
