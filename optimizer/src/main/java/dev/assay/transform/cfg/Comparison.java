package dev.assay.transform.cfg;

import dev.assay.analysis.simplify.Conditions;
import dev.assay.arith.IntPredicate;
import dev.assay.arith.WideInt;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Branch;
import dev.assay.ir.Constant;
import dev.assay.ir.Freeze;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntCompare;
import dev.assay.ir.IntConstant;
import dev.assay.ir.Switch;
import dev.assay.ir.Terminator;
import dev.assay.ir.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a switch, or a branch on whether one integer is among some constants, as {@link Cases}. */
final class Comparison {
  private static final int MAX_TESTS = 64;
  private static final int MAX_SEARCHED_CASES = 128;

  private Comparison() {}

  /**
   * Null for any other terminator. {@code tests} gets the instructions that make up a branch's
   * condition.
   */
  static @Nullable Cases of(Terminator terminator, Set<Instruction> tests) {
    if (terminator instanceof Switch choice) {
      return Cases.of(choice);
    }
    if (terminator instanceof Branch branch) {
      Cases cases = among(branch, true, tests);
      return cases != null ? cases : among(branch, false, tests);
    }
    return null;
  }

  /** Whether a test of {@code later} may be answered by the value of {@code earlier}. */
  static boolean sameSubject(Value earlier, Value later) {
    return earlier.equals(later)
        || (earlier instanceof Freeze frozen && frozen.value().equals(later));
  }

  /**
   * Where {@code terminator} goes if its block is entered from {@code from}, by a comparison there;
   * or null.
   */
  static @Nullable BasicBlock targetAfter(
      BasicBlock from, BasicBlock block, Terminator terminator) {
    if (!(from.terminator() instanceof Switch || terminator instanceof Switch)
        || Math.max(from.terminator().successorCount(), terminator.successorCount())
            > MAX_SEARCHED_CASES) {
      return null;
    }
    Cases later = of(terminator, new HashSet<>());
    Cases earlier = later == null ? null : of(from.terminator(), new HashSet<>());
    if (later == null
        || earlier == null
        || !sameSubject(earlier.subject(), later.subject())
        || (later.subject() instanceof Instruction defined && defined.block() == block)) {
      return null;
    }
    if (earlier.otherwise() == block) {
      return earlier.without(entry -> entry.target() == block).values().containsAll(later.values())
          ? later.otherwise()
          : null;
    }
    Map<WideInt, BasicBlock> targets = new HashMap<>();
    later.entries().forEach(entry -> targets.put(entry.value().value(), entry.target()));
    List<BasicBlock> reached =
        earlier.without(entry -> entry.target() != block).values().stream()
            .map(value -> targets.getOrDefault(value, later.otherwise()))
            .distinct()
            .toList();
    return reached.size() == 1 ? reached.getFirst() : null;
  }

  /** Reads {@code x == a || x == b}, which is true on a match, or {@code x != a && x != b}. */
  private static @Nullable Cases among(Branch branch, boolean onMatch, Set<Instruction> tests) {
    Value subject = null;
    Set<IntConstant> values = new LinkedHashSet<>();
    List<Instruction> parts = new ArrayList<>();
    Deque<Value> work = new ArrayDeque<>(List.of(branch.condition()));
    while (!work.isEmpty()) {
      Value part = work.pop();
      Conditions.Junction junction = Conditions.Junction.of(part);
      if (junction != null && junction.isAnd() != onMatch && parts.size() < MAX_TESTS) {
        work.push(junction.right());
        work.push(junction.left());
      } else if (part instanceof IntCompare test
          && test.predicate() == (onMatch ? IntPredicate.EQ : IntPredicate.NE)
          && test.right() instanceof IntConstant value
          && !(test.left() instanceof Constant)
          && (subject == null || subject.equals(test.left()))) {
        subject = test.left();
        values.add(value);
      } else {
        return null;
      }
      parts.add((Instruction) part);
    }
    tests.addAll(parts);
    Odds odds = Odds.of(branch);
    boolean weighted = odds.stated();
    BasicBlock match = onMatch ? branch.ifTrue() : branch.ifFalse();
    return new Cases(
        Objects.requireNonNull(subject),
        values.stream()
            .map(
                value ->
                    new Cases.Case(value, match, weighted ? odds.of(onMatch) / values.size() : 0))
            .toList(),
        onMatch ? branch.ifFalse() : branch.ifTrue(),
        weighted ? odds.of(!onMatch) : 0,
        weighted);
  }
}
