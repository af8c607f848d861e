package dev.assay.transform.loop;

import dev.assay.analysis.Analyses;
import dev.assay.analysis.simplify.Simplifier;
import dev.assay.cost.Cost;
import dev.assay.cost.CostKind;
import dev.assay.cost.CostModel;
import dev.assay.cost.Decision;
import dev.assay.cost.Estimate;
import dev.assay.ir.Attachments;
import dev.assay.ir.AttributeKind;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Branch;
import dev.assay.ir.Constants;
import dev.assay.ir.DebugRecord;
import dev.assay.ir.Function;
import dev.assay.ir.GetElementPtr;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntConstant;
import dev.assay.ir.Jump;
import dev.assay.ir.Lists;
import dev.assay.ir.Load;
import dev.assay.ir.Opcode;
import dev.assay.ir.Phi;
import dev.assay.ir.Terminator;
import dev.assay.ir.Type;
import dev.assay.ir.Use;
import dev.assay.ir.Value;
import dev.assay.ir.flow.Loop;
import dev.assay.pass.Pass;
import dev.assay.pass.PassContext;
import dev.assay.pass.Tunable;
import dev.assay.transform.edit.Annotations;
import dev.assay.transform.edit.Cloner;
import dev.assay.transform.edit.Edges;
import dev.assay.transform.edit.SsaUpdater;
import dev.assay.transform.loop.expand.Expander;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * Moves a loop's test from its top to its bottom, behind a copy that guards the entry. An iteration
 * then takes one branch, and the body is sure to run once the preheader has.
 *
 * <pre>
 * while (test) body;   =&gt;   if (test) do body; while (test);
 * </pre>
 */
public final class LoopRotate implements Pass {
  private static final Tunable<Integer> MAX_HEADER_SIZE =
      Tunable.ofInt(
          "rotation-max-header-size",
          16,
          "The largest loop header, in machine instructions, that loop-rotate copies.");

  @Override
  public String name() {
    return "loop-rotate";
  }

