package dev.assay.transform.loop.reduce;

import dev.assay.analysis.scev.ScalarEvolution;
import dev.assay.cost.Cost;
import dev.assay.cost.CostModel;
import dev.assay.cost.Decision;
import dev.assay.cost.Estimate;
import dev.assay.ir.Function;
import dev.assay.ir.flow.Loop;
import dev.assay.pass.Pass;
import dev.assay.pass.PassContext;
import dev.assay.pass.Tunable;
import dev.assay.transform.loop.Labels;
import dev.assay.transform.loop.Lcssa;
import dev.assay.transform.loop.LoopSimplify;
import java.util.List;

/**
 * Chooses each loop's counters anew, for the target's registers and addressing modes. Inner loops
 * come first; what they need before they start then counts among the uses of the loop around them.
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
    List<Loop> loops =
        LoopSimplify.candidates(context.analyses().loops()).stream()
            .filter(Loop::isSimplified)
            .toList();
    loops.forEach(Lcssa::open);
    loops.forEach(loop -> reduce(loop, context, model));
  }

  private static void reduce(Loop loop, PassContext context, CostModel model) {
    ScalarEvolution evolution = context.get(ScalarEvolution.ANALYSIS);
    IvUses uses = new IvUses(loop, evolution, Long.SIZE);
    if (uses.uses().isEmpty()
        || uses.uses().size() > MAX_USES
        || uses.latch().terminator().isExceptionPad()
        || uses.uses().stream().anyMatch(use -> use.place().isExceptionPad())) {
      return;
    }
    Pressure pressure = new Pressure(uses, evolution, model);
    Charges charges = new Charges(uses, evolution, model, pressure.invariants());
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
    Rewrite rewrite = new Rewrite(uses, solution.formulae(), evolution, model);
    if (rewrite.isPossible()
        && context.decide(
            Decision.byGain(
                "run " + Labels.of(loop) + " on " + rewrite.summary(),
                loop.header().terminator(),
                total(solution.charges(), pressure),
                total(charges.ofOriginal(), pressure),
                MIN_GAIN))) {
      rewrite.apply();
    }
  }

  private static Estimate total(List<Charge> charges, Pressure pressure) {
    return Estimate.sum(charges.stream().map(Charge::estimate).toList())
        .plus(pressure.estimate((int) charges.stream().filter(Charge::holdsRegister).count()));
  }
}
