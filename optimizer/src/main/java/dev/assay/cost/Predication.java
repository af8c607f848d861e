package dev.assay.cost;

import dev.assay.ir.BasicBlock;
import dev.assay.ir.Branch;
import dev.assay.ir.FloatCompare;
import dev.assay.ir.IntCompare;
import dev.assay.ir.Jump;
import dev.assay.ir.Select;
import dev.assay.ir.Terminator;
import dev.assay.target.ContextRule;
import dev.assay.target.Operation;
import dev.assay.target.Setting;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * On a target with conditional instructions, the short arms of a branch become part of its block,
 * and are paid for whichever way it goes.
 */
final class Predication {
  private final Ledger ledger;
  private final BitSet calls;
  private final int limit;

  Predication(Ledger ledger, BitSet calls) {
    this.ledger = ledger;
    this.calls = calls;
    this.limit = ledger.machine.target().get(Setting.PREDICATED_INSTRUCTIONS);
  }

  void apply(List<BasicBlock> blocks) {
    for (BasicBlock head : limit == 0 ? List.<BasicBlock>of() : blocks) {
      List<BasicBlock> arms = head.last() instanceof Branch branch ? arms(branch) : List.of();
      double size = arms.stream().mapToDouble(this::size).sum();
      if (!arms.isEmpty() && size <= limit + arms.size() - 1) {
        ledger.terms(head).removeIf(Predication::isControl);
        for (BasicBlock arm : arms) {
          ledger.terms(arm).removeIf(Predication::isControl);
          ledger.terms(head).addAll(ledger.terms(arm));
          ledger.terms(arm).clear();
        }
        ledger.addOne(
            head,
            head.last(),
            arms.size() == 1 ? ContextRule.BRANCH_PREDICATED : ContextRule.BRANCH_PREDICATED_BOTH);
        if (((Branch) head.last()).condition() instanceof IntCompare test
            && Selection.isZero(test.right())) {
          ledger.addOne(head, head.last(), ContextRule.COMPARE_PREDICATED);
        }
      }
    }
  }

  /** The one arm of a triangle or both of a diamond; else none. */
  private List<BasicBlock> arms(Branch branch) {
    BasicBlock afterTrue = joinAfter(branch.ifTrue());
    BasicBlock afterFalse = joinAfter(branch.ifFalse());
    if (afterTrue != null && afterTrue == afterFalse) {
      return List.of(branch.ifTrue(), branch.ifFalse());
    }
    return afterTrue == branch.ifFalse()
        ? List.of(branch.ifTrue())
        : afterFalse == branch.ifTrue() ? List.of(branch.ifFalse()) : List.of();
  }

  /** Where a block leads, if it could be an arm: it must not call, or change the flags. */
  private @Nullable BasicBlock joinAfter(BasicBlock arm) {
    boolean plain =
        arm.predecessorCount() == 1
            && arm.instructions().stream()
                .noneMatch(
                    instruction ->
                        calls.get(instruction.id())
                            || instruction instanceof Select
                            || instruction instanceof IntCompare
                            || instruction instanceof FloatCompare);
    return plain && arm.last() instanceof Jump jump ? jump.target() : null;
  }

  /** By the default weights, so that the outcome does not move while the weights are fitted. */
  private double size(BasicBlock arm) {
    return ledger.terms(arm).stream()
        .filter(term -> !isControl(term))
        .mapToDouble(
            term ->
                term.quantity()
                    * Math.max(term.price().size(), term.price().latency())
                    * (term.price().key().operation() == Operation.CONSTANT
                        ? 1
                        : term.weight().rule().defaultWeight()))
        .sum();
  }

  private static boolean isControl(Term term) {
    Operation operation = term.price().key().operation();
    return term.cause() instanceof Terminator
        && (operation == Operation.JUMP || operation == Operation.BRANCH);
  }
}
