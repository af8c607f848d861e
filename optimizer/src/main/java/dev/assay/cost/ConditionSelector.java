package dev.assay.cost;

import dev.assay.arith.IntPredicate;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Branch;
import dev.assay.ir.Constant;
import dev.assay.ir.Constants;
import dev.assay.ir.FloatCompare;
import dev.assay.ir.FloatType;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntBinary;
import dev.assay.ir.IntCompare;
import dev.assay.ir.IntConstant;
import dev.assay.ir.Lists;
import dev.assay.ir.Opcode;
import dev.assay.ir.Select;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import dev.assay.target.ContextRule;
import dev.assay.target.Operation;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Selects scalar compares, selects and the logic that combines conditions. */
final class ConditionSelector {
  private static final int SHORT_BRANCH = 60;

  private final Selection selection;
  private final OperationPrices prices;

  ConditionSelector(Selection selection) {
    this.selection = selection;
    this.prices = selection.prices;
  }

  static boolean isLogic(@Nullable Value value) {
    return value instanceof Instruction instruction
        && instruction.type().equals(Type.I1)
        && (instruction instanceof IntBinary
            || (instruction instanceof Select select
                && (select.ifTrue() instanceof Constant || select.ifFalse() instanceof Constant)));
  }

  /** Whether a condition only steers a branch, directly or through and and or. */
  private static boolean steersBranch(Instruction condition) {
    Instruction user = Selection.localUser(condition);
    for (int depth = 0; user != null && isLogic(user) && depth < Selection.WINDOW; depth++) {
      user = Selection.localUser(user);
    }
    return user instanceof Branch;
  }

  void logic(Instruction logic) {
    if (steersBranch(logic)) {
      selection.charge(ContextRule.CONDITION_INTO_BRANCH, prices.of(Operation.BRANCH));
      selection.bill.foldsIntoUsers();
    } else {
      selection.charge(ContextRule.CONDITION_VALUE, prices.of(Operation.AND, Type.I32));
    }
  }

  void compare(Instruction compare) {
    Type type = compare.operand(0).type();
    // A back end swaps the operands to bring a constant to the right.
    selection.operand(Opcode.ICMP, compare.operand(0));
    if (!Selection.isZero(compare.operand(1))
        && !testsSign(compare)
        && !fitsOnceAdjusted(compare)) {
      selection.operand(Opcode.ICMP, compare.operand(1));
    }
    CastSelector.needsCleanBits(selection, compare.operand(0));
    CastSelector.needsCleanBits(selection, compare.operand(1));
    List<Instruction> users = compare.users();
    if (Lists.allMatch(
        users,
        user ->
            user instanceof Branch
                || (user instanceof Select && !isLogic(user) && user.operand(0) == compare))) {
      inFlags(compare, users);
    } else if (compare instanceof FloatCompare) {
      selection.charge(ContextRule.COMPARE_FLOAT, prices.compare(type));
      selection.chargeOne(ContextRule.CONDITION_VALUE);
    } else if (steersBranch(compare)) {
      selection.charge(ContextRule.COMPARE_COMBINED, prices.compare(type));
      selection.bill.foldsIntoUsers();
    } else {
      selection.charge(ContextRule.COMPARE_VALUE, prices.of(Operation.ICMP_VALUE, type));
    }
  }

  /**
   * An ordering can swap strict for not strict, to reach a constant that the instruction can hold.
   */
  private boolean fitsOnceAdjusted(Instruction instruction) {
    return instruction instanceof IntCompare compare
        && !compare.predicate().isEquality()
        && compare.right() instanceof IntConstant limit
        && selection.isImmediate(
            Opcode.ICMP,
            Constants.integer(limit.value().add(compare.predicate().isLess() ? -1 : 1)));
  }

  /** Flags do not live across blocks, so the compare is repeated in each block that uses it. */
  private void inFlags(Instruction compare, List<Instruction> users) {
    Type type = compare.operand(0).type();
    selection.bill.foldsIntoUsers();
    if (users.isEmpty() || !Lists.allMatch(users, Instruction::isAttached)) {
      selection.charge(ContextRule.COMPARE_BRANCH, prices.compare(type));
      return;
    }
    Set<BasicBlock> served = new HashSet<>();
    for (Instruction user : users) {
      if (!served.add(user.block())) {
        continue;
      }
      ContextRule rule = served.size() > 1 ? ContextRule.COMPARE_REPEATED : ruleFor(compare, user);
      boolean zero =
          rule == ContextRule.COMPARE_ZERO
              || rule == ContextRule.COMPARE_ZERO_FAR
              || rule == ContextRule.COMPARE_ZERO_OF_KEPT
              || rule == ContextRule.COMPARE_AFTER_ARITHMETIC;
      selection.bill.add(
          user.block(), rule, zero ? prices.of(Operation.ICMP_ZERO, type) : prices.compare(type));
    }
  }

