package dev.assay.transform.cfg;

import dev.assay.ir.BasicBlock;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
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
  private final List<BitSet> queued = new ArrayList<>();
  private final SequencedSet<BasicBlock> wide = new LinkedHashSet<>();

  /**
   * The first tier goes backwards, so that a nest of empty joins moves each phi entry once. The
   * others go forwards, so that a chain of blocks moves each instruction once.
   */
  Agenda(int tiers, List<BasicBlock> reversePostOrder) {
    for (int tier = 0; tier < tiers; tier++) {
      queues.add(new ArrayDeque<>());
      queued.add(new BitSet());
      for (BasicBlock block : tier == 0 ? reversePostOrder.reversed() : reversePostOrder) {
        enqueue(tier, block);
      }
    }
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
    for (int tier = 0; tier < queues.size(); tier++) {
      for (BasicBlock block = queues.get(tier).poll();
          block != null;
          block = queues.get(tier).poll()) {
        queued.get(tier).clear(block.id());
        if (!block.isErased()) {
          return new Item(tier, block);
        }
      }
    }
    return null;
  }

  private void enqueue(BasicBlock block) {
    for (int tier = 0; tier < queues.size(); tier++) {
      enqueue(tier, block);
    }
  }

  private void enqueue(int tier, BasicBlock block) {
    if (!queued.get(tier).get(block.id())) {
      queued.get(tier).set(block.id());
      queues.get(tier).add(block);
    }
  }
}
