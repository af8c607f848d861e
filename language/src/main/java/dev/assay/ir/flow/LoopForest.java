package dev.assay.ir.flow;

import dev.assay.ir.BasicBlock;
import dev.assay.ir.Function;
import dev.assay.ir.Lists;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The natural loops of a function and how they nest.
 *
 * <p>A cycle with several ways in (an irreducible one) is not a loop: its blocks belong to the loop
 * around it, if any. Unreachable blocks, and blocks made since the forest, are in no loop.
 */
public final class LoopForest {
  private final DominatorTree dominators;
  private final @Nullable Loop[] innermost;
  private final List<Loop> roots = new ArrayList<>();
  private final List<Loop> preorder;

  private LoopForest(Function function, DominatorTree dominators) {
    this.dominators = dominators;
    innermost = new Loop[function.blockIdLimit()];
    List<BasicBlock> order = dominators.reversePostOrder();
    Deque<BasicBlock> work = new ArrayDeque<>();
    for (int i = order.size() - 1; i >= 0; i--) {
      discover(order.get(i), work);
    }
    for (BasicBlock block : order) {
      enlist(block);
    }
    preorder = number();
  }

  public static LoopForest of(Function function) {
    return of(function, new DominatorTree(function));
  }

  public static LoopForest of(Function function, DominatorTree dominators) {
    return new LoopForest(function, dominators);
  }

  /** The tree from which the loops were found. */
  public DominatorTree dominators() {
    return dominators;
  }

  public boolean isEmpty() {
    return roots.isEmpty();
  }

  /** The outermost loops, in reverse postorder of their headers. */
  public List<Loop> roots() {
    return Collections.unmodifiableList(roots);
  }

  /** All loops, each before those inside it. */
  public List<Loop> loops() {
    return preorder;
  }

  /** All loops, each after those inside it and after its earlier siblings. */
  public List<Loop> innermostFirst() {
    List<Loop> postorder = new ArrayList<>(preorder);
    postorder.sort(
        (a, b) -> a.lastIndex != b.lastIndex ? a.lastIndex - b.lastIndex : b.depth - a.depth);
    return postorder;
  }

  /** The innermost loop that holds the block, or null. */
  public @Nullable Loop loopOf(BasicBlock block) {
    return block.id() < innermost.length ? innermost[block.id()] : null;
  }

  /** The number of loops that hold the block. */
  public int depth(BasicBlock block) {
    Loop loop = loopOf(block);
    return loop == null ? 0 : loop.depth;
  }

  /** The loop of which the block is the header, or null. */
  public @Nullable Loop loopHeadedBy(BasicBlock block) {
    Loop loop = loopOf(block);
    return loop != null && loop.header() == block ? loop : null;
  }

  /** Whether every cycle among some reachable blocks is a loop. */
  public boolean isReducible(List<BasicBlock> blocks) {
    BlockOrder order = dominators.order();
    Set<BasicBlock> members = new HashSet<>(blocks);
    return Lists.allMatch(
        blocks,
        block ->
            Lists.allMatch(
                block.successors(),
                next ->
                    !members.contains(next)
                        || order.indexOf(next) > order.indexOf(block)
                        || dominators.dominates(next, block)));
  }

  /** Walks back from the latches of {@code header}, stepping over the inner loops already found. */
  private void discover(BasicBlock header, Deque<BasicBlock> work) {
    // A header is entered from outside, and from a latch.
    if (header.predecessorCount() < 2) {
      return;
    }
    for (BasicBlock predecessor : header.predecessors()) {
      if (dominators.isReachable(predecessor) && dominators.dominates(header, predecessor)) {
        work.push(predecessor);
      }
    }
    if (work.isEmpty()) {
      return;
    }
    Loop loop = new Loop(this, header);
    innermost[header.id()] = loop;
    while (!work.isEmpty()) {
      BasicBlock block = work.pop();
      Loop inner = innermost[block.id()];
      while (inner != null && inner.parent != null) {
        inner = inner.parent;
      }
      if (inner == null && dominators.isReachable(block)) {
        innermost[block.id()] = loop;
        work.addAll(block.predecessors());
      } else if (inner != null && inner != loop) {
        inner.parent = loop;
        work.addAll(inner.header().predecessors());
      }
    }
  }

  private void enlist(BasicBlock block) {
    Loop headed = loopHeadedBy(block);
    if (headed != null) {
      Loop parent = headed.parent;
      (parent == null ? roots : parent.children).add(headed);
      headed.depth = parent == null ? 1 : parent.depth + 1;
    }
    for (Loop loop = loopOf(block); loop != null; loop = loop.parent) {
      loop.blocks.add(block);
    }
  }

  private List<Loop> number() {
    List<Loop> numbered = new ArrayList<>();
    Deque<Loop> work = new ArrayDeque<>(roots);
    while (!work.isEmpty()) {
      Loop loop = work.pop();
      loop.index = numbered.size();
      numbered.add(loop);
      loop.blocks = List.copyOf(loop.blocks);
      loop.children = List.copyOf(loop.children);
      for (int i = loop.children.size() - 1; i >= 0; i--) {
        work.push(loop.children.get(i));
      }
    }
    for (int i = numbered.size() - 1; i >= 0; i--) {
      Loop loop = numbered.get(i);
      loop.lastIndex = loop.isInnermost() ? loop.index : loop.children.getLast().lastIndex;
    }
    return List.copyOf(numbered);
  }

  /** One line for each loop, indented by depth. */
  @Override
  public String toString() {
    StringBuilder text = new StringBuilder();
    for (Loop loop : preorder) {
      text.repeat("  ", loop.depth - 1)
          .append("loop ")
          .append(loop)
          .append(": blocks ")
          .append(loop.blocks)
          .append(", latches ")
          .append(loop.latches())
          .append(", exits ")
          .append(loop.exitBlocks())
          .append('\n');
    }
    return text.toString();
  }
}
