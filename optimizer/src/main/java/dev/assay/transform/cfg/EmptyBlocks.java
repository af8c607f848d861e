package dev.assay.transform.cfg;

import dev.assay.ir.Attachments;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.CallBranch;
import dev.assay.ir.Jump;
import dev.assay.ir.Lists;
import dev.assay.ir.MetadataNode;
import dev.assay.ir.Phi;
import dev.assay.ir.Value;
import dev.assay.transform.edit.Edges;
import java.util.LinkedHashSet;
import java.util.List;

/**
 * Removes the blocks that nothing reaches, that only jump, or that only continue their predecessor.
 */
final class EmptyBlocks {
  private static final int MAX_COMPARED_ARMS = 256;

  private final Site site;

  EmptyBlocks(Site site) {
    this.site = site;
  }

  boolean eraseUnreachable(BasicBlock block) {
    if (block.isEntry()
        || block.isAddressTaken()
        || (block.predecessorCount() > 0 && block.uniquePredecessor() != block)) {
      return false;
    }
    site.disturb(block);
    block.erase();
    return true;
  }

  /** Appends to a block the successor that only it leads to. */
  boolean merge(BasicBlock block) {
    return block.terminator() instanceof Jump jump && Edges.mergeIntoPredecessor(jump.target());
  }

  /**
   * Sends the predecessors of a block that has nothing but phis and a jump straight to its target.
   */
  boolean forward(BasicBlock block) {
    if (block.isEntry() || block.isAddressTaken() || !(block.firstNonPhi() instanceof Jump jump)) {
      return false;
    }
    BasicBlock target = jump.target();
    boolean shapesLoop = site.isHeader(block) || site.isHeader(target);
    if (target == block
        || target.predecessorCount() == 1
        || (shapesLoop && block.predecessorCount() > 1 && site.allows(Feature.KEEP_LOOPS))) {
      return false;
    }
    List<BasicBlock> sources = block.predecessors();
    // At most one arm of a switch can give way to a phi entry, and finding it among thousands is
    // slow.
    if (target.first() instanceof Phi
        && Lists.anyMatch(
            sources, source -> source.terminator().successorCount() > MAX_COMPARED_ARMS)) {
      return false;
    }
    if (Lists.anyMatch(sources, source -> source.terminator() instanceof CallBranch)
        || !Lists.allMatch(block.phis(), phi -> feedsOnly(phi, target))
        || !agree(block, target)) {
      return false;
    }
    site.revisit(target);
    sources.forEach(site::revisit);
    for (Phi phi : target.phis()) {
      Value value = phi.valueFrom(block);
      if (value instanceof Phi inner && inner.block() == block) {
        for (int i = 0; i < inner.incomingCount(); i++) {
          phi.addIncoming(inner.incomingValue(i), inner.incomingBlock(i));
        }
      } else {
        sources.forEach(source -> phi.addIncoming(value, source));
      }
    }
    passOnLoopHints(jump, sources);
    block.redirectPredecessorsTo(target);
    site.replaced(block, target);
    block.erase();
    return true;
  }

  private static boolean feedsOnly(Phi phi, BasicBlock target) {
    return Lists.allMatch(
        phi.uses(),
        use ->
            use.user() instanceof Phi
                && use.user().block() == target
                && use.block() == phi.block());
  }

  /** Whether a predecessor of both blocks gives the target's phis the same values on either way. */
  private static boolean agree(BasicBlock block, BasicBlock target) {
    if (!(target.first() instanceof Phi first)) {
      return true;
    }
    for (BasicBlock source : new LinkedHashSet<>(block.predecessors())) {
      if (source.singleSuccessor() != null || first.indexOf(source) < 0) {
        continue;
      }
      for (Phi phi : target.phis()) {
        Value through = phi.valueFrom(block);
        if (through instanceof Phi inner && inner.block() == block) {
          through = inner.valueFrom(source);
        }
        if (!through.equals(phi.valueFrom(source))) {
          return false;
        }
      }
    }
    return true;
  }

  /**
   * The hints are for the loop of this latch, so a branch that also closes another loop must not
   * get them.
   */
  private void passOnLoopHints(Jump latch, List<BasicBlock> sources) {
    MetadataNode hints = latch.metadata(Attachments.LOOP);
    if (hints == null) {
      return;
    }
    for (BasicBlock source : new LinkedHashSet<>(sources)) {
      if (Lists.noneMatch(source.successors(), site::isHeader)) {
        source.terminator().setMetadata(Attachments.LOOP, hints);
      }
    }
  }
}
