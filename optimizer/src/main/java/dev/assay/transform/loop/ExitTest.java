package dev.assay.transform.loop;

import dev.assay.analysis.scev.Algebra;
import dev.assay.analysis.scev.Progress;
import dev.assay.analysis.scev.ScalarEvolution;
import dev.assay.analysis.scev.Scev;
import dev.assay.analysis.scev.TripCount;
import dev.assay.arith.IntPredicate;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Branch;
import dev.assay.ir.Builder;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntCompare;
import dev.assay.ir.IntConstant;
import dev.assay.ir.MemoryAccess;
import dev.assay.ir.Value;
import dev.assay.ir.flow.Loop;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A condition that leaves a loop in a known iteration, and so could test any counter for its value
 * then.
 *
 * @param count that iteration, from 0
 * @param max a bound on it
 */
public record ExitTest(
    Loop loop, Branch branch, Instruction condition, Scev count, BigInteger max) {
  /** The tests of a loop that can be rewritten. */
  public static List<ExitTest> of(Loop loop, ScalarEvolution evolution) {
    List<TripCount.Exit> exits = evolution.tripCount(loop).exits();
    List<ExitTest> tests = new ArrayList<>();
    for (TripCount.Exit exit : exits) {
      Scev count = exit.count();
      BigInteger max = exit.max();
      if (count != null
          && max != null
          && exit.block().terminator() instanceof Branch branch
          && branch.condition() instanceof Instruction condition
          && condition.hasOneUse()
          && loop.defines(condition)) {
        tests.add(
            new ExitTest(
                loop,
                branch,
                condition,
                count,
                exits.size() == 1 ? boundByAccesses(loop, max, evolution) : max));
      }
    }
    return tests;
  }

  /**
   * A loop that must walk an object to the end of its count cannot go on for half the address
   * space.
   */
  private static BigInteger boundByAccesses(Loop loop, BigInteger max, ScalarEvolution evolution) {
    BigInteger bound = max;
    BasicBlock latch = loop.latch();
    for (BasicBlock block : loop.ownBlocks()) {
      if (latch == null || !evolution.loops().dominators().dominates(block, latch)) {
        continue;
      }
      for (Instruction instruction : block) {
        if (instruction instanceof MemoryAccess access
            && !access.access().isVolatile()
            && evolution.layout().storeSize(access.accessType()) > 0
            && evolution.of(access.pointer()) instanceof Scev.AddRec address
            && address.loop() == loop
            && address.isAffine()
            && address.step() instanceof Scev.Const step) {
          BigInteger half = BigInteger.ONE.shiftLeft(step.value().width() - 1);
          bound = bound.min(half.divide(step.value().signedValue().abs()).add(BigInteger.ONE));
        }
      }
    }
    return bound.equals(max) || Progress.alwaysContinues(loop, evolution) ? bound : max;
  }

  /**
   * What a counter holds when the test leaves; null if it might hold that in an earlier iteration
   * too.
   */
  public @Nullable Scev limitOf(Scev.AddRec counter, ScalarEvolution evolution) {
    Algebra algebra = evolution.algebra();
    if (!(counter.step() instanceof Scev.Const step)
        || max.bitLength() > algebra.bits(counter) - step.value().trailingZeros()) {
      return null;
    }
    Scev iteration =
        evolution.atEntry(loop).resize(count, algebra.integerType(counter.type()), false);
    return algebra.add(counter.start(), algebra.mul(step, iteration));
  }

  /** Whether a compare only asks if a value is negative, which the add before it may have told. */
  public static boolean testsSign(IntCompare compare) {
    return (compare.predicate() == IntPredicate.SLT || compare.predicate() == IntPredicate.SGE)
        && compare.right() instanceof IntConstant limit
        && limit.isZero();
  }

  /** Makes the branch test a counter against its limit. The old condition is left without uses. */
  public void rewrite(Value counter, Value limit) {
    IntPredicate predicate = loop.contains(branch.ifTrue()) ? IntPredicate.NE : IntPredicate.EQ;
    branch.setCondition(
        Builder.before(branch)
            .from(condition)
            .named("exitcond")
            .compare(predicate, counter, limit));
  }
}
