package dev.assay.validate;

import dev.assay.ir.BasicBlock;
import dev.assay.ir.Function;
import dev.assay.ir.Unreachable;
import dev.assay.ir.flow.BlockOrder;
import java.util.List;
import java.util.stream.IntStream;

/** Which blocks of one function runs have reached, and roughly how often. */
final class Coverage {
  private final List<BasicBlock> blocks;

  /** By block id, a bit for each order of magnitude of its count in one run. */
  private final int[] seen;

  private int reached;

  /** Only the blocks that a defined run could reach count. */
  Coverage(Function function) {
    this.blocks =
        BlockOrder.reversePostOrder(function).stream()
            .filter(block -> block.isEntry() || !isUndefined(block))
            .toList();
    this.seen = new int[function.blockIdLimit()];
  }

  private static boolean isUndefined(BasicBlock block) {
    return block.firstNonPhi() instanceof Unreachable;
  }

  /** 2 if the run reached a new block, 1 if it only gave one a new count, and otherwise 0. */
  int add(long[] counts) {
    int novelty = 0;
    for (int i = 0; counts.length > 0 && i < blocks.size(); i++) {
      int id = blocks.get(i).id();
      int magnitude =
          counts[id] == 0 ? 0 : counts[id] < 3 ? (int) counts[id] : counts[id] < 9 ? 4 : 8;
      if ((magnitude & ~seen[id]) != 0) {
        reached += seen[id] == 0 ? 1 : 0;
        novelty = Math.max(novelty, seen[id] == 0 ? 2 : 1);
        seen[id] |= magnitude;
      }
    }
    return novelty;
  }

  Coverage union(Coverage other) {
    Coverage both = new Coverage(blocks.getFirst().function());
    both.add(IntStream.range(0, seen.length).mapToLong(id -> seen[id] | other.seen[id]).toArray());
    return both;
  }

  boolean has(BasicBlock block) {
    return seen[block.id()] != 0;
  }

  boolean isComplete() {
    return reached == blocks.size();
  }

  double share() {
    return (double) reached / blocks.size();
  }

  List<BasicBlock> blocks() {
    return blocks;
  }

  /** Whether the block has been reached, and has a successor that has not. */
  boolean isFrontier(BasicBlock block) {
    return has(block)
        && block.successors().stream().anyMatch(next -> !has(next) && !isUndefined(next));
  }
}
