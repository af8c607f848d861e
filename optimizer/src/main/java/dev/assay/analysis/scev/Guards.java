package dev.assay.analysis.scev;

import com.carrotsearch.hppc.LongObjectHashMap;
import dev.assay.arith.Flags;
import dev.assay.arith.IntPredicate;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Branch;
import dev.assay.ir.Call;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntCompare;
import dev.assay.ir.IntConstant;
import dev.assay.ir.Intrinsic;
import dev.assay.ir.Load;
import dev.assay.ir.Phi;
import dev.assay.ir.Switch;
import dev.assay.ir.Value;
import dev.assay.ir.flow.Loop;
import dev.assay.ir.flow.LoopForest;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The comparisons that are known to have held when a block is reached. */
final class Guards {
  private static final int MAX_DOMINATORS = 96;
  private static final int MAX_DEPTH = 5;
  private static final int MAX_CASES = 8;

  /**
   * A comparison that held, of operands that were not poison.
   *
   * @param subjects the values that the operands are made of, and the loops that they vary with
   * @param loop the innermost loop that computes an operand
   */
  record Guard(
      IntPredicate predicate, Value left, Value right, Set<Object> subjects, @Nullable Loop loop) {
    /** The tests of a loop that has ended matter only to questions about that loop. */
    boolean concerns(List<Object> asked, BasicBlock block) {
      boolean ended = loop != null && !loop.contains(block);
      for (Object subject : asked) {
        if (subjects.contains(subject)
            && (!ended
                || subject == loop
                || (subject instanceof Value value && loop != null && loop.defines(value)))) {
          return true;
        }
      }
      return false;
    }
  }

  private final LoopForest loops;
  private final boolean hasAssumptions;

  /** By block id. */
  private final LongObjectHashMap<List<Guard>> learned = new LongObjectHashMap<>();

  Guards(Function function, LoopForest loops) {
    this.loops = loops;
    hasAssumptions = function.module().function("llvm.assume") != null;
  }

  /** A new list of the guards of a block, innermost first. */
  List<Guard> at(BasicBlock block) {
    List<Guard> guards = new ArrayList<>();
    BasicBlock current = block;
    for (int i = 0; i < MAX_DOMINATORS && current != null; i++) {
      for (Guard guard : onEntry(current)) {
        guards.add(guard);
      }
      current = loops.dominators().immediateDominator(current);
    }
    return guards;
  }

  /**
   * The earliest block of the same loop in which just as much is known, so that the two can share
   * their proofs.
   */
  BasicBlock firstAlike(BasicBlock block) {
    BasicBlock first = block;
    for (int i = 0; i < MAX_DOMINATORS; i++) {
      BasicBlock above = loops.dominators().immediateDominator(first);
      if (above == null
          || loops.loopOf(above) != loops.loopOf(block)
          || !onEntry(first).isEmpty()) {
        break;
      }
      first = above;
    }
    return first;
  }

  private List<Guard> onEntry(BasicBlock block) {
    List<Guard> guards = learned.get(block.id());
    if (guards == null) {
      guards = collect(block);
      learned.put(block.id(), guards);
    }
    return guards;
  }

  /** What is learned on the way from a block's immediate dominator into it. */
  private List<Guard> collect(BasicBlock block) {
    BasicBlock from = loops.dominators().immediateDominator(block);
    List<Guard> guards = new ArrayList<>();
    if (from == null) {
      return guards;
    }
    if (hasAssumptions) {
      for (Instruction instruction : from) {
        if (instruction instanceof Call call && call.intrinsic() == Intrinsic.ASSUME) {
          addCondition(guards, call.argument(0), true, 0);
        }
      }
    }
    if (from.terminator() instanceof Branch branch && isOnlyWayIn(from, block)) {
      addCondition(guards, branch.condition(), branch.ifTrue() == block, 0);
    } else if (from.terminator() instanceof Switch choice
        && choice.caseCount() <= MAX_CASES
        && isOnlyWayIn(from, block)) {
      for (int i = 0; i < choice.caseCount(); i++) {
        guards.add(
            guard(
                choice.caseTarget(i) == block ? IntPredicate.EQ : IntPredicate.NE,
                choice.condition(),
                choice.caseValue(i)));
      }
    }
    return guards;
  }

  private boolean isOnlyWayIn(BasicBlock from, BasicBlock block) {
    return from.successors().contains(block)
        && loops.dominators().edgeDominates(from, block, block);
  }

  private void addCondition(List<Guard> guards, Value condition, boolean holds, int depth) {
    if (condition instanceof IntCompare test) {
      IntPredicate predicate = holds ? test.predicate() : test.predicate().inverse();
      guards.add(guard(predicate, test.left(), test.right()));
      if (test.hasFlag(Flags.SAMESIGN) && !predicate.isEquality()) {
        guards.add(
            guard(
                predicate.isSigned() ? predicate.unsigned() : predicate.signed(),
                test.left(),
                test.right()));
      }
    } else if (depth < MAX_DEPTH) {
      for (Conjunct part : Conjunct.partsOf(condition, holds)) {
        addCondition(guards, part.condition(), part.holds(), depth + 1);
      }
    }
  }

  private Guard guard(IntPredicate predicate, Value left, Value right) {
    Set<Object> subjects = new HashSet<>();
    addSubjects(subjects, left, 0);
    addSubjects(subjects, right, 0);
    Loop loop = null;
    for (Value operand : List.of(left, right)) {
      if (operand instanceof Instruction computed
          && loops.depth(computed.block()) > (loop == null ? 0 : loop.depth())) {
        loop = loops.loopOf(computed.block());
      }
    }
    return new Guard(predicate, left, right, subjects, loop);
  }

  private void addSubjects(Set<Object> subjects, Value value, int depth) {
    if (value instanceof IntConstant
        || !subjects.add(value)
        || !(value instanceof Instruction instruction)) {
      return;
    }
    Loop headed = value instanceof Phi ? loops.loopHeadedBy(instruction.block()) : null;
    if (headed != null) {
      subjects.add(headed);
    } else if (depth < MAX_DEPTH && instruction.operandCount() <= 3 && !(value instanceof Load)) {
      instruction.operands().forEach(operand -> addSubjects(subjects, operand, depth + 1));
    }
  }
}
