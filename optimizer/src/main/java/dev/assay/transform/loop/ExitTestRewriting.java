package dev.assay.transform.loop;

import dev.assay.analysis.scev.Conjunct;
import dev.assay.analysis.scev.HeaderPhi;
import dev.assay.analysis.scev.ScalarEvolution;
import dev.assay.analysis.scev.Scev;
import dev.assay.cost.Cost;
import dev.assay.cost.CostModel;
import dev.assay.cost.Decision;
import dev.assay.cost.Estimate;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntCompare;
import dev.assay.ir.Lists;
import dev.assay.ir.Opcode;
import dev.assay.ir.Value;
import dev.assay.ir.flow.Loop;
import dev.assay.pass.PassContext;
import dev.assay.transform.loop.expand.Expander;
import dev.assay.transform.loop.expand.PoisonCover;
import dev.assay.transform.loop.expand.Recipe;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Rewrites an exit test as one equality on a counter. That pays if a counter was there only to be
 * tested, or if the test had several parts; otherwise it is done only if the limit is at hand.
 */
final class ExitTestRewriting {
  private final Loop loop;
  private final ScalarEvolution evolution;
  private final PassContext context;
  private final CostModel model;

  ExitTestRewriting(Loop loop, ScalarEvolution evolution, PassContext context, CostModel model) {
    this.loop = loop;
    this.evolution = evolution;
    this.context = context;
    this.model = model;
  }

  /**
   * Rewrites one test at most: what made a counter safe to branch on may have been another test.
   */
  void run() {
    List<HeaderPhi> counters = CounterMerging.of(loop, evolution);
    for (ExitTest test : ExitTest.of(loop, evolution)) {
      if (test.condition() instanceof IntCompare compare
          ? rewriteCompare(test, compare, counters)
          : rewriteCompound(test, counters)) {
        return;
      }
    }
  }

  private boolean rewriteCompare(ExitTest test, IntCompare compare, List<HeaderPhi> counters) {
    HeaderPhi tested =
        Lists.find(
            counters,
            counter ->
                compare.operands().contains(counter.phi())
                    || compare.operands().contains(counter.next()));
    if (tested == null) {
      return false;
    }
    Estimate increment =
        model.arithmetic(
            Opcode.ADD, evolution.algebra().integerType(tested.phi().type()), Expander.COST_KIND);
    return (isOnlyTested(tested, compare)
            && Lists.anyMatch(
                counters,
                other -> !isOnlyTested(other, compare) && tryCounter(test, other, increment)))
        || (!compare.predicate().isEquality()
            && !ExitTest.testsSign(compare)
            && tryCounter(test, tested, Estimate.FREE));
  }

  /** {@code i < n && i < 258} becomes one test against the lesser limit. */
  private boolean rewriteCompound(ExitTest test, List<HeaderPhi> counters) {
    boolean stays = loop.contains(test.branch().ifTrue());
    return Conjunct.partsOf(test.condition(), stays).size() > 1
        && Lists.anyMatch(
            counters,
            counter ->
                tryCounter(
                    test,
                    counter,
                    model
                        .compare(counter.phi().type(), Expander.COST_KIND)
                        .plus(model.branch(true, Expander.COST_KIND))));
  }

  private static boolean isOnlyTested(HeaderPhi counter, IntCompare compare) {
    return counter.next() instanceof Instruction next
        && Stream.concat(counter.phi().users().stream(), next.users().stream())
            .allMatch(user -> user == compare || user == next || user == counter.phi());
  }

  /**
   * Tests a counter if that is safe and its limit is cheap, given what each iteration would save.
   */
  private boolean tryCounter(ExitTest test, HeaderPhi counter, Estimate savedEachTime) {
    Value value =
        evolution.loops().dominators().dominates(counter.next(), test.branch())
            ? counter.next()
            : counter.phi();
    Scev.AddRec recurrence = evolution.affine(value, loop);
    Scev limit =
        recurrence == null || evolution.algebra().bits(recurrence) > model.registerBits()
            ? null
            : test.limitOf(recurrence, evolution);
    PoisonCover cover = PoisonCover.replacing(test.condition(), test.branch(), evolution);
    if (limit == null || !cover.test(value) || !cover.allowsComparing(value, limit)) {
      return false;
    }
    Instruction entry = Objects.requireNonNull(loop.preheader()).terminator();
    Expander expander = new Expander(evolution, model, Expander.Mode.CANONICAL);
    Recipe recipe = expander.plan(limit, entry, cover);
    if (!Expander.canEmit(recipe)
        || recipe.contains(Recipe::isPinned)
        || (savedEachTime.total().isZero() && !(recipe instanceof Recipe.Given))) {
      return false;
    }
    // A test of several parts has a limit for each.
    int parts = test.condition() instanceof IntCompare ? 1 : 2;
    Cost budget = Cost.of(context.value(IndVars.BUDGET)).times(parts);
    if (!context.decide(
        Decision.byBudget(
            "end " + Labels.of(loop) + " by an equality test of " + Labels.of((Instruction) value),
            entry,
            expander.price(recipe, entry, budget),
            savedEachTime.times(LoopCosts.expectedIterations(loop, evolution)),
            budget))) {
      return false;
    }
    test.rewrite(value, expander.emit(recipe, entry));
    return true;
  }
}
