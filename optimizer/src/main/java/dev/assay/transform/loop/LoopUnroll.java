package dev.assay.transform.loop;

import dev.assay.analysis.Analyses;
import dev.assay.analysis.scev.ConstantIterations;
import dev.assay.analysis.scev.LoopCode;
import dev.assay.analysis.scev.ScalarEvolution;
import dev.assay.analysis.scev.Scev;
import dev.assay.analysis.scev.TripCount;
import dev.assay.cost.Cost;
import dev.assay.cost.CostKind;
import dev.assay.cost.CostModel;
import dev.assay.cost.Decision;
import dev.assay.cost.Estimate;
import dev.assay.ir.AttributeKind;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Branch;
import dev.assay.ir.Constants;
import dev.assay.ir.Function;
import dev.assay.ir.GetElementPtr;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntType;
import dev.assay.ir.Jump;
import dev.assay.ir.Lists;
import dev.assay.ir.Phi;
import dev.assay.ir.flow.Loop;
import dev.assay.pass.Pass;
import dev.assay.pass.PassContext;
import dev.assay.pass.Tunable;
import dev.assay.transform.edit.Cloner;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Replaces a loop by copies of its body, if it has a small constant bound and the copies fit a
 * size. Other small counted loops run several iterations for each test: see {@link
 * PartialUnrolling}.
 *
 * <pre>
 * for (i = 0; i &lt; 3; i++) a[i] = i;   =&gt;   a[0] = 0; a[1] = 1; a[2] = 2;
 * </pre>
 */
public final class LoopUnroll implements Pass {
  private static final Tunable<Integer> THRESHOLD =
      Tunable.ofInt(
          "unroll-threshold",
          200,
          "The largest size, in machine instructions, of a loop that is unrolled completely.");

  private static final int MAX_ITERATIONS = 1024;

  /** A loop that may well stop before its bound is unrolled only if that is this low. */
  private static final int MAX_UPPER_BOUND = 8;

  private final boolean partially;

  private LoopUnroll(boolean partially) {
    this.partially = partially;
  }

  /** {@code loop-unroll}. */
  public static LoopUnroll completeOrPartial() {
    return new LoopUnroll(true);
  }

  /** {@code loop-unroll-full}. */
  public static LoopUnroll completeOnly() {
    return new LoopUnroll(false);
  }

  @Override
  public String name() {
    return partially ? "loop-unroll" : "loop-unroll-full";
  }

  @Override
  public List<Tunable<?>> tunables() {
    return partially
        ? List.of(THRESHOLD, PartialUnrolling.THRESHOLD, PartialUnrolling.MAX_COUNT)
        : List.of(THRESHOLD);
  }

  @Override
  public void run(Function function, PassContext context) {
    CostModel model = context.costModel();
    Analyses analyses = context.analyses();
    LoopSimplify.simplify(analyses);
    if (model == null) {
      return;
    }
    LoopSimplify.forEachDepth(
        analyses,
        loops -> {
          ScalarEvolution evolution = context.get(ScalarEvolution.ANALYSIS);
          Map<Loop, Supplier<List<BasicBlock>>> edits = new LinkedHashMap<>();
          for (Loop loop : loops) {
            int iterations = iterations(loop, evolution);
            if (iterations > 0
                && IterationCopies.canCopy(loop)
                && context.decide(
                    decision(
                        loop, iterations, isCounted(evolution.tripCount(loop)), model, context))) {
              TripCount count = evolution.tripCount(loop);
              edits.put(loop, () -> unroll(loop, iterations, count));
            }
          }
          Folding.editClosed(function, edits, analyses);
        });
    if (partially) {
      RequestedUnrolling.run(function, context, model);
      PartialUnrolling.run(function, context, model);
    }
  }

  static boolean isForSize(Function function) {
    return function.has(AttributeKind.OPTSIZE) || function.has(AttributeKind.MINSIZE);
  }