  @Override
  public List<Tunable<?>> tunables() {
    return List.of(MAX_HEADER_SIZE);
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
          Map<Boolean, List<Loop>> byShape =
              loops.stream()
                  .filter(LoopRotate::canRotate)
                  .collect(Collectors.partitioningBy(LoopRotate::onlyStepsAfterTest));
          List<Loop> chosen =
              Lists.filter(
                  Objects.requireNonNull(byShape.get(false)),
                  loop -> context.decide(decision(loop, model, context)));
          chosen.forEach(loop -> Lcssa.close(loop, context.dominators()));
          chosen.forEach(loop -> rotate(loop, new Simplifier(context.layout())));
          Objects.requireNonNull(byShape.get(true)).forEach(LoopRotate::stepBeforeTest);
        });
    LoopSimplify.simplify(analyses);
  }

  private static boolean canRotate(Loop loop) {
    BasicBlock header = loop.header();
    BasicBlock latch = loop.latch();
    return loop.preheader() != null
        && latch != null
        && latch.terminator() instanceof Jump
        && header.terminator() instanceof Branch
        && loop.isExiting(header)
        && !header.isAddressTaken()
        && Lists.allMatch(header.instructions(), Cloner::canDuplicate);
  }

  /**
   * Whether the loop is like {@code while (a[i]) i++}: all its work is the test, and one counter's
   * step follows.
   */
  private static boolean onlyStepsAfterTest(Loop loop) {
    BasicBlock latch = Objects.requireNonNull(loop.latch());
    Instruction step = latch.first();
    return loop.blocks().size() == 2
        && latch.size() == 2
        && !latch.isAddressTaken()
        && (step.opcode() == Opcode.ADD || step instanceof GetElementPtr)
        && step.operandCount() == 2
        && step.operand(0) instanceof Phi counter
        && counter.block() == loop.header()
        && step.operand(1) instanceof IntConstant
        && Lists.anyMatch(loop.header().instructions(), Load.class::isInstance);
  }

  /** One step too many costs less than a copy of the test. */
  private static void stepBeforeTest(Loop loop) {
    BasicBlock header = loop.header();
    BasicBlock latch = Objects.requireNonNull(loop.latch());
    Terminator test = header.terminator();
    Annotations.speculateBefore(latch.first(), test);
    test.setMetadata(Attachments.LOOP, latch.terminator().metadata(Attachments.LOOP));
    header.phis().forEach(phi -> phi.addIncoming(phi.valueFrom(latch), header));
    test.replaceSuccessor(latch, header);
    header.function().eraseBlocks(List.of(latch));
  }

  /**
   * The copy runs in place of the header's first run, so it adds to the size and not to the time.
   */
  private static Decision decision(Loop loop, CostModel model, PassContext context) {
    Estimate size = LoopCosts.of(List.of(loop.header()), model, CostKind.CODE_SIZE);
    boolean smallest = loop.header().function().has(AttributeKind.MINSIZE);
    Decision bySize =
        Decision.byBudget(
            "rotate " + Labels.of(loop),
            loop.header().terminator(),
            size,
            Estimate.FREE,
            Cost.of(smallest ? 0 : context.value(MAX_HEADER_SIZE)));
    Decision decision =
        new Decision(
            bySize.plan(),
            bySize.place(),
            carrying(loop, model),
            model.branch(false, Expander.COST_KIND),
            bySize.threshold(),
            bySize.taken(),
            "the header's size: " + bySize.reason());
    return decision.taken()
            && !Cost.ZERO.isLessThan(decision.predictedGain())
            && !decision.price().total().isZero()
        ? decision.overruled(false, "carrying the header's values round costs as much as the jump")
        : decision;
  }

  /**
   * What the header computes for the body becomes a phi. That is free, except for a condition,
   * which leaves the flags, and for the next link of a walk whose last one is still needed.
   */
  private static Estimate carrying(Loop loop, CostModel model) {
    BasicBlock header = loop.header();
    Estimate total = Estimate.FREE;
    for (Instruction value : header) {
      boolean costs =
          value instanceof Phi phi
              ? phi.valueFrom(Objects.requireNonNull(loop.latch())) instanceof Load link
                  && link.block() == header
                  && isUsedBeyond(phi)
              : value.type().equals(Type.I1) && isUsedBeyond(value);
      if (costs) {
        total =
            total.plus(
                model
                    .arithmetic(Opcode.ADD, Type.I32, Expander.COST_KIND)
                    .labelled("copy of " + Labels.of(value)));
      }
    }
    return total;
  }

  private static boolean isUsedBeyond(Instruction value) {
    return Lists.anyMatch(value.uses(), use -> use.block() != value.block());
  }

  private static void rotate(Loop loop, Simplifier simplifier) {
    BasicBlock header = loop.header();
    BasicBlock preheader = Objects.requireNonNull(loop.preheader());
    BasicBlock latch = Objects.requireNonNull(loop.latch());
    Cloner cloner = new Cloner(".first");
    header.phis().forEach(phi -> cloner.map(phi, phi.valueFrom(preheader)));
    BasicBlock guard = cloner.copyBlocks(List.of(header), preheader).getFirst();
    for (BasicBlock successor : header.successors()) {
      successor
          .phis()
          .forEach(phi -> phi.addIncoming(cloner.valueFor(phi.valueFrom(header)), guard));
    }
    header.removePhiEntries(preheader);
    preheader.terminator().replaceSuccessor(header, guard);
    for (Instruction value : header.instructions()) {
      mergeWithCopy(value, cloner.valueFor(value), guard);
    }
    header
        .terminator()
        .setMetadata(Attachments.LOOP, latch.terminator().metadata(Attachments.LOOP));
    latch.terminator().setMetadata(Attachments.LOOP, null);
    Folding.fold(guard, simplifier);
    Edges.mergeIntoPredecessor(guard);
    Edges.mergeIntoPredecessor(header);
  }

  private static void mergeWithCopy(Instruction value, Value copy, BasicBlock guard) {
    List<Use> beyond = Lists.filter(value.uses(), use -> use.block() != value.block());
    List<DebugRecord> described =
        Lists.filter(value.debugUsers(), record -> record.instruction().block() != value.block());
    if (beyond.isEmpty() && described.isEmpty()) {
      return;
    }
    SsaUpdater updater = new SsaUpdater(value.type(), value.name());
    updater.define(value.block(), value);
    updater.define(guard, copy);
    beyond.forEach(updater::rewrite);
    // A debug record must not cause a phi, and the old value is no longer computed before it.
    described.forEach(
        record ->
            record.replaceValue(
                value,
                updater.insertedPhis().stream()
                    .filter(phi -> phi.block() == record.instruction().block())
                    .map(Value.class::cast)
                    .findFirst()
                    .orElse(Constants.poison(value.type()))));
  }
}
