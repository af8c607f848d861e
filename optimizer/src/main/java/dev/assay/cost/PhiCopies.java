package dev.assay.cost;

import dev.assay.ir.BasicBlock;
import dev.assay.ir.Branch;
import dev.assay.ir.Constant;
import dev.assay.ir.Instruction;
import dev.assay.ir.LocalValue;
import dev.assay.ir.Phi;
import dev.assay.ir.Value;
import dev.assay.target.ContextRule;
import dev.assay.target.Operation;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Charges each edge for the phi operands that cannot share a register with their phi. */
final class PhiCopies {
  private final Ledger ledger;
  private final LiveRanges ranges;
  private final Inductions inductions;

  PhiCopies(Ledger ledger, LiveRanges ranges, Inductions inductions) {
    this.ledger = ledger;
    this.ranges = ranges;
    this.inductions = inductions;
  }

  void charge() {
    for (BasicBlock block : ranges.blocks()) {
      Set<BasicBlock> splitEdges = new HashSet<>();
      for (Phi phi : block.phis()) {
        Set<BasicBlock> sources = new HashSet<>();
        Set<Value> values = new HashSet<>();
        for (int i = 0; i < phi.incomingCount(); i++) {
          BasicBlock from = phi.incomingBlock(i);
          Value value = phi.incomingValue(i);
          if (!ranges.loops().dominators().isReachable(from)
              || !sources.add(from)
              || value == phi) {
            continue;
          }
          boolean onBranch = from.terminator().successorCount() > 1;
          ContextRule rule = ruleFor(phi, value, from, onBranch, !values.add(value));
          List<Charge> copy =
              value instanceof Constant constant
                  ? ledger.prices.constant(constant)
                  : ledger.prices.copy(phi.type());
          if (onBranch && isOnEdge(value, from, block)) {
            ledger.addOnEdge(from, phi, rule, ruleFor(phi, value, from, false, false), copy);
          } else {
            ledger.add(from, phi, rule, copy);
          }
          // Copies on one of several ways out of a block get a block of their own, and often a
          // jump.
          if ((rule == ContextRule.PHI_CONSTANT_ON_BRANCH
                  || rule == ContextRule.PHI_LIVE_VALUE_ON_BRANCH)
              && splitEdges.add(from)) {
            ledger.add(
                from, from.last(), ContextRule.BRANCH_EDGE_JUMP, ledger.prices.of(Operation.JUMP));
          }
        }
      }
    }
  }

  /** Whether a copy comes after the branch: on the way into or out of a loop, or for a constant. */
  private boolean isOnEdge(Value value, BasicBlock from, BasicBlock to) {
    return !inductions.isBackEdge(from, to)
        && (value instanceof Constant
            || inductions.enters(from, to)
            || (from.last() instanceof Branch
                && from.successors().stream().anyMatch(next -> inductions.isBackEdge(from, next))));
  }

  /**
   * A counter's step can wait for the last use in its block. Only strength reduction helps with
   * later ones.
   */
  private boolean overlaps(Phi phi, Instruction next) {
    return !inductions.isRewrittenStep(next)
        && ranges.isLiveAfter(phi, inductions.isStep(next) ? next.block().last() : next);
  }

  private ContextRule ruleFor(
      Phi phi, Value value, BasicBlock from, boolean onBranch, boolean repeated) {
    boolean entersLoop = inductions.enters(from, phi.block());
    if (entersLoop && onBranch) {
      return value instanceof Constant
          ? ContextRule.PHI_CONSTANT_INTO_LOOP
          : ContextRule.PHI_VALUE_INTO_LOOP;
    }
    if (value instanceof Constant) {
      return entersLoop
          ? ContextRule.PHI_CONSTANT_START
          : !onBranch
              ? ContextRule.PHI_CONSTANT
              : repeated ? ContextRule.PHI_CONSTANT_REPEATED : ContextRule.PHI_CONSTANT_ON_BRANCH;
    }
    if (ranges.isLiveAfter(value, phi.block().first())
        && !(value instanceof Phi other && other.block() == phi.block())) {
      return onBranch ? ContextRule.PHI_LIVE_VALUE_ON_BRANCH : ContextRule.PHI_LIVE_VALUE;
    }
    if (value instanceof Instruction definition && overlaps(phi, definition)) {
      return ContextRule.PHI_OVERLAP;
    }
    if (value instanceof LocalValue local && !local.hasOneUse() && !inductions.isStep(value)) {
      return entersLoop
          ? ContextRule.PHI_LOOP_ENTRY
          : onBranch ? ContextRule.PHI_SHARED_VALUE_ON_BRANCH : ContextRule.PHI_SHARED_VALUE;
    }
    return ContextRule.PHI_DYING_VALUE;
  }
}
