package dev.assay.cost;

import dev.assay.arith.IntOp;
import dev.assay.arith.IntPredicate;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Branch;
import dev.assay.ir.IntBinary;
import dev.assay.ir.IntCompare;
import dev.assay.ir.IntConstant;
import dev.assay.ir.PointerType;
import dev.assay.ir.Return;
import dev.assay.ir.Terminator;
import dev.assay.ir.Value;
import dev.assay.ir.flow.Loop;
import dev.assay.ir.flow.LoopForest;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How likely a back end takes each edge to be. These are its habits, which decide the layout, and
 * not the best guess of what will happen, which is the business of the static counts.
 */
final class EdgeOdds {
  /** How often a loop is thought to go round. */
  static final double ITERATIONS = 32;

  private static final double UNLIKELY = 0.6;
  private static final double NEVER = 1e-6;

  private final LoopForest loops;
  private final BitSet doomed = new BitSet();

  EdgeOdds(LoopForest loops) {
    this.loops = loops;
    for (BasicBlock block : loops.dominators().reversePostOrder().reversed()) {
      doomed.set(
          block.id(),
          !(block.last() instanceof Return)
              && block.successors().stream().allMatch(next -> doomed.get(next.id())));
    }
  }

  /** The chance of each distinct successor, in the terminator's order. */
  Map<BasicBlock, Double> of(BasicBlock block) {
    Terminator terminator = block.terminator();
    List<Long> profile = terminator.metadata().branchWeights();
    Loop loop = loops.loopOf(block);
    boolean decided = block.successors().stream().anyMatch(next -> weight(loop, next) < 1);
    Map<BasicBlock, Double> chances = new LinkedHashMap<>();
    double total = 0;
    for (int i = 0; i < terminator.successorCount(); i++) {
      double weight =
          profile.size() == terminator.successorCount()
              ? profile.get(i) + NEVER
              : !decided && i == 0 && terminator instanceof Branch branch
                  ? odds(branch.condition())
                  : weight(loop, terminator.successor(i));
      chances.merge(terminator.successor(i), weight, Double::sum);
      total += weight;
    }
    double sum = total;
    chances.replaceAll((_, weight) -> weight / sum);
    return chances;
  }

  private double weight(@Nullable Loop from, BasicBlock to) {
    return doomed.get(to.id())
        ? NEVER
        : from != null && !from.contains(to) ? 1 / (ITERATIONS - 1) : 1;
  }

  /** Pointers are seldom equal, and integers are seldom zero or negative. */
  private static double odds(Value condition) {
    if (!(condition instanceof IntCompare test)) {
      return 1;
    }
    boolean small =
        test.right() instanceof IntConstant limit
            && (limit.isZero()
                || limit.isAllOnes()
                || (limit.isOne() && test.predicate() == IntPredicate.SLT));
    boolean oneBit =
        test.left() instanceof IntBinary mask
            && mask.op() == IntOp.AND
            && mask.right() instanceof IntConstant bits
            && bits.value().isPowerOfTwo();
    if (test.left().type() instanceof PointerType
        ? !test.predicate().isEquality()
        : !small || oneBit) {
      return 1;
    }
    return switch (test.predicate()) {
      case EQ, SLT -> UNLIKELY;
      case NE, SGT -> 1 / UNLIKELY;
      default -> 1;
    };
  }
}
