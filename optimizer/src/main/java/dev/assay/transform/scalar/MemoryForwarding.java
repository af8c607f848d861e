package dev.assay.transform.scalar;

import static java.util.Objects.requireNonNull;

import com.carrotsearch.hppc.LongObjectHashMap;
import dev.assay.analysis.Address;
import dev.assay.analysis.Aliasing;
import dev.assay.analysis.Effects;
import dev.assay.analysis.MemoryLocation;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Instruction;
import dev.assay.ir.Load;
import dev.assay.ir.MemoryAccess;
import dev.assay.ir.Store;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import dev.assay.ir.flow.DominatorTree;
import dev.assay.transform.edit.Annotations;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;

/**
 * The half of {@link EarlyCse} that knows what memory holds, and so which accesses are needless.
 */
final class MemoryForwarding {
  private static final int MAX_UNREAD_STORES = 16;

  private record Cell(Address address, Type type) {}

  /** A load or store, whose value was in the cell at a point of the history. */
  private record Known(MemoryAccess access, MemoryHistory since) {
    Value value() {
      return access instanceof Store store ? store.value() : access;
    }
  }

  private record Unread(Store store, MemoryLocation location, long offset) {}

  private final DominatorTree dominators;
  private final Aliasing aliasing;
  private final ScopedMap<Cell, Known> cells = new ScopedMap<>();
  // By block id.
  private final LongObjectHashMap<List<Instruction>> writesByBlock = new LongObjectHashMap<>();
  private final LongObjectHashMap<MemoryHistory> atEnd = new LongObjectHashMap<>();

  /** The stores of this block that nothing can have seen yet. */
  private final Deque<Unread> unread = new ArrayDeque<>();

  private MemoryHistory history = MemoryHistory.atEntry();

  MemoryForwarding(DominatorTree dominators, Aliasing aliasing) {
    this.dominators = dominators;
    this.aliasing = aliasing;
    for (BasicBlock block : dominators.preOrder()) {
      List<Instruction> writes = new ArrayList<>();
      for (Instruction instruction : block) {
        if (Effects.of(instruction).writes()) {
          writes.add(instruction);
        }
      }
      if (!writes.isEmpty()) {
        writesByBlock.put(block.id(), writes);
      }
    }
  }

  /** It is the same object at two points only if nothing is written between them. */
  MemoryHistory history() {
    return history;
  }

  void enter(BasicBlock block) {
    cells.enter(block, dominators);
    unread.clear();
    BasicBlock dominator = dominators.immediateDominator(block);
    if (dominator != null) {
      history =
          requireNonNull(atEnd.get(dominator.id())).atStartOf(block, dominator, writesByBlock);
    }
  }

  void leave(BasicBlock block) {
    atEnd.put(block.id(), history);
  }

  /** Erases an instruction if it is a needless access, and otherwise takes note of its effects. */
  void visit(Instruction instruction, Effects effects) {
    if (instruction instanceof MemoryAccess access && access.isSimple()) {
      visitAccess(access, effects);
    } else {
      noteEffects(instruction, effects);
    }
  }

  private void visitAccess(MemoryAccess access, Effects effects) {
    Cell cell = new Cell(aliasing.addressOf(access.pointer()), access.accessType());
    Known known = cells.get(cell);
    boolean useful =
        known != null
            && known.access().isAttached()
            && (!(access instanceof Store store) || store.value().equals(known.value()));
    if (useful
        && history.preserves(MemoryLocation.of(access), requireNonNull(known).since(), aliasing)) {
      if (access instanceof Load) {
        if (known.access() instanceof Load earlier) {
          Annotations.intersect(earlier, access);
        }
        access.replaceAllUsesWith(known.value());
      } else if (known.access() instanceof Store earlier) {
        // The earlier store now gives the memory its type for the loads that follow this one.
        Annotations.intersect(earlier, access);
      }
      access.erase();
      return;
    }
    noteEffects(access, effects);
    cells.put(access.block(), cell, new Known(access, history));
    if (access instanceof Store store) {
      overwrite(store, cell);
    }
  }

  private void noteEffects(Instruction instruction, Effects effects) {
    if (effects.ordered() || !effects.alwaysContinues()) {
      unread.clear();
    } else if (effects.reads() && !unread.isEmpty()) {
      unread.removeIf(earlier -> aliasing.mayRead(instruction, earlier.location()));
    }
    if (effects.writes()) {
      history = history.after(instruction);
    }
  }

  private void overwrite(Store store, Cell cell) {
    MemoryLocation location = MemoryLocation.of(store);
    for (Iterator<Unread> each = unread.iterator(); each.hasNext(); ) {
      Unread earlier = each.next();
      if (earlier.offset() == cell.address().offset()
          && aliasing.alias(earlier.location(), location) == Aliasing.Result.MUST) {
        each.remove();
        earlier.store().erase();
      }
    }
    if (unread.size() == MAX_UNREAD_STORES) {
      unread.removeFirst();
    }
    unread.addLast(new Unread(store, location, cell.address().offset()));
  }
}
