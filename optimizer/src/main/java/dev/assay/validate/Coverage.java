package dev.assay.validate;

import dev.assay.ir.BasicBlock;
import dev.assay.ir.Function;
import dev.assay.ir.Unreachable;
import dev.assay.ir.flow.BlockOrder;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Which blocks of one function runs have reached, and roughly how often. */
final class Coverage {
  private final List<BasicBlock> blocks;
  private final int[] ids;

  /** By block id, a bit for each order of magnitude of its count in one run. */
  private final int[] seen;

  /** By block id, how many of its edges lead to blocks that are yet to be reached. */
  private final int[] openEdges;

  private int reached;

  /** Only the blocks that a defined run could reach count. */
  Coverage(Function function) {
    this.blocks =
        BlockOrder.reversePostOrder(function).stream()
            .filter(block -> block.isEntry() || !(block.firstNonPhi() instanceof Unreachable))
            .toList();
    this.ids = blocks.stream().mapToInt(BasicBlock::id).toArray();
    this.seen = new int[function.blockIdLimit()];
    this.openEdges = new int[seen.length];
    blocks.forEach(block -> block.predecessors().forEach(earlier -> openEdges[earlier.id()]++));
  }

  /** 2 if the run reached a new block, 1 if it only gave one a new count, and otherwise 0. */
  int add(long[] counts) {
    int novelty = 0;
    for (int i = 0; counts.length > 0 && i < ids.length; i++) {
      int id = ids[i];
      int magnitude = counts[id] < 3 ? (int) counts[id] : counts[id] < 9 ? 4 : 8;
      if ((magnitude & ~seen[id]) == 0) {
        continue;
      }
      if (seen[id] == 0) {
        reached++;
        blocks.get(i).predecessors().forEach(earlier -> openEdges[earlier.id()]--);
      }
      novelty = Math.max(novelty, seen[id] == 0 ? 2 : 1);
      seen[id] |= magnitude;
    }
    return novelty;
  }

  Coverage union(Coverage other) {
    Coverage both = new Coverage(blocks.getFirst().function());
    both.add(IntStream.range(0, seen.length).mapToLong(id -> seen[id] | other.seen[id]).toArray());
    return both;
  }

  boolean has(BasicBlock block) {
    return block.function().equals(blocks.getFirst().function()) && seen[block.id()] != 0;
  }

  boolean isComplete() {
    return reached == blocks.size();
  }

  double share() {
    return (double) reached / blocks.size();
  }

  /** Gives each block that has a count. */
  void forEachIn(long[] counts, Consumer<BasicBlock> action) {
    for (int i = 0; counts.length > 0 && i < ids.length; i++) {
      if (counts[ids[i]] > 0) {
        action.accept(blocks.get(i));
      }
    }
  }

  /** Whether the block has been reached, and has a successor that has not. */
  boolean isFrontier(BasicBlock block) {
    return has(block) && openEdges[block.id()] > 0;
  }
}
