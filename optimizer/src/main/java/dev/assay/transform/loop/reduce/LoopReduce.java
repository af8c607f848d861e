package dev.assay.transform.loop.reduce;

import dev.assay.analysis.scev.ScalarEvolution;
import dev.assay.cost.Cost;
import dev.assay.cost.CostModel;
import dev.assay.cost.Decision;
import dev.assay.cost.Estimate;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Function;
import dev.assay.ir.GetElementPtr;
import dev.assay.ir.IntBinary;
import dev.assay.ir.Lists;
import dev.assay.ir.flow.BlockOrder;
import dev.assay.ir.flow.Loop;
import dev.assay.pass.Pass;
import dev.assay.pass.PassContext;
import dev.assay.pass.Tunable;
import dev.assay.transform.loop.Labels;
import dev.assay.transform.loop.Lcssa;
import dev.assay.transform.loop.LoopCosts;
import dev.assay.transform.loop.LoopSimplify;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Chooses each loop's counters anew, for the target's registers and addressing modes. Inner loops
 * come first, and of those the later ones; what they need before they start then counts among the
 * uses of the loops around and before them.
 *
 * <pre>
 * for (i = 0; i &lt; n; i++) a[i] = b[i];
 *   =&gt;  for (i = -n; i != 0; i++) (a + n)[i] = (b + n)[i];      with a scaled index
 *   =&gt;  for (; n != 0; n--) *a++ = *b++;                         with post-increment
 * </pre>
 */
public final class LoopReduce implements Pass {
  private static final Tunable<Integer> EFFORT =
      Tunable.ofInt(
          "lsr-complexity-limit",
          600,
          "The most sets of counters that loop-reduce prices for one loop.");

  private static final int MAX_USES = 400;

  /** A smaller gain in one iteration is within the error of the estimates. */
  private static final Cost MIN_GAIN = Cost.of(0.1);

  /**
   * New counters tend to cost the code around the loop a spill or a move, which no formula shows.
   */
  private static final Cost DISTURBANCE = Cost.of(2);

  /** A loop that could not gain more than this in all its iterations does not repay any set-up. */
  private static final Cost MIN_STAKE = Cost.of(4.5);

  @Override
  public String name() {
    return "loop-reduce";
  }

  @Override
  public List<Tunable<?>> tunables() {
    return List.of(EFFORT);
  }

  @Override
  public void run(Function function, PassContext context) {
    LoopSimplify.simplify(context.analyses());
    CostModel model = context.costModel();
    if (model == null) {
      return;
    }
    Lists.filter(LoopSimplify.candidates(context.analyses().loops()), Loop::isSimplified)
        .forEach(Lcssa::open);
    LoopSimplify.forEachDepth(
        context.analyses(),
        loops -> {
          // A rewrite changes only what its loop dominates, so the analysis stays true for the
          // loops before it.
          ScalarEvolution evolution = context.get(ScalarEvolution.ANALYSIS);
          BlockOrder order = context.dominators().order();
          List<Loop> worthwhile =
              Lists.filter(
                  loops,
                  loop ->
                      loop.isSimplified()
                          && (!LoopCosts.isRemainder(loop) || computesIndices(loop)));
          worthwhile.sort(Comparator.comparingInt(loop -> -order.indexOf(loop.header())));
          worthwhile.forEach(loop -> reduce(loop, evolution, context, model));
        });
  }

  /** A few iterations repay new counters only if they do more with the old ones than step them. */
  private static boolean computesIndices(Loop loop) {
    return Lists.anyMatch(
        loop.header().phis(),
        phi ->
            Lists.anyMatch(
                phi.users(),
                user ->
                    user instanceof IntBinary index
                        && loop.defines(index)
                        && !(loop.defines(index.left()) && loop.defines(index.right()))
                        && !phi.operands().contains(index)
                        && index.onlyUser() instanceof GetElementPtr));
  }

  private static void reduce(
      Loop loop, ScalarEvolution evolution, PassContext context, CostModel model) {
    IvUses uses = new IvUses(loop, evolution, Long.SIZE);
    if (uses.uses().isEmpty()
        || uses.uses().size() > MAX_USES
        || uses.latch().terminator().isExceptionPad()
        || Lists.anyMatch(uses.uses(), use -> use.place().isExceptionPad())) {
      return;
    }
    Pressure pressure = new Pressure(uses, evolution, model);
    Charges charges = new Charges(uses, evolution, model, pressure.invariants());
    List<Charge> original = charges.ofOriginal();
    Estimate before = total(original, pressure);
    if (before.total().minus(charges.least()).times(uses.iterations()).isLessThan(MIN_STAKE)) {
      return;
    }
    Search.Solution solution =
        new Search(
                uses,
                new Formulae(uses, evolution, model),
                charges,
                pressure,
                context.value(EFFORT))
            .best();
    if (solution == null) {
      return;
    }
    Rewrite rewrite = new Rewrite(uses, solution, evolution, model);
    if (rewrite.isPossible()
        && context.decide(
            Decision.byGain(
                "run " + Labels.of(loop) + " on " + rewrite.summary(),
                loop.header().terminator(),
                total(solution.charges(), pressure).plus(doubt(original, solution.charges())),
                before.plus(charges.ofFreedSetUp(rewrite.reused())),
                MIN_GAIN.plus(DISTURBANCE.times(1 / uses.iterations()))))) {
      rewrite.apply();
    }
  }

  /**
   * A block under a condition may run twice as often as guessed , which matters where the plan adds
   * work.
   */
  private static Estimate doubt(List<Charge> before, List<Charge> after) {
    Map<BasicBlock, Double> added = new LinkedHashMap<>();
    for (int sign : List.of(1, -1)) {
      for (Charge charge : sign > 0 ? after : before) {
        if (charge.condition() != null) {
          added.merge(charge.condition(), sign * charge.value(), Double::sum);
        }
      }
    }
    double doubt = added.values().stream().mapToDouble(work -> Math.max(0, work)).sum();
    return doubt == 0
        ? Estimate.FREE
        : Estimate.of("doubt about conditional blocks", Cost.of(doubt));
  }

  private static Estimate total(List<Charge> charges, Pressure pressure) {
    return Estimate.sum(Lists.map(charges, Charge::estimate))
        .plus(pressure.estimate((int) Lists.count(charges, Charge::holdsRegister)));
  }
}
