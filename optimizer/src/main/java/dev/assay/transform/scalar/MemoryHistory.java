package dev.assay.transform.scalar;

import com.carrotsearch.hppc.LongObjectHashMap;
import dev.assay.analysis.Aliasing;
import dev.assay.analysis.MemoryLocation;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Instruction;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The writes that may have happened on the way to a point, newest first. Each link is one write, or
 * all those between a join and its immediate dominator.
 */
final class MemoryHistory {
  /** These bound the work for one load, so that the pass stays linear. */
  private static final int MAX_WRITES = 200;

  private static final int MAX_BLOCKS = 300;

  private final @Nullable MemoryHistory earlier;

  /** Null if there are too many to list. */
  private final @Nullable List<Instruction> writes;

  private MemoryHistory(@Nullable MemoryHistory earlier, @Nullable List<Instruction> writes) {
    this.earlier = earlier;
    this.writes = writes;
  }

  static MemoryHistory atEntry() {
    return new MemoryHistory(null, null);
  }

  MemoryHistory after(Instruction write) {
    return new MemoryHistory(this, List.of(write));
  }

  /** The history on entry to a block, given that this is the one at the end of its dominator. */
  MemoryHistory atStartOf(
      BasicBlock block, BasicBlock dominator, LongObjectHashMap<List<Instruction>> writesByBlock) {
    if (block.singlePredecessor() == dominator) {
      return this;
    }
    List<Instruction> between = new ArrayList<>();
    BitSet seen = new BitSet();
    seen.set(dominator.id());
    int blocks = 1;
    List<BasicBlock> work = new ArrayList<>();
    work.add(block);
    while (!work.isEmpty()) {
      for (BasicBlock predecessor : work.removeLast().predecessors()) {
        if (!seen.get(predecessor.id())) {
          seen.set(predecessor.id());
          List<Instruction> more = writesByBlock.get(predecessor.id());
          if (++blocks > MAX_BLOCKS
              || (more != null && between.size() + more.size() > MAX_WRITES)) {
            return new MemoryHistory(this, null);
          }
          if (more != null) {
            between.addAll(more);
          }
          work.add(predecessor);
        }
      }
    }
    return between.isEmpty() ? this : new MemoryHistory(this, between);
  }

  /** Whether a location still holds what it held at an earlier point of this history. */
  boolean preserves(MemoryLocation location, MemoryHistory since, Aliasing aliasing) {
    int budget = MAX_WRITES;
    for (MemoryHistory link = this; link != since; link = link.earlier) {
      if (link == null || link.writes == null || link.writes.size() > budget) {
        return false;
      }
      budget -= link.writes.size();
      for (Instruction write : link.writes) {
        if (write.isAttached() && aliasing.mayWrite(write, location)) {
          return false;
        }
      }
    }
    return true;
  }
}
