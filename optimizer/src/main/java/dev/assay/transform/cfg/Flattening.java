package dev.assay.transform.cfg;

import dev.assay.cost.Cost;
import dev.assay.cost.Decision;
import dev.assay.cost.Estimate;
import dev.assay.ir.Attachments;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Branch;
import dev.assay.ir.Builder;
import dev.assay.ir.Instruction;
import dev.assay.ir.Jump;
import dev.assay.ir.Lists;
import dev.assay.ir.MemoryAccess;
import dev.assay.ir.Store;
import dev.assay.ir.Value;
import dev.assay.transform.edit.Annotations;
import dev.assay.transform.edit.DeadCode;
import dev.assay.transform.edit.Edges;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs both sides of a triangle or a diamond, and picks the results with selects.
 *
 * <pre>
 *   head            head
 *   |  \           /    \            head: the arms' code,
 *   |  arm       arm    arm    =>    a select for each phi
 *   |  /           \    /              |
 *   join            join             join
 * </pre>
 *
 * <p>The arms' instructions, the selects and any constant expressions make one total, which is
 * compared once with the threshold. An arm may hold one store, to a place whose value is known: it
 * then stores a select of the new value and the old.
 */
final class Flattening {
  /** Longer arms are not even priced, unless the budget is that large. */
  private static final int MAX_PRICED = 16;

  /**
   * @param end the block from which this side enters the join: the arm, or the head if there is
   *     none
   */
  private record Side(BasicBlock end, List<Instruction> code) {}

  private record ConditionalStore(Store store, MemoryAccess earlier) {
    Value oldValue() {
      return earlier instanceof Store written ? written.value() : earlier;
    }
  }

  private record Plan(
      Branch branch,
      BasicBlock join,
      Side onTrue,
      Side onFalse,
      Selects selects,
      List<ConditionalStore> stores) {
    List<Side> arms() {
      return Lists.filter(List.of(onTrue, onFalse), side -> side.end() != branch.block());
    }
  }

  private final Site site;

  Flattening(Site site) {
    this.site = site;
  }

  boolean flatten(BasicBlock head) {
    Prices prices = site.pricesFor(Feature.SPECULATE_BLOCKS);
    Plan plan = prices != null && head.terminator() instanceof Branch branch ? plan(branch) : null;
    if (prices == null || plan == null || !site.decide(plan.branch(), decision(plan, prices))) {
      return false;
    }
    emit(plan);
    return true;
  }

  /** Where a block jumps to, if it is an arm: one that only {@code head} leads to. */
  static @Nullable BasicBlock joinOf(BasicBlock block, BasicBlock head) {
    return block.singlePredecessor() == head
            && block != head
            && !block.isAddressTaken()
            && block.terminator() instanceof Jump jump
        ? jump.target()
        : null;
  }

  private @Nullable Plan plan(Branch branch) {
    BasicBlock head = branch.block();
    BasicBlock afterTrue = joinOf(branch.ifTrue(), head);
    BasicBlock afterFalse = joinOf(branch.ifFalse(), head);
    BasicBlock join =
        afterTrue != null && (afterTrue == afterFalse || afterTrue == branch.ifFalse())
            ? afterTrue
            : afterFalse == branch.ifTrue() ? afterFalse : null;
    if (join == null) {
      return null;
    }
    List<ConditionalStore> stores = new ArrayList<>();
    Side onTrue = side(head, branch.ifTrue(), join, stores);
    Side onFalse = onTrue == null ? null : side(head, branch.ifFalse(), join, stores);
    return onTrue == null || onFalse == null
        ? null
        : new Plan(
            branch,
            join,
            onTrue,
            onFalse,
            new Selects(branch, join, onTrue.end(), onFalse.end()),
            stores);
  }

  private @Nullable Side side(
      BasicBlock head, BasicBlock arm, BasicBlock join, List<ConditionalStore> stores) {
    if (arm == join) {
      return new Side(head, List.of());
    }
    if (arm.size() > MAX_PRICED + (2 * budget(join).value())) {
      return null;
    }
    List<Instruction> code = arm.instructions().subList(0, arm.size() - 1);
    for (Instruction instruction : code) {
      if (instruction instanceof Store store) {
        MemoryAccess earlier =
            stores.isEmpty() ? Precedent.overwrittenBy(store, head, site.layout()) : null;
        if (earlier == null) {
          return null;
        }
        stores.add(new ConditionalStore(store, earlier));
      } else if (!Precedent.canSpeculate(instruction, head, site)) {
        return null;
      }
    }
    return new Side(arm, code);
  }

  private Cost budget(BasicBlock join) {
    return site.budget(
        join.predecessorCount() == 2 ? SimplifyCfg.TWO_ENTRY_THRESHOLD : SimplifyCfg.PHI_THRESHOLD);
  }

  private Decision decision(Plan plan, Prices prices) {
    Odds odds = Odds.of(plan.branch());
    Estimate onTrue = prices.ofAll(plan.onTrue().code());
    Estimate onFalse = prices.ofAll(plan.onFalse().code());
    Estimate total = onTrue.plus(onFalse).plus(plan.selects().price(prices));
    for (ConditionalStore conditional : plan.stores()) {
      total =
          total.plus(
              prices.select(conditional.store().value(), conditional.oldValue(), "the store"));
    }
    if (plan.arms().size() == 2) {
      total = total.minus(prices.jump().labelled("spared"));
    }
    boolean steady = site.leavesToPredictor(plan.branch(), plan.join());
    Estimate saved =
        (steady ? prices.branch() : prices.branch(odds))
            .plus(prices.sometimes(onTrue, odds.of(true)).labelled("when true"))
            .plus(prices.sometimes(onFalse, odds.of(false)).labelled("when false"));
    String name =
        "speculate " + String.join(" and ", Lists.map(plan.arms(), arm -> Prices.label(arm.end())));
    Decision decision = Decision.byBudget(name, plan.branch(), total, saved, budget(plan.join()));
    return steady && decision.taken() && !Cost.ZERO.isLessThan(decision.predictedGain())
        ? decision.overruled(false, "the branch looks well predicted, so keeping it costs no more")
        : odds.temper(decision, prices);
  }

  private static void emit(Plan plan) {
    Branch branch = plan.branch();
    BasicBlock head = branch.block();
    List<Side> arms = plan.arms();
    for (ConditionalStore conditional : plan.stores()) {
      Store store = conditional.store();
      Value old = conditional.oldValue();
      boolean onTrue = store.block() == branch.ifTrue();
      store.setOperand(
          0,
          Selects.before(
              store, branch, onTrue ? store.value() : old, onTrue ? old : store.value()));
    }
    for (Side arm : arms) {
      arm.end()
          .instructions()
          .subList(0, arm.end().size() - 1)
          .forEach(instruction -> Annotations.speculateBefore(instruction, branch));
    }
    if (arms.size() == 2) {
      Edges.addPhiEntries(plan.join(), head, arms.getFirst().end());
    }
    plan.selects().emit(head);
    Builder.before(branch)
        .jump(plan.join())
        .setMetadata(
            Attachments.LOOP, arms.getFirst().end().terminator().metadata(Attachments.LOOP));
    DeadCode.erase(branch);
    head.function().eraseBlocks(Lists.map(arms, Side::end));
  }
}
