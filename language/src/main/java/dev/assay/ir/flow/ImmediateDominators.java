package dev.assay.ir.flow;

import dev.assay.ir.BasicBlock;
import java.util.Arrays;
import java.util.List;

/**
 * Finds immediate dominators by Lengauer and Tarjan's algorithm, without recursion. Blocks are
 * named by their index in pre-order throughout.
 */
final class ImmediateDominators {
  private final int[] semi;
  private final int[] ancestor;
  private final int[] best;
  private final int[] path;

  private ImmediateDominators(int count) {
    semi = new int[count];
    Arrays.setAll(semi, index -> index);
    best = semi.clone();
    ancestor = new int[count];
    Arrays.fill(ancestor, -1);
    path = new int[count];
  }

  /** The immediate dominator of each block; -1 for the entry. */
  static int[] of(BlockOrder order) {
    return new ImmediateDominators(order.preOrder().size()).solve(order);
  }

  private int[] solve(BlockOrder order) {
    List<BasicBlock> blocks = order.preOrder();
    int[] dominator = ancestor.clone();
    int[] bucket = ancestor.clone();
    int[] nextInBucket = new int[semi.length];
    for (int block = semi.length - 1; block > 0; block--) {
      int parent = order.parent(block);
      semi[block] = parent;
      if (blocks.get(block).predecessorCount() > 1) {
        for (BasicBlock predecessor : blocks.get(block).predecessors()) {
          int from = order.preIndex(predecessor);
          if (from >= 0) {
            semi[block] = Math.min(semi[block], semi[lowestOnPath(from)]);
          }
        }
      }
      nextInBucket[block] = bucket[semi[block]];
      bucket[semi[block]] = block;
      ancestor[block] = parent;
      for (int waiting = bucket[parent]; waiting >= 0; waiting = nextInBucket[waiting]) {
        int lowest = lowestOnPath(waiting);
        dominator[waiting] = semi[lowest] < semi[waiting] ? lowest : parent;
      }
      bucket[parent] = -1;
    }
    for (int block = 1; block < semi.length; block++) {
      if (dominator[block] != semi[block]) {
        dominator[block] = dominator[dominator[block]];
      }
    }
    return dominator;
  }

  /**
   * The block with the least semidominator between this one and its root, shortening the path on
   * the way.
   */
  private int lowestOnPath(int block) {
    int length = 0;
    for (int at = block; ancestor[at] >= 0 && ancestor[ancestor[at]] >= 0; at = ancestor[at]) {
      path[length++] = at;
    }
    while (length > 0) {
      int at = path[--length];
      if (semi[best[ancestor[at]]] < semi[best[at]]) {
        best[at] = best[ancestor[at]];
      }
      ancestor[at] = ancestor[ancestor[at]];
    }
    return best[block];
  }
}
