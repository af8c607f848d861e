package dev.assay.nodes;

import dev.assay.ir.Instruction;
import dev.assay.nodes.bytecode.Resumption;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.PriorityQueue;

/**
 * What goes into one generated method: blocks that have run, hottest first, up to a size.
 *
 * @param first the statement of the entry block with which it begins
 * @param cut the statement before which it ends, if the entry block alone is too long; else -1
 * @param bytes the estimated length of its bytecode
 * @param limited whether something was left out for its size
 */
record Region(int entry, int first, int cut, BitSet blocks, int bytes, boolean limited) {
  /** A region that begins at a loop's header keeps to that loop. */
  static Region from(FunctionBody body, BlockNode entry, int first, int maxBytes) {
    BitSet blocks = new BitSet();
    blocks.set(entry.index);
    int bytes = 0;
    for (int i = Math.max(first, 0); i <= entry.statementCount(); i++) {
      bytes += entry.outline().bytes(i);
      if (bytes > maxBytes && i > Math.max(first, 0)) {
        return new Region(entry.index, first, i, blocks, bytes - entry.outline().bytes(i), true);
      }
    }

    BitSet bounds =
        entry.isHeader && first == Resumption.BEFORE_BLOCK ? entry.outline().loopBlocks() : null;
    BitSet seen = (BitSet) blocks.clone();
    PriorityQueue<Edge> frontier =
        new PriorityQueue<>(
            Comparator.comparingLong(Edge::weight)
                .reversed()
                .thenComparingInt(edge -> edge.target));
    List<BlockNode> added = List.of(entry);
    boolean limited = false;
    while (true) {
      for (BlockNode block : added) {
        block.usualEdges().stream()
            .filter(edge -> edge.weight() > 0 && edge.target > block.index)
            .forEach(frontier::add);
      }
      if (frontier.isEmpty()) {
        return new Region(entry.index, first, -1, blocks, bytes, limited);
      }
      int next = frontier.remove().target;
      added =
          seen.get(next) || (bounds != null && !bounds.get(next))
              ? List.of()
              : takenWith(body, Objects.requireNonNull(body.builtBlock(next)));
      seen.set(next);
      int more = added.stream().mapToInt(block -> block.outline().bytes()).sum();
      if (bytes + more > maxBytes) {
        added = List.of();
        limited = true;
      } else {
        bytes += more;
      }
      added.forEach(block -> blocks.set(block.index));
      seen.or(blocks);
    }
  }

  /** The roots of its statements and endings. */
  List<Instruction> roots(FunctionBody body) {
    return built(body, blocks).stream()
        .flatMap(
            block ->
                block
                    .outline()
                    .roots(
                        block.index == entry ? Math.max(first, 0) : 0,
                        cut >= 0 ? cut : block.statementCount() + 1)
                    .stream())
        .toList();
  }

  /**
   * A loop is taken whole or not at all. One that runs long is better off in a method of its own,
   * which HotSpot compiles sooner and need not enter halfway.
   */
  private static List<BlockNode> takenWith(FunctionBody body, BlockNode block) {
    List<BlockNode> members =
        block.isHeader ? built(body, block.outline().loopBlocks()) : List.of(block);
    return members.stream()
            .anyMatch(member -> member.needsFrame() || (member.isHeader && runsLong(body, member)))
        ? List.of()
        : members;
  }

  private static boolean runsLong(FunctionBody body, BlockNode header) {
    long instructions = 0;
    long entries = header.totalWeight();
    for (BlockNode member : built(body, header.outline().loopBlocks())) {
      instructions += member.size * member.totalWeight();
      for (Edge edge : member.edges) {
        entries -= edge.target == header.index ? edge.weight() : 0;
      }
    }
    return instructions >= Pacer.LONG_RUN * Math.max(1, entries);
  }

  static List<BlockNode> built(FunctionBody body, BitSet indices) {
    return indices.stream().mapToObj(body::builtBlock).filter(Objects::nonNull).toList();
  }
}
