package dev.assay.validate;

import dev.assay.ir.BasicBlock;
import dev.assay.ir.Function;
import dev.assay.ir.Unreachable;
import dev.assay.ir.flow.BlockOrder;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Which blocks of one function runs have reached, and roughly how often. */
final class Coverage {
  private final Function function;
  private final int blockCount;

  /** By id; null for a block that does not count. */
  private final @Nullable BasicBlock[] blocks;

  private final long[] zeros;

  /** By block id, a bit for each order of magnitude of its count in one run. */
  private final int[] seen;

  /** By block id, how many of its edges lead to blocks that are yet to be reached. */
  private final int[] openEdges;

  private int reached;

  /** Only the blocks that a defined run could reach count. */
  Coverage(Function function) {
    List<BasicBlock> counted =
        BlockOrder.reversePostOrder(function).stream()
            .filter(block -> block.isEntry() || !(block.firstNonPhi() instanceof Unreachable))
            .toList();
    this.function = function;
    this.blockCount = counted.size();
    this.blocks = new BasicBlock[function.blockIdLimit()];
    this.zeros = new long[blocks.length];
    counted.forEach(block -> blocks[block.id()] = block);
    this.seen = new int[function.blockIdLimit()];
    this.openEdges = new int[seen.length];
    counted.forEach(block -> block.predecessors().forEach(earlier -> openEdges[earlier.id()]++));
  }

  /** 2 if the run reached a new block, 1 if it only gave one a new count, and otherwise 0. */
  int add(long[] counts) {
    int novelty = 0;
    for (int id = nextCounted(counts, 0); id >= 0; id = nextCounted(counts, id + 1)) {
      BasicBlock block = blocks[id];
      int magnitude = counts[id] < 3 ? (int) counts[id] : counts[id] < 9 ? 4 : 8;
      if (block == null || (magnitude & ~seen[id]) == 0) {
        continue;
      }
      if (seen[id] == 0) {
        reached++;
        block.predecessors().forEach(earlier -> openEdges[earlier.id()]--);
      }
      novelty = Math.max(novelty, seen[id] == 0 ? 2 : 1);
      seen[id] |= magnitude;
    }
    return novelty;
  }

  /** The next id with a count, or -1. A run of a huge function leaves nearly all counts at zero. */
  private int nextCounted(long[] counts, int from) {
    int end = Math.min(counts.length, zeros.length);
    int skipped = from < end ? Arrays.mismatch(counts, from, end, zeros, from, end) : -1;
    return skipped < 0 ? -1 : from + skipped;
  }

  Coverage union(Coverage other) {
    Coverage both = new Coverage(function);
    both.add(IntStream.range(0, seen.length).mapToLong(id -> seen[id] | other.seen[id]).toArray());
    return both;
  }

  boolean has(BasicBlock block) {
    return block.function().equals(function) && seen[block.id()] != 0;
  }

  boolean isComplete() {
    return reached == blockCount;
  }

  double share() {
    return (double) reached / blockCount;
  }

  /** Gives each block that has a count. */
  void forEachIn(long[] counts, Consumer<BasicBlock> action) {
    for (int id = nextCounted(counts, 0); id >= 0; id = nextCounted(counts, id + 1)) {
      BasicBlock block = blocks[id];
      if (block != null) {
        action.accept(block);
      }
    }
  }

  /** Whether the block has been reached, and has a successor that has not. */
  boolean isFrontier(BasicBlock block) {
    return has(block) && openEdges[block.id()] > 0;
  }
}
