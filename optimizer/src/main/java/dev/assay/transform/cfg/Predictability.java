package dev.assay.transform.cfg;

import dev.assay.ir.BasicBlock;
import dev.assay.ir.Branch;
import dev.assay.ir.Call;
import dev.assay.ir.CallSite;
import dev.assay.ir.Constant;
import dev.assay.ir.FloatCompare;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntBinary;
import dev.assay.ir.IntCompare;
import dev.assay.ir.IntConstant;
import dev.assay.ir.Lists;
import dev.assay.ir.Load;
import dev.assay.ir.Phi;
import dev.assay.ir.Select;
import dev.assay.ir.Value;
import dev.assay.ir.flow.Loop;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Guesses from its condition whether a branch without weights nearly always goes one way. Most do:
 * they check arguments, results and limits. Those that follow the data of a loop do not.
 */
final class Predictability {
  private static final int MAX_DEPTH = 4;
  private static final int MAX_OPERANDS = 8;
  private static final int WINDOW = 16;

  private final Function function;
  private @Nullable Boolean makesCalls;

  Predictability(Function function) {
    this.function = function;
  }

  /**
   * {@code loop} is the innermost around the branch. A condition that shows nothing is not steady.
   */
  boolean looksSteady(Branch branch, BasicBlock join, @Nullable Loop loop) {
    if (branch.metadata().has("unpredictable")) {
      return false;
    }
    if (!(branch.condition() instanceof IntCompare || branch.condition() instanceof FloatCompare)) {
      return loop != null && !varies(branch.condition(), loop, MAX_DEPTH);
    }
    Instruction test = (Instruction) branch.condition();
    if (checksOverflow(test)
        && (join.predecessorCount() > 2
            || Lists.anyMatch(branch.successors(), arm -> arm != join && arm.size() > 1))) {
      return true;
    }
    if (leavesJump(branch.block(), join) && (loop == null || !isRead(test, loop, MAX_DEPTH))) {
      return true;
    }
    return (loop == null ? isCheck(test) : isSteadyIn(loop, test))
        && (isEquality(test) || !isOneOfRow(test, branch.block(), join));
  }

  /**
   * Outside loops, only a signed or floating-point order of two variables is in doubt, and only in
   * a function without calls: such a one is often the body of its caller's loop.
   */
  private boolean isCheck(Instruction test) {
    return Lists.anyMatch(test.operands(), Constant.class::isInstance)
        || (test instanceof IntCompare compare && !compare.predicate().isSigned())
        || makesCalls();
  }

  /** Whether a jump would take the branch's place, since other paths share the join for good. */
  private static boolean leavesJump(BasicBlock head, BasicBlock join) {
    BasicBlock above = head.singlePredecessor();
    return join.predecessorCount() > 2
        && !(above != null
            && above.terminator() instanceof Branch
            && Lists.anyMatch(
                above.successors(),
                other ->
                    other == join || (other != head && Flattening.joinOf(other, above) == join)));
  }

  /** A bound at the end of a type of 16 bits or more: values are meant to stay within it. */
  private static boolean checksOverflow(Instruction test) {
    if (!(test instanceof IntCompare compare && compare.right() instanceof IntConstant bound)
        || isEquality(test)) {
      return false;
    }
    BigInteger size = bound.value().signedValue().abs();
    return Stream.of(size, size.add(BigInteger.ONE))
        .anyMatch(end -> end.bitCount() == 1 && end.bitLength() >= Short.SIZE);
  }

  private boolean makesCalls() {
    if (makesCalls == null) {
      makesCalls =
          Lists.anyMatch(
              function.instructions(),
              instruction -> instruction instanceof CallSite call && call.intrinsic() == null);
    }
    return makesCalls;
  }

  private static boolean isSteadyIn(Loop loop, Instruction test) {
    List<Value> varying =
        Lists.filter(test.operands(), operand -> varies(operand, loop, MAX_DEPTH));
    if (varying.size() != 1) {
      return varying.isEmpty() || isEquality(test);
    }
    Value subject = varying.getFirst();
    if (subject instanceof IntBinary bits && (bits.op().isBitwise() || bits.op().isDivision())) {
      return false;
    }
    boolean seeksOneValue =
        isEquality(test) && !(test.operand(1) instanceof Constant other && other.isZero());
    return seeksOneValue || !isRead(subject, loop, MAX_DEPTH);
  }

  private static boolean isEquality(Instruction test) {
    return test instanceof IntCompare compare && compare.predicate().isEquality();
  }

  private static boolean varies(Value value, Loop loop, int depth) {
    return value instanceof Instruction instruction
        && loop.defines(instruction)
        && (depth == 0
            || instruction instanceof Phi
            || instruction instanceof CallSite
            || Lists.anyMatch(instruction.operands(), operand -> varies(operand, loop, depth - 1)));
  }

  /** Whether a value comes from a call, or from memory at an address that the loop changes. */
  private static boolean isRead(Value value, Loop loop, int depth) {
    if (!(value instanceof Instruction instruction) || !loop.defines(instruction)) {
      return false;
    }
    return switch (instruction) {
      case Load load -> varies(load.pointer(), loop, MAX_DEPTH);
      case Call call when call.intrinsic() == null -> true;
      case Phi phi when phi.block() == loop.header() -> false;
      default ->
          depth == 0
              || instruction.operandCount() > MAX_OPERANDS
              || Lists.anyMatch(
                  instruction.operands(), operand -> isRead(operand, loop, depth - 1));
    };
  }

  /**
   * The same bound on several values in turn is a loop over data, written out. Its selects may
   * pack.
   */
  private static boolean isOneOfRow(Instruction test, BasicBlock head, BasicBlock join) {
    if (join.terminator() instanceof Branch next && isSameTest(test, next.condition())) {
      return true;
    }
    Instruction earlier = head.terminator().previous();
    for (int step = 0; earlier != null && step < WINDOW; step++, earlier = earlier.previous()) {
      if (earlier instanceof Select select && isSameTest(test, select.condition())) {
        return true;
      }
    }
    return false;
  }

  private static boolean isSameTest(Instruction test, Value other) {
    return other instanceof Instruction twin
        && Twins.haveSameOperation(test, twin)
        && !twin.operand(0).equals(test.operand(0))
        && (!(test.operand(1) instanceof Constant) || test.operand(1).equals(twin.operand(1)));
  }
}
