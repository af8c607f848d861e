package dev.assay.cost;

import dev.assay.ir.BasicBlock;
import dev.assay.ir.Function;
import dev.assay.ir.flow.Loop;
import dev.assay.ir.flow.LoopForest;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Guesses the order of the machine code, which says where jumps are needed. Loops are laid out from
 * the inside. Each block is followed by its likeliest successor, unless others wait to reach that.
 */
final class BlockLayout {
  /** The order of the text, for pricing an instruction apart from its function. */
  static final BlockLayout AS_WRITTEN = new BlockLayout(new int[0], new int[0], BasicBlock::id);

  /** An edge this many times as hot as all its rivals need not wait for them. */
  private static final double HOT = 4;

  private final int[] places;
  private final int[] offsets;

  private final ToIntFunction<BasicBlock> flowOrder;

  private BlockLayout(int[] places, int[] offsets, ToIntFunction<BasicBlock> flowOrder) {
    this.flowOrder = flowOrder;
    this.places = places;
    this.offsets = offsets;
  }

  static BlockLayout of(Function function, LoopForest loops) {
    Placement placement = new Placement(function, loops);
    for (Loop loop : loops.innermostFirst()) {
      placement.join(loop.blocks(), topOf(loop), loop);
    }
    int[] places = new int[function.blockIdLimit()];
    int[] offsets = new int[function.blockIdLimit()];
    int place = 0;
    int offset = 0;
    for (BasicBlock block :
        placement.join(loops.dominators().reversePostOrder(), function.entry(), null)) {
      places[block.id()] = place++;
      offsets[block.id()] = offset;
      offset += block.size();
    }
    return new BlockLayout(places, offsets, loops.dominators().order()::indexOf);
  }

  /** A latch that needs a jump to reach, or to leave, goes first and falls into the header. */
  private static BasicBlock topOf(Loop loop) {
    BasicBlock latch = loop.latch();
    boolean own =
        latch != null && loop.children().stream().noneMatch(child -> child.contains(latch));
    return latch != null && own && latch != loop.header() && latch.predecessorCount() > 1
        ? latch
        : loop.header();
  }

  boolean fallsInto(BasicBlock from, BasicBlock to) {
    return places.length == 0 ? from.next() == to : places[to.id()] == places[from.id()] + 1;
  }

  /** Whether a block comes after another in the flow of control, wherever the two are placed. */
  boolean runsLater(BasicBlock block, BasicBlock other) {
    return flowOrder.applyAsInt(block) > flowOrder.applyAsInt(other);
  }

  /** How many IR instructions a branch skips; negative if it goes back. */
  int distance(BasicBlock from, BasicBlock to) {
    return offsets.length == 0 ? 0 : offsets[to.id()] - offsets[from.id()] - from.size();
  }

  /** Blocks that are already in their order. */
  private static final class Chain {
    final List<BasicBlock> blocks = new ArrayList<>();

    /** Edges that enter it from blocks not yet placed. */
    int waiting;
  }

  private static final class Placement {
    private final LoopForest loops;
    private final Chain[] chains;
    private final double[] frequencies;
    private final Map<BasicBlock, Map<BasicBlock, Double>> chances = new HashMap<>();

    Placement(Function function, LoopForest loops) {
      this.loops = loops;
      chains = new Chain[function.blockIdLimit()];
      frequencies = new double[function.blockIdLimit()];
      frequencies[function.entry().id()] = 1;
      EdgeOdds odds = new EdgeOdds(loops);
      for (BasicBlock block : loops.dominators().reversePostOrder()) {
        chains[block.id()] = new Chain();
        chains[block.id()].blocks.add(block);
        chances.put(block, odds.of(block));
        frequencies[block.id()] *= loops.loopHeadedBy(block) == null ? 1 : EdgeOdds.ITERATIONS;
        chancesOf(block)
            .forEach(
                (next, chance) ->
                    frequencies[next.id()] +=
                        chains[next.id()] == null ? chance * frequencies[block.id()] : 0);
      }
    }

    private Map<BasicBlock, Double> chancesOf(BasicBlock block) {
      return chances.getOrDefault(block, Map.of());
    }

    /** Makes one chain of a loop's blocks, or with no loop the function's. */
    List<BasicBlock> join(List<BasicBlock> region, BasicBlock top, @Nullable Loop loop) {
      region.forEach(block -> chains[block.id()].waiting = 0);
      region.forEach(block -> rivals(block, loop).forEach(next -> chains[next.id()].waiting++));
      Chain chain = new Chain();
      Queue<BasicBlock> ready =
          new PriorityQueue<>(
              Comparator.comparingDouble((BasicBlock block) -> -frequencies[block.id()])
                  .thenComparingInt(loops.dominators().order()::indexOf));
      Queue<BasicBlock> rest = new ArrayDeque<>(region);
      for (BasicBlock next = top; next != null; ) {
        List<BasicBlock> added = chains[next.id()].blocks;
        added.forEach(block -> chains[block.id()] = chain);
        chain.blocks.addAll(added);
        for (BasicBlock block : added) {
          rivals(block, loop).stream()
              .filter(successor -> --chains[successor.id()].waiting == 0)
              .forEach(ready::add);
        }
        next = bestSuccessor(added.getLast(), loop);
        next = next != null ? next : firstUnplaced(ready, chain);
        next = next != null ? next : firstUnplaced(rest, chain);
      }
      return chain.blocks;
    }

    /** The successors in the region that are in another chain. */
    private List<BasicBlock> rivals(BasicBlock block, @Nullable Loop loop) {
      return chancesOf(block).keySet().stream()
          .filter(
              next ->
                  chains[next.id()] != chains[block.id()] && (loop == null || loop.contains(next)))
          .toList();
    }

    private @Nullable BasicBlock firstUnplaced(Queue<BasicBlock> candidates, Chain placed) {
      BasicBlock block = candidates.poll();
      while (block != null && chains[block.id()] == placed) {
        block = candidates.poll();
      }
      return block;
    }

    private @Nullable BasicBlock bestSuccessor(BasicBlock block, @Nullable Loop loop) {
      BasicBlock best = null;
      for (BasicBlock next : rivals(block, loop)) {
        if ((chains[next.id()].waiting <= 0 || outweighsRivals(block, next))
            && (best == null || flow(block, next) > flow(block, best))) {
          best = next;
        }
      }
      return best;
    }

    private boolean outweighsRivals(BasicBlock block, BasicBlock next) {
      return next.predecessorCount() <= Selection.WINDOW
          && next.predecessors().stream()
              .filter(loops.dominators()::isReachable)
              .allMatch(
                  other ->
                      chains[other.id()] == chains[block.id()]
                          || chains[other.id()] == chains[next.id()]
                          || HOT * flow(other, next) < flow(block, next));
    }

    private double flow(BasicBlock from, BasicBlock to) {
      return frequencies[from.id()] * chancesOf(from).getOrDefault(to, 0.0);
    }
  }
}
