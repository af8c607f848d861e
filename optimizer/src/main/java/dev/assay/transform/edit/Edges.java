package dev.assay.transform.edit;

import dev.assay.ir.Attachments;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Builder;
import dev.assay.ir.CallBranch;
import dev.assay.ir.Constants;
import dev.assay.ir.DebugRecord;
import dev.assay.ir.IndirectBranch;
import dev.assay.ir.Instruction;
import dev.assay.ir.Jump;
import dev.assay.ir.Phi;
import dev.assay.ir.Terminator;
import dev.assay.ir.Unreachable;
import dev.assay.ir.Value;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Changes to the control-flow graph that keep phis in step. */
public final class Edges {
  private Edges() {}

  /** Whether a new block may stand between two others. */
  public static boolean canSplit(BasicBlock from, BasicBlock to) {
    return !to.isExceptionPad()
        && !(from.terminator() instanceof IndirectBranch
            || from.terminator() instanceof CallBranch);
  }

  /** Sends all edges between two blocks through a new one, and returns that. */
  public static BasicBlock split(BasicBlock from, BasicBlock to, String name) {
    return splitPredecessors(to, List.of(from), name);
  }

  /**
   * Sends the edges from some predecessors through a new block, placed before {@code block}, and
   * returns that. It gets a phi wherever their values differ. Each edge must {@link #canSplit}.
   */
  public static BasicBlock splitPredecessors(
      BasicBlock block, Collection<BasicBlock> predecessors, String name) {
    Set<BasicBlock> moved = new LinkedHashSet<>(predecessors);
    BasicBlock middle = block.function().insertBlockBefore(block, name);
    for (Phi phi : block.phis()) {
      Phi merged = middle.append(new Phi(phi.type()));
      for (int i = 0; i < phi.incomingCount(); i++) {
        if (moved.contains(phi.incomingBlock(i))) {
          merged.addIncoming(phi.incomingValue(i), phi.incomingBlock(i));
        }
      }
      Value common = merged.commonValue();
      phi.removeIncomingIf(moved::contains);
      phi.addIncoming(common == null ? merged : common, middle);
      if (common != null) {
        merged.erase();
      } else if (!phi.name().isEmpty()) {
        merged.setName(phi.name() + ".ph");
      }
    }
    middle.append(new Jump(block)).copyLocationFrom(block.firstNonPhi());
    moved.forEach(predecessor -> predecessor.terminator().replaceSuccessor(block, middle));
    return middle;
  }

  /**
   * Gives each phi of a block an entry for a new edge, with the value that it has from {@code
   * like}.
   */
  public static void addPhiEntries(BasicBlock block, BasicBlock predecessor, BasicBlock like) {
    for (Phi phi : block.phis()) {
      phi.addIncoming(phi.valueFrom(like), predecessor);
    }
  }

  /** Ends a block with a jump to one of its successors, and deletes what only chose among them. */
  public static void jumpTo(BasicBlock block, BasicBlock successor) {
    replaceTerminator(block, new Jump(successor));
  }

  /**
   * Puts a new terminator in place of one whose result is unused. Each of its targets must have
   * been a successor, or have no phis. It inherits the location and any loop metadata.
   */
  public static void replaceTerminator(BasicBlock block, Terminator replacement) {
    Terminator old = block.terminator();
    Map<BasicBlock, Integer> gained = new LinkedHashMap<>();
    old.successors().forEach(successor -> gained.merge(successor, -1, Integer::sum));
    replacement.successors().forEach(successor -> gained.merge(successor, 1, Integer::sum));
    gained.forEach((successor, count) -> adjustPhis(successor, block, count));
    replacement.copyLocationFrom(old);
    if (replacement.successorCount() > 0) {
      replacement.setMetadata(Attachments.LOOP, old.metadata(Attachments.LOOP));
    }
    replacement.insertBefore(old);
    DeadCode.erase(old);
  }

  /**
   * Deletes {@code start} and all after it in its block, and ends that with {@code unreachable}.
   */
  public static void cutAt(Instruction start) {
    BasicBlock block = start.block();
    for (BasicBlock successor : new LinkedHashSet<>(block.successors())) {
      successor.phis().forEach(phi -> phi.removeIncomingIf(from -> from == block));
    }
    Unreachable end = Builder.before(start).unreachable();
    for (Instruction doomed = block.last(); doomed != end; doomed = block.last()) {
      doomed.debugRecords().forEach(DebugRecord::erase);
      doomed.replaceAndErase(Constants.poison(doomed.type()));
    }
  }

  /** Joins a block to its only predecessor, if that only jumps to it. Returns whether it did. */
  public static boolean mergeIntoPredecessor(BasicBlock block) {
    BasicBlock predecessor = block.singlePredecessor();
    if (predecessor == null
        || predecessor == block
        || block.isAddressTaken()
        || !(predecessor.terminator() instanceof Jump jump)) {
      return false;
    }
    foldSingleEntryPhis(block);
    jump.erase();
    predecessor.takeFrom(block.first());
    block.erase();
    return true;
  }

  /** Replaces the phis of a block that has one predecessor by their values. */
  public static void foldSingleEntryPhis(BasicBlock block) {
    for (Phi phi : block.phis()) {
      Value value = phi.commonValue();
      phi.replaceAndErase(value == null ? Constants.poison(phi.type()) : value);
    }
  }

  private static void adjustPhis(BasicBlock successor, BasicBlock predecessor, int gained) {
    if (gained == 0) {
      return;
    }
    for (Phi phi : successor.phis()) {
      Value value = phi.valueFrom(predecessor);
      int missing = gained;
      if (gained < -1) {
        missing += Collections.frequency(phi.incomingBlocks(), predecessor);
        phi.removeIncomingIf(from -> from == predecessor);
      } else if (gained == -1) {
        phi.removeIncoming(predecessor);
      }
      for (int i = 0; i < missing; i++) {
        phi.addIncoming(value, predecessor);
      }
    }
  }
}
