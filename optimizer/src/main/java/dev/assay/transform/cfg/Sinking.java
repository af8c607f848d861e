package dev.assay.transform.cfg;

import dev.assay.analysis.Effects;
import dev.assay.cost.Decision;
import dev.assay.cost.Estimate;
import dev.assay.ir.AttributeKind;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Branch;
import dev.assay.ir.Call;
import dev.assay.ir.Cast;
import dev.assay.ir.Constant;
import dev.assay.ir.FloatBinary;
import dev.assay.ir.FloatCompare;
import dev.assay.ir.FloatNegate;
import dev.assay.ir.Function;
import dev.assay.ir.InlineAsm;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntBinary;
import dev.assay.ir.IntCompare;
import dev.assay.ir.Jump;
import dev.assay.ir.Lists;
import dev.assay.ir.Phi;
import dev.assay.ir.Store;
import dev.assay.transform.edit.Edges;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Moves the instruction that all predecessors of a join end with into the join. One operand may
 * differ, and gets a phi.
 *
 * <pre>
 * if (c) *p = a; else *p = b;   =>   *p = phi(a, b)
 * </pre>
 */
final class Sinking {
  private final Site site;

  Sinking(Site site) {
    this.site = site;
  }

  /** Sinks from all predecessors. */
  boolean sinkInto(BasicBlock join) {
    return join.predecessorCount() > 1 && sink(join.predecessors(), join);
  }

  /** Sinks from the two arms of a diamond whose join has other predecessors too. */
  boolean sinkDiamond(BasicBlock head) {
    if (!(head.terminator() instanceof Branch branch)) {
      return false;
    }
    BasicBlock join = Flattening.joinOf(branch.ifTrue(), head);
    return join != null
        && join == Flattening.joinOf(branch.ifFalse(), head)
        && join.predecessorCount() > 2
        && sink(branch.successors(), join);
  }

  private boolean sink(List<BasicBlock> sources, BasicBlock join) {
    Prices prices = site.pricesFor(Feature.SINK_COMMON_INSTS);
    if (prices == null || site.isHeader(join)) {
      return false;
    }
    List<Instruction> twins = new ArrayList<>();
    for (BasicBlock source : sources) {
      Instruction last = source.terminator() instanceof Jump jump ? jump.previous() : null;
      if (last == null
          || !Twins.canMerge(last)
          || (!twins.isEmpty() && !Twins.haveSameOperation(twins.getFirst(), last))) {
        return false;
      }
      twins.add(last);
    }
    Instruction first = twins.getFirst();
    int[] differing =
        IntStream.range(0, first.operandCount())
            .filter(i -> Lists.anyMatch(twins, twin -> !twin.operand(i).equals(first.operand(i))))
            .toArray();
    if (differing.length > 1 || !haveSameUse(twins, join)) {
      return false;
    }
    boolean splits = sources.size() < join.predecessorCount();
    if (differing.length == 1
        && !(canVary(twins, differing[0])
            && site.decide(first, decision(twins, differing[0], splits, prices)))) {
      return false;
    }
    emit(twins, differing, splits ? Edges.splitPredecessors(join, sources, "sink.split") : join);
    return true;
  }

  /** Whether the results are unused, or all go to one phi of the join and nowhere else. */
  private static boolean haveSameUse(List<Instruction> twins, BasicBlock join) {
    Instruction user = twins.getFirst().hasOneUse() ? twins.getFirst().onlyUser() : null;
    return (user instanceof Phi && user.block() == join)
        ? Lists.allMatch(
            twins,
            twin ->
                twin.hasOneUse()
                    && twin.onlyUser() == user
                    && twin.uses().getFirst().block() == twin.block())
        : Lists.noneMatch(twins, Instruction::hasUses);
  }

