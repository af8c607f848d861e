package dev.assay.transform.loop;

import dev.assay.analysis.scev.LoopCode;
import dev.assay.analysis.scev.ScalarEvolution;
import dev.assay.cost.CostModel;
import dev.assay.ir.Function;
import dev.assay.ir.Lists;
import dev.assay.ir.flow.Loop;
import dev.assay.ir.flow.LoopForest;
import dev.assay.pass.Pass;
import dev.assay.pass.PassContext;
import dev.assay.pass.Tunable;
import dev.assay.transform.edit.DeadCode;
import java.util.List;
import java.util.function.Consumer;

/**
 * Simplifies induction variables: folds what their ranges settle, merges equal counters, widens
 * those that are extended, replaces values used after a loop by closed forms, and rewrites exit
 * tests.
 *
 * <pre>
 * for (int i = 0; i &lt; n; i++) { a[(long) i] = 0; s += b; }   =&gt;   for (long i = 0; i != n; i++) a[i] = 0;
 * return s;                                                       return s + n * b;
 * </pre>
 */
public final class IndVars implements Pass {
  static final Tunable<Integer> BUDGET =
      Tunable.ofInt(
          "scev-cheap-expansion-budget",
          4,
          "The basic operations that indvars may spend on one closed form.");

  private final boolean widens;

  public IndVars() {
    this(true);
  }

  private IndVars(boolean widens) {
    this.widens = widens;
  }

  @Override
  public String name() {
    return "indvars";
  }

  @Override
  public String spelling() {
    return widens ? name() : name() + "<no-widen>";
  }

  @Override
  public Pass with(String parameter) {
    return switch (parameter) {
      case "widen" -> new IndVars(true);
      case "no-widen" -> new IndVars(false);
      default -> Pass.super.with(parameter);
    };
  }

  @Override
  public List<Tunable<?>> tunables() {
    return List.of(BUDGET, ExitValueRewriting.POLICY, CounterWidening.ENABLED);
  }

  @Override
  public void run(Function function, PassContext context) {
    LoopSimplify.simplify(context.analyses());
    LoopForest loops = context.analyses().loops();
    List<Loop> simple = Lists.filter(LoopSimplify.candidates(loops), Loop::isSimplified);
    CostModel model = context.costModel();
    for (Loop loop : simple) {
      ExitTestNarrowing.run(loop);
      step(loop, context, evolution -> RangeFolding.run(loop, evolution));
      step(loop, context, evolution -> CounterMerging.run(loop, evolution));
      step(loop, context, evolution -> new ExitValueRewriting(loop, evolution, context).run());
    }
    if (model == null) {
      return;
    }
    boolean widening = widens && context.value(CounterWidening.ENABLED);
    // An inner loop's indices are made from the counters of the loops around it, so those come
    // first.
    for (Loop loop : simple.reversed()) {
      step(
          loop,
          context,
          evolution -> {
            CounterWidening counters = new CounterWidening(loop, evolution, context, model);
            if (widening) {
              counters.widenCounters();
            } else {
              counters.markCounters();
            }
          });
      step(loop, context, evolution -> CounterMerging.run(loop, evolution));
      step(
          loop,
          context,
          evolution -> {
            // A new exit test changes no other value, so one analysis serves both.
            new ExitTestRewriting(loop, evolution, context, model).run();
            if (widening) {
              new CounterWidening(loop, evolution, context, model).replaceExtensions();
            }
          });
      PhiNarrowing.run(loop, context, model);
    }
  }

  /**
   * A step works on an analysis of the code as it found it, so nothing is deleted until it is done.
   */
  private static void step(Loop loop, PassContext context, Consumer<ScalarEvolution> step) {
    Function function = loop.header().function();
    long version = function.modificationCount();
    step.accept(context.get(ScalarEvolution.ANALYSIS));
    if (function.modificationCount() != version) {
      DeadCode.sweep(LoopCode.of(loop));
    }
  }
}
