package dev.assay.cost;

import dev.assay.ir.BasicBlock;
import dev.assay.ir.Branch;
import dev.assay.ir.Constant;
import dev.assay.ir.Constants;
import dev.assay.ir.FloatCompare;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntCompare;
import dev.assay.ir.IntType;
import dev.assay.ir.Jump;
import dev.assay.ir.Lists;
import dev.assay.ir.Load;
import dev.assay.ir.Opcode;
import dev.assay.ir.Phi;
import dev.assay.ir.Return;
import dev.assay.ir.Switch;
import dev.assay.ir.Terminator;
import dev.assay.ir.Type;
import dev.assay.ir.Unreachable;
import dev.assay.ir.Value;
import dev.assay.target.ContextRule;
import dev.assay.target.Operation;
import java.util.HashSet;
import java.util.List;
import java.util.TreeMap;

/** Selects terminators. Whether a jump is needed depends on a layout that can only be guessed. */
final class BranchSelector {
  private static final int MIN_TABLE_CASES = 4;
  private static final int MAX_TABLE_SPARSENESS = 10;
  private static final int MAX_BIT_TESTS = 3;

  private final Selection selection;
  private final OperationPrices prices;

  BranchSelector(Selection selection) {
    this.selection = selection;
    this.prices = selection.prices;
  }

  void select(Terminator terminator) {
    switch (terminator) {
      case Jump jump -> jump(jump);
      case Branch branch -> branch(branch);
      case Switch choice -> choose(choice);
      case Return exit -> leave(exit);
      case Unreachable _ -> {}
      default -> selection.charge(ContextRule.JUMP_PLAIN, prices.of(Operation.JUMP));
    }
  }

  private void jump(Jump jump) {
    if (CallSelector.followsTailCall(jump, selection.machine)) {
      return;
    }
    selection.charge(
        jump.isAttached() ? ruleFor(jump) : ContextRule.JUMP_PLAIN, prices.of(Operation.JUMP));
    if (selection.inductions.areRewritten()
        && selection.inductions.enters(jump.block(), jump.target())) {
      selection.chargeOne(ContextRule.LOOP_SETUP);
    }
  }

  private ContextRule ruleFor(Jump jump) {
    BasicBlock block = jump.block();
    BasicBlock target = jump.target();
    boolean falls = selection.layout.fallsInto(block, target);
    if (selection.inductions.isBackEdge(block, target)) {
      return ContextRule.JUMP_BACK;
    }
    if (target.predecessorCount() == 1) {
      return ContextRule.JUMP_MERGED;
    }
    if (selection.inductions.isHeader(target)) {
      return falls ? ContextRule.JUMP_INTO_LOOP : ContextRule.JUMP_INTO_ROTATED_LOOP;
    }
    if (block.firstNonPhi() == jump) {
      return ContextRule.JUMP_FROM_EMPTY;
    }
    BasicBlock head = block.uniquePredecessor();
    if (falls) {
      return head != null && head.last() instanceof Branch && head.successors().contains(target)
          ? ContextRule.JUMP_PAST_TRIANGLE
          : ContextRule.JUMP_TO_NEXT;
    }
    return target.last() instanceof Return && target.size() <= Selection.WINDOW / 2
        ? ContextRule.JUMP_TO_RETURN
        : ContextRule.JUMP_PLAIN;
  }

