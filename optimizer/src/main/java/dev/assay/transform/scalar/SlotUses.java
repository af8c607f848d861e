package dev.assay.transform.scalar;

import dev.assay.analysis.MemoryIntrinsic;
import dev.assay.ir.Alloca;
import dev.assay.ir.Call;
import dev.assay.ir.DataLayout;
import dev.assay.ir.GetElementPtr;
import dev.assay.ir.Instruction;
import dev.assay.ir.Load;
import dev.assay.ir.LocalSet;
import dev.assay.ir.MemoryAccess;
import dev.assay.ir.Phi;
import dev.assay.ir.Select;
import dev.assay.ir.Store;
import dev.assay.ir.Type;
import dev.assay.ir.Use;
import dev.assay.ir.VectorType;
import dev.assay.ir.edit.AllocaPromotion;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Everything that is done with the address of a stack slot.
 *
 * @param addresses the offsets computed from it, each before those computed from that
 * @param choices the phis and selects that it flows into
 */
record SlotUses(
    List<Slice> slices,
    List<Call> lifetimeMarkers,
    List<Instruction> addresses,
    Set<Instruction> choices,
    List<MemoryAccess> aggregateAccesses) {
  private record Pointer(Instruction value, long offset) {}

  /** Null if the address escapes, or some access is at an unknown place or out of bounds. */
  static @Nullable SlotUses of(Alloca alloca, DataLayout layout) {
    long size = alloca.isStatic() && !alloca.isSwiftError() ? alloca.size(layout).orElse(-1) : -1;
    if (size < 0) {
      return null;
    }
    var uses =
        new SlotUses(
            new ArrayList<>(),
            new ArrayList<>(),
            new ArrayList<>(),
            new LinkedHashSet<>(),
            new ArrayList<>());
    Deque<Pointer> work = new ArrayDeque<>(List.of(new Pointer(alloca, 0)));
    while (!work.isEmpty()) {
      Pointer pointer = work.removeFirst();
      for (Use use : pointer.value().uses()) {
        if (use.user() instanceof GetElementPtr gep) {
          OptionalLong step = gep.constantOffset(layout);
          if (step.isEmpty() || gep.type() instanceof VectorType) {
            return null;
          }
          uses.addresses.add(gep);
          work.addLast(new Pointer(gep, pointer.offset() + step.getAsLong()));
        } else if (pointer.offset() < 0
            || !uses.add(use, pointer.offset(), size - pointer.offset(), layout)) {
          return null;
        }
      }
    }
    uses.keepCopiesWithinWhole();
    return uses;
  }

  private boolean add(Use use, long offset, long room, DataLayout layout) {
    Instruction user = use.user();
    MemoryIntrinsic transfer = MemoryIntrinsic.of(user);
    if (user instanceof Phi || user instanceof Select) {
      choices.add(user);
    } else if (AllocaPromotion.isLifetimeMarker(user) && use.value() instanceof Alloca) {
      lifetimeMarkers.add((Call) user);
    } else if (transfer != null
        && transfer.size() >= 0
        && transfer.size() <= room
        && use.index() < 2) {
      slices.add(
          new Slice(
              use,
              offset,
              offset + transfer.size(),
              null,
              use.index() == 0,
              transfer.isVolatile()));
    } else if (user instanceof Load || (user instanceof Store && use.index() == 1)) {
      return addAccess(use, offset, room, layout);
    } else {
      return false;
    }
    return true;
  }

  private boolean addAccess(Use use, long offset, long room, DataLayout layout) {
    MemoryAccess access = (MemoryAccess) use.user();
    Type type = access.accessType();
    if (type.isScalable() || layout.storeSize(type) > room) {
      return false;
    }
    if (type.isAggregate() && access.isSimple() && AggregateAccesses.isSmall(type)) {
      aggregateAccesses.add(access);
    }
    slices.add(
        new Slice(
            use,
            offset,
            offset + layout.storeSize(type),
            type,
            access instanceof Store,
            access.isVolatile() || type.isAggregate()));
    return layout.storeSize(type) > 0 || !access.isVolatile();
  }

  /** A copy from one part of the slot to another is not cut up, since its two sides may overlap. */
  private void keepCopiesWithinWhole() {
    LocalSet seen = new LocalSet();
    LocalSet twice = new LocalSet();
    for (Slice slice : slices) {
      if (!seen.add(slice.user())) {
        twice.add(slice.user());
      }
    }
    slices.replaceAll(
        slice ->
            twice.contains(slice.user())
                ? new Slice(slice.use(), slice.begin(), slice.end(), null, slice.writes(), true)
                : slice);
  }
}
