package dev.assay.analysis.simplify;

import dev.assay.arith.IntOp;
import dev.assay.arith.IntPredicate;
import dev.assay.arith.WideInt;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Branch;
import dev.assay.ir.Constant;
import dev.assay.ir.Constants;
import dev.assay.ir.IntBinary;
import dev.assay.ir.IntCompare;
import dev.assay.ir.IntConstant;
import dev.assay.ir.IntType;
import dev.assay.ir.Phi;
import dev.assay.ir.Select;
import dev.assay.ir.Type;
import dev.assay.ir.UndefConstant;
import dev.assay.ir.Value;
import dev.assay.ir.flow.DominatorTree;
import org.jspecify.annotations.Nullable;

/** What one {@code i1} says about another. */
public final class Conditions {
  private static final int MAX_DEPTH = 4;
  private static final int MAX_DOMINATORS = 12;

  /** An {@code and} or {@code or} of two conditions, written as such or as a {@code select}. */
  public record Junction(boolean isAnd, Value left, Value right) {
    public static @Nullable Junction of(Value value) {
      if (!value.type().equals(Type.I1)) {
        return null;
      }
      if (value instanceof IntBinary binary
          && (binary.op() == IntOp.AND || binary.op() == IntOp.OR)) {
        return new Junction(binary.op() == IntOp.AND, binary.left(), binary.right());
      }
      if (value instanceof Select select && select.ifFalse().equals(Constants.FALSE)) {
        return new Junction(true, select.condition(), select.ifTrue());
      }
      return value instanceof Select select && select.ifTrue().equals(Constants.TRUE)
          ? new Junction(false, select.condition(), select.ifFalse())
          : null;
    }
  }

  private Conditions() {}

  /** The {@code x} of {@code xor x, -1}, or null. */
  public static @Nullable Value negated(Value value) {
    if (value instanceof IntBinary binary && binary.op() == IntOp.XOR) {
      return IntegerRules.isAllOnes(binary.right())
          ? binary.left()
          : IntegerRules.isAllOnes(binary.left()) ? binary.right() : null;
    }
    return null;
  }

  /** What {@code question} is, unless poison, given that {@code fact} is {@code holds}; or null. */
  public static @Nullable Boolean implied(Value fact, boolean holds, Value question) {
    return (fact.type().equals(Type.I1) && question.type().equals(Type.I1))
        ? implied(fact, holds, question, 0)
        : null;
  }

  /**
   * What the branches on the way to a block say that {@code question} is there, or null. Without
   * dominators, it looks only as far as each block has one predecessor.
   */
  public static @Nullable Boolean onEntry(
      BasicBlock block, Value question, @Nullable DominatorTree dominators) {
    BasicBlock current = block;
    for (int i = 0; i < MAX_DOMINATORS && current != null; i++) {
      BasicBlock from = current.singlePredecessor();
      if (from != null && from.terminator() instanceof Branch branch) {
        Boolean answer = implied(branch.condition(), branch.ifTrue() == current, question);
        if (answer != null) {
          return answer;
        }
      }
      boolean definedHere = question instanceof Phi phi && phi.block() == current;
      current =
          definedHere ? null : dominators == null ? from : dominators.immediateDominator(current);
    }
    return null;
  }

  private static @Nullable Boolean implied(Value fact, boolean holds, Value question, int depth) {
    if (fact.equals(question)) {
      return fact instanceof Constant ? null : holds;
    }
    if (fact instanceof IntCompare known && question instanceof IntCompare asked) {
      IntPredicate predicate = holds ? known.predicate() : known.predicate().inverse();
      Boolean answer = byCompare(predicate, known.left(), known.right(), asked);
      return answer != null
          ? answer
          : byCompare(predicate.swapped(), known.right(), known.left(), asked);
    }
    if (depth == MAX_DEPTH) {
      return null;
    }
    Value opposite = negated(fact);
    if (opposite != null) {
      return implied(opposite, !holds, question, depth + 1);
    }
    Junction both = Junction.of(fact);
    if (both != null && both.isAnd() == holds) {
      Boolean answer = implied(both.left(), holds, question, depth + 1);
      return answer != null ? answer : implied(both.right(), holds, question, depth + 1);
    }
    Value inner = negated(question);
    Boolean answer = inner == null ? null : implied(fact, holds, inner, depth + 1);
    return answer == null ? null : !answer;
  }

  private static @Nullable Boolean byCompare(
      IntPredicate known, Value left, Value right, IntCompare asked) {
    if (left instanceof Constant || right instanceof UndefConstant) {
      return null;
    }
    if (left.equals(asked.left()) && right.equals(asked.right())) {
      if (entails(known, asked.predicate()) || entails(known, asked.predicate().inverse())) {
        return entails(known, asked.predicate());
      }
    }
    if (!(right instanceof IntConstant bound && asked.right() instanceof IntConstant askedBound)) {
      return null;
    }
    WideInt offset = offsetBetween(left, asked.left());
    ValueRange range = offset == null ? null : ValueRange.satisfying(known, bound.value());
    return (range == null || offset == null)
        ? null
        : CompareRules.toBoolean(range.plus(offset).compare(asked.predicate(), askedBound.value()));
  }

  /** The constant that is added to {@code from} to give {@code to}, or null. */
  private static @Nullable WideInt offsetBetween(Value from, Value to) {
    if (from.equals(to)) {
      return WideInt.zero(((IntType) from.type()).bits());
    }
    if (to instanceof IntBinary sum && sum.op() == IntOp.ADD && sum.left().equals(from)) {
      return Constants.intValue(sum.right());
    }
    return from instanceof IntBinary sum
            && sum.op() == IntOp.ADD
            && sum.left().equals(to)
            && sum.right() instanceof IntConstant step
        ? step.value().negate()
        : null;
  }

  /** Whether one condition on two operands makes another hold of the same two. */
  static boolean entails(IntPredicate known, IntPredicate asked) {
    if (!known.isEquality() && !asked.isEquality() && known.isSigned() != asked.isSigned()) {
      return false;
    }
    for (int order = -1; order <= 1; order++) {
      if (known.accepts(order) && !asked.accepts(order)) {
        return false;
      }
    }
    return true;
  }
}
