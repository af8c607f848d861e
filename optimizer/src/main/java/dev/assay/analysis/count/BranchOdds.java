package dev.assay.analysis.count;

import dev.assay.analysis.scev.Conjunct;
import dev.assay.arith.IntPredicate;
import dev.assay.ir.Attachments;
import dev.assay.ir.AttributeKind;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Branch;
import dev.assay.ir.Call;
import dev.assay.ir.CallSite;
import dev.assay.ir.FloatCompare;
import dev.assay.ir.Function;
import dev.assay.ir.IntCompare;
import dev.assay.ir.IntConstant;
import dev.assay.ir.Intrinsic;
import dev.assay.ir.MetadataNode;
import dev.assay.ir.PointerType;
import dev.assay.ir.Return;
import dev.assay.ir.Terminator;
import dev.assay.ir.Value;
import dev.assay.ir.flow.Loop;
import dev.assay.ir.flow.LoopForest;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;

/**
 * The chance that a branch goes each way, from its {@code !prof} weights or else from its looks.
 */
final class BranchOdds {
  private static final double RARE = 1.0 / 2000;

  private final LoopForest loops;
  private final Set<BasicBlock> doomed = new HashSet<>();
  private final Map<BasicBlock, SequencedMap<BasicBlock, Double>> chances = new HashMap<>();

  BranchOdds(Function function, LoopForest loops) {
    this.loops = loops;
    for (BasicBlock block : loops.dominators().reversePostOrder().reversed()) {
      if (!(block.terminator() instanceof Return) && doomed.containsAll(block.successors())) {
        doomed.add(block);
      }
    }
    if (doomed.contains(function.entry())) {
      doomed.clear();
    }
  }

  /** Whether every path from the block soon ends without returning. */
  boolean isDoomed(BasicBlock block) {
    return doomed.contains(block);
  }

  /** Whether the block's branch has weights that are not just those of {@code __builtin_expect}. */
  static boolean isMeasured(BasicBlock block) {
    MetadataNode profile = block.terminator().metadata(Attachments.PROF);
    return profile != null
        && !weightsOf(block.terminator()).isEmpty()
        && !"expected".equals(profile.textAt(1));
  }

  private static List<Long> weightsOf(Terminator terminator) {
    List<Long> weights = terminator.metadata().branchWeights();
    return weights.size() == terminator.successorCount()
            && weights.stream().anyMatch(weight -> weight > 0)
        ? weights
        : List.of();
  }

  /** The chance of each distinct successor. */
  SequencedMap<BasicBlock, Double> chances(BasicBlock block) {
    return chances.computeIfAbsent(block, this::compute);
  }

  private SequencedMap<BasicBlock, Double> compute(BasicBlock block) {
    Terminator terminator = block.terminator();
    List<Long> profile = weightsOf(terminator);
    SequencedMap<BasicBlock, Double> weights = new LinkedHashMap<>();
    for (int i = 0; i < terminator.successorCount(); i++) {
      weights.merge(
          terminator.successor(i),
          profile.isEmpty() ? weight(terminator, i) : profile.get(i),
          Double::sum);
    }
    double total = weights.values().stream().mapToDouble(Double::doubleValue).sum();
    weights.replaceAll((_, weight) -> weight / total);
    return weights;
  }

  private double weight(Terminator terminator, int index) {
    BasicBlock target = terminator.successor(index);
    if (target.isExceptionPad() || callsColdFunction(target)) {
      return RARE;
    }
    if (!(terminator instanceof Branch branch)) {
      return 1;
    }
    return (index == 0 ? odds(branch.condition(), 0) : 1) * appeal(branch.block(), target);
  }

  private static boolean callsColdFunction(BasicBlock block) {
    return block.instructions().stream()
        .anyMatch(
            instruction -> instruction instanceof CallSite call && call.has(AttributeKind.COLD));
  }

  /** How much more or less often than its rival a successor is chosen, by where it leads. */
  private double appeal(BasicBlock from, BasicBlock target) {
    BasicBlock next = target.singleSuccessor() == null ? target : target.singleSuccessor();
    for (BasicBlock block : List.of(target, next)) {
      Loop entered = loops.loopHeadedBy(block);
      if (entered != null && !entered.contains(from)) {
        return 4;
      }
    }
    return next.terminator() instanceof Return ? 0.3 : 1;
  }

  /** The odds in favour of a condition. */
  private static double odds(Value condition, int depth) {
    if (condition instanceof IntCompare test) {
      return odds(test);
    }
    if (condition instanceof FloatCompare test) {
      return switch (test.predicate()) {
        case OEQ, UEQ -> 0.25;
        case ONE, UNE -> 4;
        case UNO -> RARE;
        case ORD -> 1 / RARE;
        default -> 1;
      };
    }
    for (boolean holds : List.of(true, false)) {
      List<Conjunct> parts = depth < 4 ? Conjunct.partsOf(condition, holds) : List.of();
      double chance = 1;
      for (Conjunct part : parts) {
        double odds = odds(part.condition(), depth + 1);
        chance *= (part.holds() ? odds : 1) / (odds + 1);
      }
      if (!parts.isEmpty()) {
        return holds ? chance / (1 - chance) : (1 - chance) / chance;
      }
    }
    return 1;
  }

  private static double odds(IntCompare test) {
    IntPredicate predicate = test.predicate();
    if (test.left() instanceof Call hint
        && hint.intrinsic() == Intrinsic.EXPECT
        && hint.argument(1) instanceof IntConstant expected
        && test.right() instanceof IntConstant other) {
      return predicate.apply(expected.value(), other.value()) ? 1 / RARE : RARE;
    }
    if (predicate.isEquality()) {
      double equal = test.left().type() instanceof PointerType ? 0.25 : 0.5;
      return predicate == IntPredicate.EQ ? equal : 1 / equal;
    }
    if (predicate.isSigned()
        && test.right() instanceof IntConstant limit
        && (limit.isZero() || limit.isAllOnes() || limit.isOne())) {
      return predicate.isLess() ? 0.3 : 1 / 0.3;
    }
    return 1;
  }
}
