package dev.assay.transform.cfg;

import dev.assay.analysis.Definedness;
import dev.assay.arith.IntOp;
import dev.assay.cost.Cost;
import dev.assay.cost.Decision;
import dev.assay.cost.Estimate;
import dev.assay.ir.Attachments;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Branch;
import dev.assay.ir.Builder;
import dev.assay.ir.Constants;
import dev.assay.ir.FloatCompare;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntCompare;
import dev.assay.ir.Lists;
import dev.assay.ir.Opcode;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import dev.assay.transform.edit.Annotations;
import dev.assay.transform.edit.DeadCode;
import dev.assay.transform.edit.Edges;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Joins two branches in a row that have a target in common.
 *
 * <pre>
 * head: br %a, %next, %common
 * next: %b = ...                    =>   head: %b = ...
 *       br %b, %other, %common                 br (select %a, %b, false), %other, %common
 * </pre>
 *
 * <p>Two bounds on one integer become a {@link JointTest}.
 */
final class MergedConditions {
  private static final int MAX_PRICED = 12;

  /**
   * @param joint one compare that says whether {@link #other} is reached, if there is one
   */
  private record Plan(
      Branch first,
      Branch second,
      BasicBlock common,
      List<Instruction> code,
      Selects selects,
      @Nullable JointTest joint) {
    boolean firstGoesOn() {
      return first.ifFalse() == common;
    }

    boolean secondGoesOn() {
      return second.ifFalse() == common;
    }

    BasicBlock other() {
      return secondGoesOn() ? second.ifTrue() : second.ifFalse();
    }

    /** Those of reaching {@link #other}. */
    Odds odds() {
      return new Odds(
          Odds.of(first).of(firstGoesOn()) * Odds.of(second).of(secondGoesOn()),
          Odds.of(first).stated() || Odds.of(second).stated());
    }
  }

  private final Site site;

  MergedConditions(Site site) {
    this.site = site;
  }

  boolean merge(BasicBlock head) {
    if (!(head.terminator() instanceof Branch first)) {
      return false;
    }
    for (int way = 0; way < 2; way++) {
      Plan plan = plan(first, first.successor(way), first.successor(1 - way));
      Prices prices =
          site.pricesFor(
              plan != null && plan.joint() != null
                  ? Feature.MERGE_BOUNDS
                  : Feature.MERGE_CONDITIONS);
      if (plan != null && prices != null && site.decide(plan.second(), decision(plan, prices))) {
        emit(plan);
        return true;
      }
    }
    return false;
  }

  private @Nullable Plan plan(Branch first, BasicBlock next, BasicBlock common) {
    BasicBlock head = first.block();
    if (next.singlePredecessor() != head
        || next == head
        || next.isAddressTaken()
        || next.size() > MAX_PRICED + site.bonus().value()
        || !(next.terminator() instanceof Branch second)
        || (second.ifTrue() == common) == (second.ifFalse() == common)) {
      return null;
    }
    List<Instruction> code = next.instructions().subList(0, next.size() - 1);
    if (!Lists.allMatch(code, instruction -> Precedent.canSpeculate(instruction, head, site))) {
      return null;
    }
    boolean goesOn = first.ifTrue() == next;
    return new Plan(
        first,
        second,
        common,
        code,
        new Selects(first, common, goesOn ? next : head, goesOn ? head : next),
        JointTest.of(first, goesOn, second, second.ifFalse() == common, site.loopOf(head)));
  }

  private Decision decision(Plan plan, Prices prices) {
    Odds odds = Odds.of(plan.first());
    Estimate code = prices.ofAll(plan.code());
    Estimate logic = prices.arithmetic(Opcode.AND, Type.I1).labelled("joining the conditions");
    Estimate total = code.plus(plan.selects().price(prices));
    if (plan.joint() == null) {
      total = total.plus(logic);
    } else {
      total = total.plus(plan.joint().price(prices));
      for (Branch branch : List.of(plan.first(), plan.second())) {
        if (branch.condition() instanceof Instruction test && test.hasOneUse()) {
          total = total.minus(prices.of(test));
        }
      }
    }
    double reached = odds.of(plan.firstGoesOn());
    Estimate saved =
        prices
            .branch(odds)
            .plus(
                prices
                    .sometimes(code.plus(prices.branch(Odds.of(plan.second()))), reached)
                    .labelled("second test"))
            .minus(prices.branch(plan.odds()).labelled("merged branch"));
    Cost budget = site.bonus().plus(logic.total()).plus(prices.compare(Type.I32).total());
    Decision decision =
        Decision.byBudget(
            "merge the condition of "
                + Prices.label(plan.second().block())
                + " into the one before",
            plan.second(),
            total,
            saved,
            budget);
    if (decision.taken()
        && plan.joint() == null
        && !prices.onlySizeCounts()
        && site.leavesLoop(plan.first().block())) {
      return decision.overruled(false, "a loop's exit test is well predicted");
    }
    if (decision.taken()
        && site.trustsPredictor(plan.first())
        && !plan.selects().price(prices).total().isZero()) {
      return decision.overruled(false, "its select would run each time, to spare one test");
    }
    return plan.joint() != null && reached >= 0.5 ? decision : odds.temper(decision, prices);
  }

  private static void emit(Plan plan) {
    Branch first = plan.first();
    Branch second = plan.second();
    BasicBlock head = first.block();
    BasicBlock next = second.block();
    BasicBlock other = plan.other();
    Odds odds = plan.odds();
    plan.code().forEach(instruction -> Annotations.speculateBefore(instruction, first));
    plan.selects().emit(head);
    Builder builder = Builder.before(first).from(second);
    boolean onTrue = plan.joint() != null || plan.firstGoesOn();
    Value condition = plan.joint() != null ? plan.joint().emit(builder) : both(plan, builder);
    Branch merged = builder.branch(condition, other, plan.common());
    if (odds.stated()) {
      Odds.setShares(merged, List.of(odds.of(true), odds.of(false)));
    }
    if (!onTrue) {
      merged.swapSuccessors();
    }
    Branch latch = second.metadata().has(Attachments.LOOP) ? second : first;
    boolean twoLoops = other == head;
    merged.setMetadata(
        Attachments.LOOP, twoLoops && latch == first ? null : latch.metadata(Attachments.LOOP));
    Edges.addPhiEntries(other, head, next);
    List<Value> conditions = List.of(first.condition(), second.condition());
    first.erase();
    next.erase();
    DeadCode.eraseIfDead(conditions);
  }

  /**
   * The condition that keeps the first branch's sense. A select stops poison in the second from
   * mattering where it was not tested.
   */
  private static Value both(Plan plan, Builder builder) {
    Value first = plan.first().condition();
    Value second = plan.second().condition();
    if (plan.firstGoesOn() != plan.secondGoesOn()) {
      second = inverse(second, builder);
    }
    if (Definedness.isNeverPoison(second) || Definedness.impliesPoison(second, first)) {
      return builder
          .named("or.cond")
          .binary(plan.firstGoesOn() ? IntOp.AND : IntOp.OR, first, second);
    }
    return builder
        .named("or.cond")
        .select(
            first,
            plan.firstGoesOn() ? second : Constants.TRUE,
            plan.firstGoesOn() ? Constants.FALSE : second);
  }

  private static Value inverse(Value condition, Builder builder) {
    if (condition instanceof IntCompare test && test.hasOneUse()) {
      test.setPredicate(test.predicate().inverse());
    } else if (condition instanceof FloatCompare test && test.hasOneUse()) {
      test.setPredicate(test.predicate().inverse());
    } else {
      return builder.not(condition);
    }
    return condition;
  }
}
