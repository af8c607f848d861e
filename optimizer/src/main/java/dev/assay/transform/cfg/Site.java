package dev.assay.transform.cfg;

import dev.assay.analysis.Speculation;
import dev.assay.analysis.simplify.Simplifier;
import dev.assay.cost.Cost;
import dev.assay.cost.CostModel;
import dev.assay.cost.Decision;
import dev.assay.ir.AttributeKind;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Branch;
import dev.assay.ir.Constant;
import dev.assay.ir.DataLayout;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.ir.Lists;
import dev.assay.ir.Phi;
import dev.assay.ir.flow.BlockOrder;
import dev.assay.ir.flow.Loop;
import dev.assay.ir.flow.LoopForest;
import dev.assay.pass.PassContext;
import dev.assay.pass.Tunable;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the rules share while they work on one function. */
final class Site {
  private record Question(Instruction at, String plan, Cost price) {}

  private final Function function;
  private final PassContext context;
  private final Set<Feature> features;
  private final int bonus;
  private final @Nullable Prices prices;
  private final Simplifier simplifier;
  private final Speculation speculation;
  private final Predictability predictability;
  private final Set<Question> refused = new HashSet<>();
  private final Set<BasicBlock> headers = new HashSet<>();
  private Agenda agenda = new Agenda(0, List.of());
  private LoopForest loops;
  private boolean reducible;

  Site(Function function, PassContext context, Set<Feature> features, int bonus) {
    this.function = function;
    this.context = context;
    this.features = features;
    this.bonus = bonus;
    CostModel model = context.costModel();
    prices = model == null ? null : new Prices(model, function);
    simplifier = new Simplifier(context.layout());
    speculation = new Speculation(function);
    predictability = new Predictability(function);
    loops = context.analyses().loops();
  }

  /** Finds the cycles afresh, and puts every block on a new agenda. */
  Agenda beginRound(int tiers) {
    loops = context.analyses().loops();
    BlockOrder order = loops.dominators().order();
    headers.clear();
    reducible = true;
    for (BasicBlock block : order.reversePostOrder()) {
      for (BasicBlock successor : block.successors()) {
        if (order.indexOf(successor) <= order.indexOf(block)) {
          headers.add(successor);
          reducible &= loops.dominators().dominates(successor, block);
        }
      }
    }
    agenda = new Agenda(tiers, order.reversePostOrder());
    return agenda;
  }

  Function function() {
    return function;
  }

  DataLayout layout() {
    return context.layout();
  }

  Simplifier simplifier() {
    return simplifier;
  }

  Speculation speculation() {
    return speculation;
  }

  boolean allows(Feature feature) {
    return features.contains(feature);
  }

  /** Null if the feature is off, or if there is no model to price it. */
  @Nullable Prices pricesFor(Feature feature) {
    return allows(feature) ? prices : null;
  }

  boolean isOptimizedForSize() {
    return function.has(AttributeKind.OPTSIZE) || function.has(AttributeKind.MINSIZE);
  }

  Cost budget(Tunable<Integer> threshold) {
    return Cost.of(context.value(threshold));
  }

  Cost bonus() {
    return Cost.of(bonus);
  }

  /** Whether some cycle, reducible or not, closes at this block. */
  boolean isHeader(BasicBlock block) {
    return headers.contains(block);
  }

  /**
   * Whether each cycle has one way in. If not, removing an edge can make a header of any block on
   * it.
   */
  boolean isReducible() {
    return reducible;
  }

  /** Says that the edges into one block now lead to another. */
  void replaced(BasicBlock old, BasicBlock heir) {
    if (headers.remove(old)) {
      headers.add(heir);
    }
  }

  /**
   * The innermost loop that held a block when the round began. It may guide a choice, but proves
   * nothing.
   */
  @Nullable Loop loopOf(BasicBlock block) {
    return loops.loopOf(block);
  }

  /** Whether a block decided, when the round began, if its loop goes on. */
  boolean leavesLoop(BasicBlock block) {
    Loop loop = loops.loopOf(block);
    return loop != null && loop.isExiting(block);
  }

  /**
   * Whether a branch without weights is to be left to the predictor, if selects would cost
   * anything.
   */
  boolean leavesToPredictor(Branch branch, BasicBlock join) {
    return trustsPredictor(branch)
        && (isHalfOfTest(join) || predictability.looksSteady(branch, join, loopOf(branch.block())));
  }

  /** Whether selects need more of a reason than that they fit a threshold. */
  boolean trustsPredictor(Branch branch) {
    return !allows(Feature.SPECULATE_STEADY) && !isOptimizedForSize() && !Odds.of(branch).stated();
  }

  /**
   * A back end splits an {@code &&} or {@code ||} that steers a branch, so the predictor keeps its
   * work.
   */
  private static boolean isHalfOfTest(BasicBlock join) {
    return join.terminator() instanceof Branch next
        && next.condition() instanceof Phi phi
        && phi.block() == join
        && Lists.anyMatch(phi.operands(), Constant.class::isInstance);
  }

  /** Has the rules look again at a block and at those next to it. */
  void disturb(BasicBlock block) {
    if (!block.isErased()) {
      agenda.add(block);
      block.predecessors().forEach(agenda::add);
      block.successors().forEach(agenda::add);
    }
  }

  void revisit(BasicBlock block) {
    agenda.add(block);
  }

  /**
   * Whether to carry out a plan. One that was refused is not recorded again while its price is the
   * same.
   */
  boolean decide(Instruction at, Decision decision) {
    var question = new Question(at, decision.plan(), decision.price().total());
    if (refused.contains(question)) {
      return false;
    }
    if (context.decide(decision)) {
      disturb(at.block());
      return true;
    }
    refused.add(question);
    return false;
  }
}
