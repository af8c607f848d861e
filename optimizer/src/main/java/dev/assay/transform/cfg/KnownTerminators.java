package dev.assay.transform.cfg;

import com.carrotsearch.hppc.LongObjectHashMap;
import dev.assay.analysis.simplify.Conditions;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.BlockAddress;
import dev.assay.ir.Branch;
import dev.assay.ir.Constants;
import dev.assay.ir.IndirectBranch;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntConstant;
import dev.assay.ir.Jump;
import dev.assay.ir.PoisonConstant;
import dev.assay.ir.Select;
import dev.assay.ir.Switch;
import dev.assay.ir.Terminator;
import dev.assay.ir.UndefConstant;
import dev.assay.ir.Unreachable;
import dev.assay.ir.Value;
import dev.assay.transform.edit.DeadCode;
import dev.assay.transform.edit.Edges;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Folds the terminators whose way is known: from a constant, from a select of constants, or from an
 * earlier test.
 */
final class KnownTerminators {
  private final Site site;

  /** The operands with which each condition was last found not to simplify, by its id. */
  private final LongObjectHashMap<Object[]> settled = new LongObjectHashMap<>();

  KnownTerminators(Site site) {
    this.site = site;
  }

  boolean fold(BasicBlock block) {
    Terminator terminator = block.terminator();
    if (!(terminator instanceof Branch
        || terminator instanceof Switch
        || terminator instanceof IndirectBranch)) {
      return false;
    }
    Value condition = terminator.operand(0);
    if (condition instanceof UndefConstant
        || condition instanceof PoisonConstant
        || terminator.successorCount() == 0) {
      return replace(terminator, new Unreachable());
    }
    BasicBlock target = onlyTarget(terminator);
    target = target != null ? target : targetFor(terminator, condition);
    target = target != null ? target : impliedTarget(terminator);
    if (target != null) {
      return replace(terminator, new Jump(target));
    }
    return simplifyCondition(terminator)
        || (terminator instanceof Branch branch
            ? dropNegation(branch)
            : branchOnSelect(terminator));
  }

  /**
   * Where a branch, switch or indirect branch goes on this operand, if that is a constant which
   * settles it.
   */
  static @Nullable BasicBlock targetFor(Terminator terminator, Value condition) {
    return switch (terminator) {
      case Branch branch when condition instanceof IntConstant constant ->
          constant.isZero() ? branch.ifFalse() : branch.ifTrue();
      case Switch choice when condition instanceof IntConstant constant ->
          choice.targetFor(constant);
      case IndirectBranch _
          when condition instanceof BlockAddress address
              && address.function() == terminator.function().original() -> {
        BasicBlock named = terminator.function().blockAt(address);
        yield terminator.successors().contains(named) ? named : null;
      }
      default -> null;
    };
  }

  private static @Nullable BasicBlock onlyTarget(Terminator terminator) {
    for (int i = 1; i < terminator.successorCount(); i++) {
      if (terminator.successor(i) != terminator.successor(0)) {
        return null;
      }
    }
    return terminator.successor(0);
  }

  private static @Nullable BasicBlock impliedTarget(Terminator terminator) {
    BasicBlock block = terminator.block();
    Boolean holds =
        terminator instanceof Branch branch
            ? Conditions.onEntry(block, branch.condition(), null)
            : null;
    if (holds != null) {
      return targetFor(terminator, Constants.bool(holds));
    }
    BasicBlock from = block.uniquePredecessor();
    return from == null || from == block ? null : Comparison.targetAfter(from, block, terminator);
  }

  private boolean simplifyCondition(Terminator terminator) {
    if (!(terminator.operand(0) instanceof Instruction condition)
        || Arrays.equals(condition.operands().toArray(), settled.get(condition.id()))) {
      return false;
    }
    settled.put(condition.id(), condition.operands().toArray());
    Value simpler = site.simplifier().simplify(condition);
    if (simpler == null
        || (simpler instanceof Instruction other && other.operands().contains(condition))) {
      return false;
    }
    condition.replaceAllUsesWith(simpler);
    DeadCode.eraseIfDead(condition);
    return true;
  }

  private static boolean dropNegation(Branch branch) {
    Value negation = branch.condition();
    Value positive = Conditions.negated(negation);
    // Only code that nothing reaches can negate in a circle.
    if (positive == null || Conditions.negated(positive) != null) {
      return false;
    }
    branch.setCondition(positive);
    branch.swapSuccessors();
    DeadCode.eraseIfDead(negation);
    return true;
  }

  private boolean branchOnSelect(Terminator terminator) {
    if (!(terminator.operand(0) instanceof Select select)) {
      return false;
    }
    BasicBlock ifTrue = targetFor(terminator, select.ifTrue());
    BasicBlock ifFalse = targetFor(terminator, select.ifFalse());
    return ifTrue != null
        && ifFalse != null
        && replace(
            terminator,
            ifTrue == ifFalse ? new Jump(ifTrue) : new Branch(select.condition(), ifTrue, ifFalse));
  }

  private boolean replace(Terminator old, Terminator replacement) {
    site.disturb(old.block());
    Edges.replaceTerminator(old.block(), replacement);
    return true;
  }
}