  private void branch(Branch branch) {
    selection.charge(ContextRule.BRANCH_PLAIN, prices.of(Operation.BRANCH));
    Value condition = branch.condition();
    if (!(condition instanceof IntCompare
        || condition instanceof FloatCompare
        || ConditionSelector.isLogic(condition))) {
      selection.charge(ContextRule.BRANCH_TEST, prices.of(Operation.ICMP_ZERO, Type.I32));
    }
    if (!branch.isAttached()) {
      return;
    }
    BasicBlock block = branch.block();
    boolean latch =
        selection.inductions.isBackEdge(block, branch.ifTrue())
            || selection.inductions.isBackEdge(block, branch.ifFalse());
    if (!selection.layout.fallsInto(block, branch.ifTrue())
        && !selection.layout.fallsInto(block, branch.ifFalse())) {
      selection.charge(
          latch ? ContextRule.BRANCH_LOOP_EXIT_JUMP : ContextRule.BRANCH_EXTRA_JUMP,
          prices.of(Operation.JUMP));
    }
    if (selection.inductions.areRewritten()
        && Lists.anyMatch(block.successors(), next -> selection.inductions.enters(block, next))) {
      selection.chargeOne(ContextRule.LOOP_SETUP_ON_BRANCH);
    }
    if (isBareReturn(branch.ifTrue()) || isBareReturn(branch.ifFalse())) {
      selection.chargeOne(ContextRule.BRANCH_TO_RETURN);
    }
  }

  private static boolean isBareReturn(BasicBlock block) {
    return block.firstNonPhi() instanceof Return;
  }

  private void leave(Return exit) {
    if (CallSelector.followsTailCall(exit, selection.machine)) {
      return;
    }
    selection.charge(ContextRule.RETURN_PLAIN, prices.of(Operation.RET));
    Value value = exit.value();
    if (value instanceof Constant constant) {
      selection.charge(ContextRule.ARGUMENT_CONSTANT, prices.constant(constant));
    } else if (value != null && (value instanceof Phi || !Selection.inSameBlock(value, exit))) {
      selection.charge(ContextRule.RETURN_VALUE, prices.copy(value.type()));
    }
    if (value instanceof Instruction
        && value.type() instanceof IntType type
        && type.bits() < Integer.SIZE
        && !(value instanceof Load)) {
      selection.chargeOne(ContextRule.RETURN_NARROW);
    }
  }

  private void choose(Switch choice) {
    TreeMap<Long, BasicBlock> cases = new TreeMap<>();
    for (int i = 0; i < choice.caseCount(); i++) {
      cases.put(choice.caseValue(i).value().extend(Long.SIZE, true).low(), choice.caseTarget(i));
    }
    List<Long> runStarts =
        cases.keySet().stream().filter(value -> cases.get(value - 1) != cases.get(value)).toList();
    double span = cases.isEmpty() ? 0 : (double) cases.lastKey() - cases.firstKey() + 1;
    int targets = new HashSet<>(cases.values()).size();
    List<Charge> test =
        Charge.both(prices.compare(choice.condition().type()), prices.of(Operation.BRANCH));
    List<Charge> rangeCheck = Charge.both(prices.onWord(Operation.ADD), test);
    if (span <= selection.machine.registerBits()
        && targets <= MAX_BIT_TESTS
        && runStarts.size() >= targets + 2) {
      selection.charge(
          ContextRule.SWITCH_BIT_TEST,
          Charge.both(
              rangeCheck,
              Charge.times(
                  Charge.both(prices.integer(Short.MAX_VALUE), rangeCheck), targets, "bit tests")));
    } else if (runStarts.size() >= MIN_TABLE_CASES
        && span <= (double) cases.size() * MAX_TABLE_SPARSENESS) {
      List<Charge> lookUp =
          Charge.both(
              Charge.both(prices.of(Operation.GLOBAL), prices.onWord(Operation.LOAD)),
              prices.of(Operation.JUMP));
      selection.charge(ContextRule.SWITCH_TABLE, Charge.both(rangeCheck, lookUp));
    } else {
      // Beyond three cases, a tree of compares also has to choose among its leaves.
      selection.charge(
          ContextRule.SWITCH_CASE,
          Charge.times(
              test, runStarts.size() + Math.floorDiv(runStarts.size(), MIN_TABLE_CASES), "cases"));
      for (long value : runStarts) {
        if (!selection.machine.isLegalImmediate(Opcode.ICMP, value, Long.SIZE)) {
          selection.bill.needsRegister(Constants.i64(value));
        }
      }
      selection.charge(ContextRule.SWITCH_DEFAULT_JUMP, prices.of(Operation.JUMP));
    }
    CastSelector.needsCleanBits(selection, choice.condition());
  }
}
