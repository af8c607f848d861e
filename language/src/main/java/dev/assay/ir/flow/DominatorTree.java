package dev.assay.ir.flow;

import dev.assay.ir.BasicBlock;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.ir.Invoke;
import dev.assay.ir.Phi;
import dev.assay.ir.Use;
import dev.assay.ir.Value;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which blocks and instructions lie on every path from the entry to which. Dominance queries take
 * constant time. As in LLVM, everything dominates unreachable code, which dominates nothing else.
 */
public final class DominatorTree {
  private final BlockOrder order;
  private final List<BasicBlock> blocks;

  // All by the block's index in the depth-first pre-order of the CFG.
  private final int[] parent;
  private final int[] depth;
  private final int[] enter;
  private final int[] size;

  private final List<BasicBlock> treeOrder;

  public DominatorTree(Function function) {
    order = new BlockOrder(function);
    blocks = order.preOrder();
    parent = ImmediateDominators.of(order);
    int count = blocks.size();
    depth = new int[count];
    enter = new int[count];
    size = new int[count];
    BasicBlock[] walk = new BasicBlock[count];
    for (int block = count - 1; block >= 0; block--) {
      size[block]++;
      if (block > 0) {
        size[parent[block]] += size[block];
      }
    }
    int[] nextFree = new int[count];
    for (BasicBlock block : order.reversePostOrder()) {
      int index = order.preIndex(block);
      int above = parent[index];
      if (above >= 0) {
        depth[index] = depth[above] + 1;
        enter[index] = nextFree[above];
        nextFree[above] += size[index];
      }
      nextFree[index] = enter[index] + 1;
      walk[enter[index]] = block;
    }
    treeOrder = List.of(walk);
  }

  public BlockOrder order() {
    return order;
  }

  public List<BasicBlock> reversePostOrder() {
    return order.reversePostOrder();
  }

  /** The reachable blocks, each directly followed by all that it dominates. */
  public List<BasicBlock> preOrder() {
    return treeOrder;
  }

  /** The place of a reachable block in {@link #preOrder}. */
  public int preOrderIndex(BasicBlock block) {
    return enter[order.preIndex(block)];
  }

  /** A reachable block, followed by all the others that it dominates. */
  public List<BasicBlock> subtree(BasicBlock block) {
    int index = order.preIndex(block);
    return preOrder().subList(enter[index], enter[index] + size[index]);
  }

  public boolean isReachable(BasicBlock block) {
    return order.isReachable(block);
  }

  /** Null for the entry and for unreachable blocks. */
  public @Nullable BasicBlock immediateDominator(BasicBlock block) {
    int index = order.preIndex(block);
    return index <= 0 ? null : blocks.get(parent[index]);
  }

  /** The distance of a reachable block from the root. */
  public int depth(BasicBlock block) {
    return depth[order.preIndex(block)];
  }

  /** A block dominates itself. */
  public boolean dominates(BasicBlock a, BasicBlock b) {
    int above = order.preIndex(a);
    int below = order.preIndex(b);
    return below < 0 || (above >= 0 && covers(above, below));
  }

  public boolean strictlyDominates(BasicBlock a, BasicBlock b) {
    return a != b && dominates(a, b);
  }

  /**
   * Whether a value is available just before {@code point}. For a phi's operand, ask about the use.
   */
  public boolean dominates(Value value, Instruction point) {
    if (!(value instanceof Instruction definition) || !isReachable(point.block())) {
      return true;
    }
    if (definition instanceof Invoke invoke) {
      return edgeDominates(invoke.block(), invoke.normalTarget(), point.block());
    }
    return definition.block() == point.block()
        ? definition.comesBefore(point)
        : dominates(definition.block(), point.block());
  }

  /**
   * Whether a value could be put in an operand slot. A phi needs it at the end of the incoming
   * block.
   */
  public boolean dominates(Value value, Use use) {
    if (!(use.user() instanceof Phi phi) || !(value instanceof Instruction definition)) {
      return dominates(value, use.user());
    }
    if (definition instanceof Invoke invoke) {
      return edgeDominates(invoke.block(), invoke.normalTarget(), use);
    }
    return dominates(definition.block(), phi.incomingBlock(use.index()));
  }

  /**
   * Whether every path to {@code block} takes the edge. False if two edges join the same blocks.
   */
  public boolean edgeDominates(BasicBlock from, BasicBlock to, BasicBlock block) {
    if (!dominates(to, block)) {
      return false;
    }
    int edges = 0;
    for (BasicBlock predecessor : to.predecessors()) {
      if (predecessor == from ? ++edges > 1 : !dominates(to, predecessor)) {
        return !isReachable(block);
      }
    }
    return true;
  }

  /** Whether every path to a use takes the edge. A phi uses its operand on the incoming edge. */
  public boolean edgeDominates(BasicBlock from, BasicBlock to, Use use) {
    if (use.user() instanceof Phi phi && phi.block() == to && use.block() == from) {
      return Collections.frequency(from.successors(), to) == 1;
    }
    return edgeDominates(from, to, use.block());
  }

  private boolean covers(int above, int below) {
    return enter[above] <= enter[below] && enter[below] < enter[above] + size[above];
  }
}
