package dev.assay.transform.cfg;

import dev.assay.ir.BasicBlock;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedSet;
import org.jspecify.annotations.Nullable;

/** The blocks that each tier of rules has still to look at. */
final class Agenda {
  /**
   * Looking at a block with more edges than this is slow, so it waits until its neighbours are
   * done.
   */
  private static final int WIDE = 32;

  record Item(int tier, BasicBlock block) {}

  private final List<Deque<BasicBlock>> queues = new ArrayList<>();

  /** By block id, a bit for each tier that has the block in its queue. */
  private int[] queued = new int[0];

  /** The tiers before this one have nothing to do. */
  private int firstBusy;

  private final SequencedSet<BasicBlock> wide = new LinkedHashSet<>();

  /**
   * The first tier goes backwards, so that a nest of empty joins moves each phi entry once. The
   * others go forwards, so that a chain of blocks moves each instruction once.
   */
  Agenda(int tiers, List<BasicBlock> reversePostOrder) {
    for (int tier = 0; tier < tiers; tier++) {
      Deque<BasicBlock> queue = new ArrayDeque<>(reversePostOrder.size() + 1);
      for (int i = 0; i < reversePostOrder.size(); i++) {
        queue.add(reversePostOrder.get(tier == 0 ? reversePostOrder.size() - 1 - i : i));
      }
      queues.add(queue);
    }
    reversePostOrder.forEach(this::markForAllTiers);
  }

  void add(BasicBlock block) {
    if (block.isErased()) {
      return;
    }
    if (block.predecessorCount() > WIDE || block.terminator().successorCount() > WIDE) {
      wide.add(block);
    } else {
      enqueue(block);
    }
  }

  @Nullable Item next() {
    Item item = nextQueued();
    while (item == null && !wide.isEmpty()) {
      enqueue(wide.removeFirst());
      item = nextQueued();
    }
    return item;
  }

  private @Nullable Item nextQueued() {
    for (; firstBusy < queues.size(); firstBusy++) {
      Deque<BasicBlock> queue = queues.get(firstBusy);
      for (BasicBlock block = queue.poll(); block != null; block = queue.poll()) {
        queued[block.id()] &= ~(1 << firstBusy);
        if (!block.isErased()) {
          return new Item(firstBusy, block);
        }
      }
    }
    return null;
  }

  private void enqueue(BasicBlock block) {
    for (int missing = markForAllTiers(block); missing != 0; missing &= missing - 1) {
      queues.get(Integer.numberOfTrailingZeros(missing)).add(block);
    }
    firstBusy = 0;
  }

  /** Returns the tiers for which the block was not marked yet. */
  private int markForAllTiers(BasicBlock block) {
    if (block.id() >= queued.length) {
      queued = Arrays.copyOf(queued, 2 * block.function().blockIdLimit());
    }
    int missing = ((1 << queues.size()) - 1) & ~queued[block.id()];
    queued[block.id()] |= missing;
    return missing;
  }
}
