package dev.assay.ir.flow;

import dev.assay.ir.BasicBlock;
import dev.assay.ir.Function;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** The blocks that the entry reaches, in the orders of a depth-first walk. */
public final class BlockOrder {
  private final List<BasicBlock> preOrder = new ArrayList<>();
  private final List<BasicBlock> postOrder = new ArrayList<>();

  /** By block id; -1 where the walk did not get. */
  private final int[] preIndex;

  private final int[] postIndex;

  /** By pre-order index: that of the block from which the walk came. */
  private final int[] parent;

  public BlockOrder(Function function) {
    preIndex = new int[function.blockIdLimit()];
    postIndex = new int[function.blockIdLimit()];
    parent = new int[function.blockCount()];
    Arrays.fill(preIndex, -1);
    Arrays.fill(postIndex, -1);
    if (function.isDeclaration()) {
      return;
    }
    int[] nextSuccessor = new int[function.blockCount()];
    for (int at = enter(function.entry(), -1); at >= 0; ) {
      BasicBlock block = preOrder.get(at);
      if (block.hasTerminator() && nextSuccessor[at] < block.terminator().successorCount()) {
        BasicBlock successor = block.terminator().successor(nextSuccessor[at]++);
        if (preIndex[successor.id()] < 0) {
          at = enter(successor, at);
        }
      } else {
        postIndex[block.id()] = postOrder.size();
        postOrder.add(block);
        at = parent[at];
      }
    }
  }

  /** The reachable blocks, each before its successors except along edges that close a cycle. */
  public static List<BasicBlock> reversePostOrder(Function function) {
    return new BlockOrder(function).reversePostOrder();
  }

  public List<BasicBlock> reversePostOrder() {
    return Collections.unmodifiableList(postOrder.reversed());
  }

  public List<BasicBlock> preOrder() {
    return Collections.unmodifiableList(preOrder);
  }

  /** False too for a block made after this order. */
  public boolean isReachable(BasicBlock block) {
    return preIndex(block) >= 0;
  }

  /** The place in reverse post-order, or -1 for an unreachable block. */
  public int indexOf(BasicBlock block) {
    return isReachable(block) ? postOrder.size() - 1 - postIndex[block.id()] : -1;
  }

  int preIndex(BasicBlock block) {
    return block.id() < preIndex.length ? preIndex[block.id()] : -1;
  }

  int parent(int index) {
    return parent[index];
  }

  private int enter(BasicBlock block, int from) {
    int index = preOrder.size();
    preIndex[block.id()] = index;
    parent[index] = from;
    preOrder.add(block);
    return index;
  }
}
