package dev.assay.ir.flow;

import dev.assay.ir.BasicBlock;
import dev.assay.ir.Instruction;
import dev.assay.ir.Jump;
import dev.assay.ir.Lists;
import dev.assay.ir.Terminator;
import dev.assay.ir.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A natural loop: a header, and the blocks that it dominates and that lead back to it.
 *
 * <p>Membership is as the {@link LoopForest} found it. Latches, exits and the preheader are read
 * from the present edges, in time proportional to the header's predecessors or the loop's blocks.
 */
public final class Loop {
  private final LoopForest forest;
  private final BasicBlock header;
  // The forest fills these, and then makes them immutable.
  List<Loop> children = new ArrayList<>();
  List<BasicBlock> blocks = new ArrayList<>();
  @Nullable Loop parent;
  int depth;

  /** This loop and those inside it are numbered from {@code index} to {@code lastIndex}. */
  int index;

  int lastIndex;

  Loop(LoopForest forest, BasicBlock header) {
    this.forest = forest;
    this.header = header;
  }

  public BasicBlock header() {
    return header;
  }

  public @Nullable Loop parent() {
    return parent;
  }

  /** The loops directly inside this one, in reverse postorder of their headers. */
  public List<Loop> children() {
    return children;
  }

  public boolean isInnermost() {
    return children.isEmpty();
  }

  /** 1 for an outermost loop. */
  public int depth() {
    return depth;
  }

  /** The place in {@link LoopForest#loops}, for side tables. */
  public int index() {
    return index;
  }

  /** All blocks, those of inner loops too, in reverse postorder. The header is first. */
  public List<BasicBlock> blocks() {
    return blocks;
  }

  /** The blocks that are in no inner loop, in reverse postorder. */
  public List<BasicBlock> ownBlocks() {
    return isInnermost() ? blocks() : Lists.filter(blocks, block -> forest.loopOf(block) == this);
  }

  /** Whether {@code other} is this loop or inside it. */
  public boolean contains(@Nullable Loop other) {
    return other != null && index <= other.index && other.index <= lastIndex;
  }

  public boolean contains(BasicBlock block) {
    return contains(forest.loopOf(block));
  }

  /** Whether the value is an instruction of this loop. */
  public boolean defines(Value value) {
    return value instanceof Instruction instruction && contains(instruction.block());
  }

  /** The blocks of the loop that branch to the header, each once. */
  public List<BasicBlock> latches() {
    return Lists.distinct(Lists.filter(header.predecessors(), this::contains));
  }

  /** The only latch, or null. */
  public @Nullable BasicBlock latch() {
    return onlyPredecessor(true);
  }

  /** The blocks outside the loop that branch to the header, each once. */
  public List<BasicBlock> enteringBlocks() {
    return Lists.distinct(Lists.filter(header.predecessors(), block -> !contains(block)));
  }

  /** The only entering block, if the header is its only successor; otherwise null. */
  public @Nullable BasicBlock preheader() {
    BasicBlock entering = onlyPredecessor(false);
    return entering != null && entering.terminator() instanceof Jump ? entering : null;
  }

  /** Whether a block of the loop has a successor outside it. */
  public boolean isExiting(BasicBlock block) {
    if (!contains(block)) {
      return false;
    }
    Terminator end = block.terminator();
    for (int i = 0; i < end.successorCount(); i++) {
      if (!contains(end.successor(i))) {
        return true;
      }
    }
    return false;
  }

  /** The blocks of the loop that have a successor outside it, in reverse postorder. */
  public List<BasicBlock> exitingBlocks() {
    return Lists.filter(blocks, this::isExiting);
  }

  /** The blocks outside the loop that it branches to, each once. */
  public List<BasicBlock> exitBlocks() {
    List<BasicBlock> exits = new ArrayList<>();
    for (BasicBlock block : blocks) {
      Terminator end = block.terminator();
      for (int i = 0; i < end.successorCount(); i++) {
        if (!contains(end.successor(i))) {
          exits.add(end.successor(i));
        }
      }
    }
    return Lists.distinct(exits);
  }

  /** Whether only this loop branches to its exit blocks. */
  public boolean hasDedicatedExits() {
    return Lists.allMatch(
        exitBlocks(), exit -> Lists.allMatch(exit.predecessors(), this::contains));
  }

  /** Whether the loop has a preheader, one back edge and dedicated exits. */
  public boolean isSimplified() {
    return header.predecessorCount() == 2 && preheader() != null && hasDedicatedExits();
  }

  /** The header's one predecessor inside the loop, or its one outside; otherwise null. */
  private @Nullable BasicBlock onlyPredecessor(boolean inside) {
    BasicBlock only = null;
    for (BasicBlock block : header.predecessors()) {
      if (contains(block) == inside) {
        if (only != null && only != block) {
          return null;
        }
        only = block;
      }
    }
    return only;
  }

  /** A loop is known by its header: {@code %for.cond}. */
  @Override
  public String toString() {
    return header.toString();
  }
}
