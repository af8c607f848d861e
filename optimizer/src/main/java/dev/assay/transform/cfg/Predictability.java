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
import dev.assay.ir.Load;
import dev.assay.ir.Phi;
import dev.assay.ir.Select;
import dev.assay.ir.Value;
import dev.assay.ir.flow.Loop;
import java.util.List;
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
    if (branch.metadata().has("unpredictable")
        || !(branch.condition() instanceof IntCompare
            || branch.condition() instanceof FloatCompare)) {
      return false;
    }
    Instruction test = (Instruction) branch.condition();
    return (loop == null ? isCheck(test) : isSteadyIn(loop, test))
        && (isEquality(test) || !isOneOfRow(test, branch.block(), join));
  }

  /**
   * Outside loops, only a signed or floating-point order of two variables is in doubt, and only in
   * a function without calls: such a one is often the body of its caller's loop.
   */
  private boolean isCheck(Instruction test) {
    return test.operands().stream().anyMatch(Constant.class::isInstance)
        || (test instanceof IntCompare compare && !compare.predicate().isSigned())
        || makesCalls();
  }

  private boolean makesCalls() {
    if (makesCalls == null) {
      makesCalls =
          function.instructions().stream()
              .anyMatch(
                  instruction -> instruction instanceof CallSite call && call.intrinsic() == null);
    }
    return makesCalls;
  }

  private static boolean isSteadyIn(Loop loop, Instruction test) {
    List<Value> varying =
        test.operands().stream().filter(operand -> varies(operand, loop, MAX_DEPTH)).toList();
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
            || instruction.operands().stream()
                .anyMatch(operand -> varies(operand, loop, depth - 1)));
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
              || instruction.operands().stream()
                  .anyMatch(operand -> isRead(operand, loop, depth - 1));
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
