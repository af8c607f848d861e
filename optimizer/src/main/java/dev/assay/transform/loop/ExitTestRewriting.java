package dev.assay.transform.loop;

import dev.assay.analysis.scev.HeaderPhi;
import dev.assay.analysis.scev.ScalarEvolution;
import dev.assay.analysis.scev.Scev;
import dev.assay.cost.Cost;
import dev.assay.cost.CostModel;
import dev.assay.cost.Decision;
import dev.assay.cost.Estimate;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntCompare;
import dev.assay.ir.Opcode;
import dev.assay.ir.Value;
import dev.assay.ir.flow.Loop;
import dev.assay.pass.PassContext;
import dev.assay.transform.loop.expand.Expander;
import dev.assay.transform.loop.expand.PoisonCover;
import dev.assay.transform.loop.expand.Recipe;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Rewrites an exit test as an equality on a counter. That pays if a counter was there only to be
 * tested; otherwise it is done only if the limit is at hand.
 */
final class ExitTestRewriting {
  private ExitTestRewriting() {}

  static void run(Loop loop, ScalarEvolution evolution, PassContext context, CostModel model) {
    List<HeaderPhi> counters = CounterMerging.of(loop, evolution);
    // One test at a time: what made a counter safe to branch on may have been another test.
    for (ExitTest test : ExitTest.of(loop, evolution)) {
      HeaderPhi tested =
          counters.stream()
              .filter(
                  counter ->
                      test.compare().operands().stream()
                          .anyMatch(
                              operand ->
                                  operand == counter.phi() || operand.equals(counter.next())))
              .findFirst()
              .orElse(null);
      boolean onlyTested = tested != null && isOnlyTested(tested, test.compare());
      List<HeaderPhi> choices =
          new ArrayList<>(
              onlyTested
                  ? counters.stream().filter(other -> !isOnlyTested(other, test.compare())).toList()
                  : List.of());
      if (tested != null && !test.compare().predicate().isEquality()) {
        choices.add(tested);
      }
      for (HeaderPhi counter : choices) {
        if (tryCounter(test, counter, !counter.equals(tested), evolution, context, model)) {
          return;
        }
      }
    }
  }

  private static boolean isOnlyTested(HeaderPhi counter, IntCompare compare) {
    return counter.next() instanceof Instruction next
        && Stream.concat(counter.phi().users().stream(), next.users().stream())
            .allMatch(user -> user == compare || user == next || user == counter.phi());
  }

  private static boolean tryCounter(
      ExitTest test,
      HeaderPhi counter,
      boolean freesAnother,
      ScalarEvolution evolution,
      PassContext context,
      CostModel model) {
    Loop loop = test.loop();
    Value value =
        evolution.loops().dominators().dominates(counter.next(), test.branch())
            ? counter.next()
            : counter.phi();
    Scev.AddRec recurrence = evolution.affine(value, loop);
    Scev limit =
        recurrence == null || evolution.algebra().bits(recurrence) > model.registerBits()
            ? null
            : test.limitOf(recurrence, evolution);
    PoisonCover cover = PoisonCover.replacing(test.compare(), test.branch(), evolution);
    if (limit == null || !cover.test(value)) {
      return false;
    }
    Instruction entry = Objects.requireNonNull(loop.preheader()).terminator();
    Expander expander = new Expander(evolution, model, Expander.Mode.CANONICAL);
    Recipe recipe = expander.plan(limit, entry, cover);
    if (!Expander.canEmit(recipe)
        || recipe.contains(Recipe::isPinned)
        || !(freesAnother || recipe instanceof Recipe.Given)) {
      return false;
    }
    Cost budget = Cost.of(context.value(IndVars.BUDGET));
    Estimate saved =
        !freesAnother
            ? Estimate.FREE
            : model
                .arithmetic(
                    Opcode.ADD,
                    evolution.algebra().integerType(test.compare().left().type()),
                    Expander.COST_KIND)
                .times(LoopCosts.expectedIterations(loop, evolution));
    if (!context.decide(
        Decision.byBudget(
            "end " + Labels.of(loop) + " by an equality test of " + Labels.of((Instruction) value),
            entry,
            expander.price(recipe, entry, budget),
            saved,
            budget))) {
      return false;
    }
    test.rewrite(value, expander.emit(recipe, entry));
    return true;
  }
}