  /**
   * The most runs of the header; 0 if that is not a small constant, or the loop is to stay a loop.
   */
  private static int iterations(Loop loop, ScalarEvolution evolution) {
    UnrollHints hints = UnrollHints.of(loop);
    if (hints.forbidden()) {
      return 0;
    }
    TripCount count = evolution.tripCount(loop);
    BigInteger max = count.maxBackedges();

    int most =
        hints.count() > 0
            ? Math.min(hints.count(), MAX_ITERATIONS)
            : isCounted(count) || hints.full() ? MAX_ITERATIONS : MAX_UPPER_BOUND;
    return max != null && max.compareTo(BigInteger.valueOf(most)) < 0 ? max.intValue() + 1 : 0;
  }

  /** Whether some test of the loop folds in every copy. */
  private static boolean isCounted(TripCount count) {
    return Lists.anyMatch(count.exits(), exit -> exit.count() instanceof Scev.Const);
  }

  private static Decision decision(
      Loop loop, int iterations, boolean counted, CostModel model, PassContext context) {
    Estimate rolled = LoopCosts.of(loop.blocks(), model, CostKind.CODE_SIZE);
    Cost budget =
        UnrollHints.of(loop).isRequested()
            ? UnrollHints.MAX_SIZE
            : isForSize(loop.header().function())
                ? rolled.total()
                : Cost.of(context.value(THRESHOLD));
    Decision decision =
        Decision.byBudget(
            "unroll " + Labels.of(loop) + " completely, " + iterations + " times",
            loop.header().terminator(),
            unrolledSize(loop, iterations, model, budget),
            rolled.times(iterations),
            budget);
    return decision.taken()
            && !counted
            && !UnrollHints.of(loop).isRequested()
            && !Cost.ZERO.isLessThan(decision.predictedGain())
        ? decision.overruled(false, "each copy would keep its test, and nothing folds")
        : decision;
  }

  /**
   * The size of the copies without what folds in each. Adding up stops once it is over the budget.
   */
  private static Estimate unrolledSize(Loop loop, int iterations, CostModel model, Cost budget) {
    ConstantIterations constants = new ConstantIterations(loop);
    Map<Instruction, Estimate> sizes = new LinkedHashMap<>();
    LoopCode.of(loop).stream()
        .filter(instruction -> !(instruction instanceof Phi || instruction instanceof Jump))
        .forEach(
            instruction ->
                sizes.put(instruction, model.instruction(instruction, CostKind.CODE_SIZE)));
    Estimate total = Estimate.FREE;
    for (int i = 0; i < iterations && total.total().fits(budget); i++) {
      for (Map.Entry<Instruction, Estimate> size : sizes.entrySet()) {
        if (!folds(size.getKey(), constants)) {
          total = total.plus(size.getValue());
        }
      }
      constants.advance();
    }
    return total;
  }

  private static boolean folds(Instruction instruction, ConstantIterations constants) {
    return switch (instruction) {
      case Branch branch -> constants.valueOf(branch.condition()) != null;
      case GetElementPtr address ->
          Lists.allMatch(address.indices(), index -> constants.valueOf(index) != null);
      default -> instruction.type() instanceof IntType && constants.valueOf(instruction) != null;
    };
  }

  /**
   * Peels all iterations but the last, for which the loop's own blocks serve. Returns all the
   * blocks.
   */
  private static List<BasicBlock> unroll(Loop loop, int iterations, TripCount count) {
    BasicBlock preheader = Objects.requireNonNull(loop.preheader());
    IterationCopies copies = new IterationCopies(loop, preheader, phi -> phi.valueFrom(preheader));
    for (int i = 0; i < iterations; i++) {
      Cloner cloner = i + 1 < iterations ? copies.append() : new Cloner("");
      for (TripCount.Exit exit : count.exits()) {
        if (exit.count() instanceof Scev.Const leavesAt
            && exit.block().terminator() instanceof Branch original) {
          boolean leaves = leavesAt.value().limited(iterations) == i;
          ((Branch) cloner.blockFor(exit.block()).terminator())
              .setCondition(Constants.bool(leaves != loop.contains(original.ifTrue())));
        }
      }
    }
    for (Phi phi : loop.header().phis()) {
      phi.setValueFrom(preheader, copies.carried(phi));
      phi.replaceIncomingBlock(preheader, copies.last());
    }
    LoopDeletion.cutBackEdge(loop);
    return Stream.concat(copies.blocks().stream(), loop.blocks().stream()).toList();
  }
}