  private ContextRule ruleFor(Instruction compare, Instruction user) {
    if (!(compare instanceof IntCompare integer)) {
      return ContextRule.COMPARE_FLOAT;
    }
    if (user instanceof Select) {
      return ContextRule.COMPARE_SELECT;
    }
    if (integer.predicate().isEquality() && Selection.isZero(integer.right())) {
      return integer.left() instanceof IntBinary && Selection.inSameBlock(integer.left(), user)
          ? ContextRule.COMPARE_AFTER_ARITHMETIC
          : !isShortAndForward((Branch) user)
              ? ContextRule.COMPARE_ZERO_FAR
              : Selection.inSameBlock(integer.left(), user)
                  ? ContextRule.COMPARE_ZERO
                  : ContextRule.COMPARE_ZERO_OF_KEPT;
    }
    if (testsSignOfStep(integer, user)) {
      return ContextRule.COMPARE_AFTER_ARITHMETIC;
    }
    if (testsSign(compare)) {
      return ContextRule.COMPARE_SIGN;
    }
    return integer.predicate().isEquality() && selection.inductions.isRewrittenStep(integer.left())
        ? ContextRule.COMPARE_LOOP_EXIT
        : ContextRule.COMPARE_BRANCH;
  }

  /**
   * A counter that stays as it is written and runs down past zero ends its loop by the flags of its
   * step.
   */
  private boolean testsSignOfStep(IntCompare compare, Instruction user) {
    return (testsSign(compare)
            || (compare.predicate() == IntPredicate.SGE && Selection.isZero(compare.right())))
        && !selection.inductions.areRewritten()
        && selection.inductions.isStep(compare.left())
        && Selection.inSameBlock(compare.left(), user);
  }

  /** Some targets can test and branch at once only over a few instructions. */
  private boolean isShortAndForward(Branch branch) {
    BasicBlock target =
        selection.layout.fallsInto(branch.block(), branch.ifTrue())
            ? branch.ifFalse()
            : branch.ifTrue();
    int distance = selection.layout.distance(branch.block(), target);
    return distance >= 0 && distance <= SHORT_BRANCH;
  }

  private static boolean testsSign(Instruction instruction) {
    return instruction instanceof IntCompare compare
        && compare.right() instanceof IntConstant limit
        && ((compare.predicate() == IntPredicate.SLT && limit.isZero())
            || (compare.predicate() == IntPredicate.SGT && limit.isAllOnes()));
  }

  void select(Select select) {
    if (isLogic(select)) {
      logic(select);
      return;
    }
    selection.charge(ruleFor(select), prices.of(Operation.SELECT, select.type()));
    for (Value arm : List.of(select.ifTrue(), select.ifFalse())) {
      if (!Selection.isZero(arm)) {
        selection.bill.needsRegister(arm);
      }
    }
    if (selection.outlives(select.ifTrue(), select)
        && selection.outlives(select.ifFalse(), select)) {
      selection.chargeOne(ContextRule.COPY_TWO_ADDRESS);
    }
  }

  private static ContextRule ruleFor(Select select) {
    if (select.type() instanceof FloatType) {
      boolean picksCompared =
          select.condition() instanceof FloatCompare compare
              && compare.operands().contains(select.ifTrue())
              && compare.operands().contains(select.ifFalse());
      return picksCompared ? ContextRule.SELECT_FLOAT_MINMAX : ContextRule.SELECT_FLOAT;
    }
    if (select.ifTrue() instanceof Constant && select.ifFalse() instanceof Constant) {
      return ContextRule.SELECT_CONSTANTS;
    }
    if (Selection.isZero(select.ifTrue()) || Selection.isZero(select.ifFalse())) {
      return ContextRule.SELECT_ZERO;
    }
    return select.previous() instanceof Select earlier
            && earlier.condition().equals(select.condition())
        ? ContextRule.SELECT_SAME_CONDITION
        : ContextRule.SELECT_PLAIN;
  }
}
