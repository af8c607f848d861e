package dev.assay.ir.flow;

import dev.assay.ir.BasicBlock;
import dev.assay.ir.Function;
import java.util.Arrays;
import java.util.List;

/** The blocks that the entry reaches, in the orders of a depth-first walk. */
public final class BlockOrder {
  private final List<BasicBlock> preOrder;
  private final List<BasicBlock> reversePostOrder;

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
    BasicBlock[] entered = new BasicBlock[function.blockCount()];
    BasicBlock[] left = new BasicBlock[entered.length];
    int[] nextSuccessor = new int[entered.length];
    int count = 0;
    int finished = 0;
    BasicBlock next = function.isDeclaration() ? null : function.entry();
    for (int at = -1; next != null || at >= 0; ) {
      if (next != null) {
        preIndex[next.id()] = count;
        parent[count] = at;
        entered[count] = next;
        at = count++;
      }
      BasicBlock block = entered[at];
      if (block.hasTerminator() && nextSuccessor[at] < block.terminator().successorCount()) {
        BasicBlock successor = block.terminator().successor(nextSuccessor[at]++);
        next = preIndex[successor.id()] < 0 ? successor : null;
      } else {
        postIndex[block.id()] = finished++;
        left[left.length - finished] = block;
        at = parent[at];
        next = null;
      }
    }
    preOrder = List.of(Arrays.copyOf(entered, count));
    reversePostOrder = List.of(Arrays.copyOfRange(left, left.length - count, left.length));
  }

  /** The reachable blocks, each before its successors except along edges that close a cycle. */
  public static List<BasicBlock> reversePostOrder(Function function) {
    return new BlockOrder(function).reversePostOrder();
  }

  public List<BasicBlock> reversePostOrder() {
    return reversePostOrder;
  }

  public List<BasicBlock> preOrder() {
    return preOrder;
  }

  /** False too for a block made after this order. */
  public boolean isReachable(BasicBlock block) {
    return preIndex(block) >= 0;
  }

  /** The place in reverse post-order, or -1 for an unreachable block. */
  public int indexOf(BasicBlock block) {
    return isReachable(block) ? preOrder.size() - 1 - postIndex[block.id()] : -1;
  }

  int preIndex(BasicBlock block) {
    return block.id() < preIndex.length ? preIndex[block.id()] : -1;
  }

  int parent(int index) {
    return parent[index];
  }
}
