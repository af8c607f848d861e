package dev.assay.analysis.count;

import dev.assay.arith.FloatPredicate;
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
import dev.assay.ir.Return;
import dev.assay.ir.Terminator;
import dev.assay.ir.Value;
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

  final EdgeCues cues;
  private final Weights fitted;
  private final Set<BasicBlock> doomed = new HashSet<>();
  private final Map<BasicBlock, SequencedMap<BasicBlock, Double>> chances = new HashMap<>();

  BranchOdds(Function function, LoopForest loops, Weights fitted) {
    this.fitted = fitted;
    cues = new EdgeCues(loops);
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

  static List<Long> weightsOf(Terminator terminator) {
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
      if (profile.isEmpty()) {
        weights.computeIfAbsent(
            terminator.successor(i),
            target -> isRare(block, target) ? RARE : fitted.factor(cues.of(block, target)));
      } else {
        weights.merge(terminator.successor(i), (double) profile.get(i), Double::sum);
      }
    }
    double total = weights.values().stream().mapToDouble(Double::doubleValue).sum();
    weights.replaceAll((_, weight) -> weight / total);
    return weights;
  }

  /** Whether the text itself says that an edge is hardly ever taken. */
  static boolean isRare(BasicBlock from, BasicBlock to) {
    return to.isExceptionPad()
        || callsColdFunction(to)
        || (from.terminator() instanceof Branch branch
            && isUnexpected(branch.condition(), branch.ifTrue() == to));
  }

  private static boolean isUnexpected(Value condition, boolean holds) {
    if (condition instanceof FloatCompare test) {
      return test.predicate() == (holds ? FloatPredicate.UNO : FloatPredicate.ORD);
    }
    return condition instanceof IntCompare test
        && test.left() instanceof Call hint
        && hint.intrinsic() == Intrinsic.EXPECT
        && hint.argument(1) instanceof IntConstant expected
        && test.right() instanceof IntConstant other
        && test.predicate().apply(expected.value(), other.value()) != holds;
  }

  private static boolean callsColdFunction(BasicBlock block) {
    return block.instructions().stream()
        .anyMatch(
            instruction -> instruction instanceof CallSite call && call.has(AttributeKind.COLD));
  }
}