  /**
   * An address in a phi would hide its object from alias analysis and {@code sroa}, and no longer
   * fold into the access.
   */
  private static boolean canVary(List<Instruction> twins, int operand) {
    Instruction first = twins.getFirst();
    boolean constant = Lists.anyMatch(twins, twin -> twin.operand(operand) instanceof Constant);
    return switch (first) {
      case Store _ -> operand == 0;
      case Call call ->
          operand < call.argumentCount()
              && !(call.callee() instanceof InlineAsm)
              && first.operand(operand).type().isSized()
              && !call.argumentAttributes(operand).has(AttributeKind.SWIFTERROR)
              && !call.argumentAttributes(operand).has(AttributeKind.INALLOCA)
              && !(call.callee() instanceof Function callee
                  && callee.isIntrinsic()
                  && (constant || !Effects.of(call).isPure()));
      case IntBinary binary -> !constant || !(binary.op().isDivision() || binary.op().isShift());
      case FloatBinary _, FloatNegate _, IntCompare _, FloatCompare _, Cast _ -> true;
      default -> false;
    };
  }

  /**
   * Sinking saves space. It costs time only if a constant that an instruction held now needs a
   * register, if a cast leaves the load that did its work, or if it adds a jump.
   */
  private Decision decision(List<Instruction> twins, int operand, boolean splits, Prices prices) {
    Instruction first = twins.getFirst();
    Estimate added = splits ? prices.jump() : Estimate.FREE;
    for (Instruction twin : twins) {
      if (twin.operand(operand) instanceof Constant constant && !(twin instanceof Call)) {
        added =
            added.plus(
                prices.sometimes(
                    prices.model().constant(constant, prices.kind()), 1.0 / twins.size()));
      }
    }
    if (first instanceof Cast cast) {
      Estimate apart =
          prices.model().cast(cast.opcode(), cast.value().type(), cast.type(), prices.kind());
      Estimate folded = prices.of(cast);
      added =
          folded.total().isLessThan(apart.total())
              ? added.plus(apart.minus(folded).labelled("no longer folded"))
              : added;
    }
    String plan = "sink " + Prices.label(first) + " out of " + twins.size() + " blocks";
    Estimate one = prices.of(first);
    Estimate saved = prices.onlySizeCounts() ? one.times(twins.size()) : one;
    Decision decision = Decision.byBudget(plan, first, one.plus(added), saved, saved.total());
    if (decision.taken() && !site.allows(Feature.SINK_FOR_SIZE) && !site.isOptimizedForSize()) {
      decision = decision.overruled(false, "it saves only space");
    }
    return !decision.taken() && leavesOnlySelect(twins)
        ? decision.overruled(true, "it leaves a diamond that is a select")
        : decision;
  }

  private boolean leavesOnlySelect(List<Instruction> twins) {
    BasicBlock head = twins.getFirst().block().singlePredecessor();
    return twins.size() == 2
        && head != null
        && head.terminator() instanceof Branch branch
        && !Odds.of(branch).stated()
        && !site.leavesToPredictor(branch, twins.getFirst().block().terminator().successor(0))
        && Lists.allMatch(
            twins, twin -> twin.block().size() == 2 && twin.block().singlePredecessor() == head);
  }

  private void emit(List<Instruction> twins, int[] differing, BasicBlock join) {
    Instruction first = twins.getFirst();
    Instruction result = first.hasUses() ? first.onlyUser() : null;
    for (int operand : differing) {
      Phi phi = join.prepend(new Phi(first.operand(operand).type()));
      phi.setName(first.name().isEmpty() ? "sink" : first.name() + ".sink");
      twins.forEach(twin -> phi.addIncoming(twin.operand(operand), twin.block()));
      first.setOperand(operand, phi);
    }
    twins.forEach(twin -> twin.block().predecessors().forEach(site::revisit));
    first.insertBefore(join.firstNonPhi());
    if (result != null) {
      result.replaceAndErase(first);
    }
    Twins.merge(twins);
    site.disturb(join);
  }
}
