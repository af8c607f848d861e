package dev.assay.transform.cfg;

import dev.assay.analysis.simplify.Conditions;
import dev.assay.cost.Cost;
import dev.assay.cost.CostKind;
import dev.assay.cost.Decision;
import dev.assay.cost.Estimate;
import dev.assay.ir.Alloca;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Branch;
import dev.assay.ir.Constant;
import dev.assay.ir.Constants;
import dev.assay.ir.DebugRecord;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntCompare;
import dev.assay.ir.Lists;
import dev.assay.ir.Phi;
import dev.assay.ir.Switch;
import dev.assay.ir.Terminator;
import dev.assay.ir.Use;
import dev.assay.ir.Value;
import dev.assay.transform.edit.Cloner;
import dev.assay.transform.edit.DeadCode;
import dev.assay.transform.edit.Edges;
import dev.assay.transform.edit.SsaUpdater;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Gives the predecessors for which a block's branch is sure to go one way their own copy of the
 * block, which jumps there.
 *
 * <pre>
 * a: br %test                                      a: br %no
 * test: %c = phi [ false, %a ], [ %x, %b ]    =>   test: br %x, %yes, %no
 *       br %c, %yes, %no
 * </pre>
 *
 * <p>It stays clear of loop headers, where a copy would be a second way into the loop.
 */
final class JumpThreading {
  private static final int MAX_PRICED = 12;

  private final Site site;

  /** Copies could otherwise be copied without end. */
  private int remaining;

  JumpThreading(Site site) {
    this.site = site;
    this.remaining = 2 * site.function().blockCount();
  }

  /** Threads the edges on which the block's phis settle its branch. */
  boolean threadByValues(BasicBlock block) {
    return block.first() instanceof Phi && thread(block, false);
  }

  /**
   * Also those on which an earlier branch does. That hides ranges and triangles, so it comes last.
   */
  boolean threadByTests(BasicBlock block) {
    return thread(block, true);
  }

  private boolean thread(BasicBlock block, boolean byTests) {
    Prices prices = site.pricesFor(Feature.THREAD_JUMPS);
    Terminator terminator = block.terminator();
    if (prices == null
        || block.predecessorCount() < 2
        || !(terminator instanceof Branch || terminator instanceof Switch)
        || site.isHeader(block)
        // A cycle that became unreachable in this round may have lost its header.
        || terminator.successors().contains(block)
        || !site.isReducible()
        || block.isExceptionPad()
        || remaining == 0) {
      return false;
    }
    List<Instruction> code =
        byTests || dependsOnPhi(terminator.operand(0), block, MAX_PRICED) ? code(block) : null;
    if (code == null) {
      return false;
    }
    for (Map.Entry<BasicBlock, List<BasicBlock>> group :
        sourcesByTarget(block, code, byTests).entrySet()) {
      if (site.decide(terminator, decision(terminator, code, group.getKey(), prices))) {
        remaining--;
        emit(block, group.getValue(), group.getKey());
        return true;
      }
    }
    return false;
  }

  /**
   * Whether a value may be computed from a block's phis, without looking at all of a long block.
   */
  private static boolean dependsOnPhi(Value value, BasicBlock block, int budget) {
    if (!(value instanceof Instruction instruction) || instruction.block() != block) {
      return value instanceof Constant;
    }
    boolean depends = budget == 0 || instruction instanceof Phi;
    for (int i = 0; i < instruction.operandCount() && !depends; i++) {
      depends =
          instruction.operand(i) instanceof Instruction operand
              && dependsOnPhi(operand, block, (budget - 1) / instruction.operandCount());
    }
    return depends;
  }

  /** What is between the phis and the terminator, or null if it is not fit to be copied. */
  private @Nullable List<Instruction> code(BasicBlock block) {
    List<Instruction> code = new ArrayList<>();
    double limit = MAX_PRICED + site.budget(SimplifyCfg.THREADING_THRESHOLD).value();
    for (Instruction next = block.firstNonPhi();
        !(next instanceof Terminator);
        next = Objects.requireNonNull(next.next())) {
      if (code.size() > limit || next instanceof Alloca || !Cloner.canDuplicate(next)) {
        return null;
      }
      code.add(next);
    }
    return code;
  }

  private Map<BasicBlock, List<BasicBlock>> sourcesByTarget(
      BasicBlock block, List<Instruction> code, boolean byTests) {
    Map<BasicBlock, List<BasicBlock>> sources = new LinkedHashMap<>();
    PhiEntries entries = new PhiEntries();
    List<Phi> phis = block.phis();
    for (BasicBlock source : new LinkedHashSet<>(block.predecessors())) {
      Map<Value, Value> known = new HashMap<>();
      List<Value> values = entries.from(source, block);
      for (int i = 0; i < phis.size(); i++) {
        known.put(phis.get(i), values.get(i));
      }
      Value condition = condition(block, code, known);
      BasicBlock target =
          KnownTerminators.targetFor(
              block.terminator(), byTests ? implied(source, block, condition) : condition);
      if (target != null && Edges.canSplit(source, block) && !site.isHeader(target)) {
        sources.computeIfAbsent(target, _ -> new ArrayList<>()).add(source);
      }
    }
    return sources;
  }

  /** What the terminator chooses by, if the phis have these values. */
  private Value condition(BasicBlock block, List<Instruction> code, Map<Value, Value> known) {
    for (Instruction instruction : code) {
      Value result = SwitchResults.fold(instruction, known, site.layout());
      if (result == null
          && instruction instanceof IntCompare test
          && (known.containsKey(test.left()) || known.containsKey(test.right()))) {
        result =
            site.simplifier()
                .compare(
                    test.predicate(),
                    known.getOrDefault(test.left(), test.left()),
                    known.getOrDefault(test.right(), test.right()));
      }
      if (result instanceof Constant) {
        known.put(instruction, result);
      }
    }
    return known.getOrDefault(block.terminator().operand(0), block.terminator().operand(0));
  }

  /** The constant that the branches on the way show a condition to be, or else the condition. */
  private static Value implied(BasicBlock source, BasicBlock block, Value condition) {
    Boolean holds =
        (source.terminator() instanceof Branch earlier && earlier.ifTrue() != earlier.ifFalse())
            ? Conditions.implied(earlier.condition(), earlier.ifTrue() == block, condition)
            : null;
    holds = holds != null ? holds : Conditions.onEntry(source, condition, null);
    return holds == null ? condition : Constants.bool(holds);
  }

  /**
   * The test is saved on the threaded edges. The rest runs there as before, and only takes more
   * space.
   */
  private Decision decision(
      Terminator terminator, List<Instruction> code, BasicBlock target, Prices prices) {
    Set<Instruction> test = new HashSet<>(Set.of(terminator));
    for (Instruction instruction : code.reversed()) {
      if (DeadCode.isRemovable(instruction) && test.containsAll(instruction.users())) {
        test.add(instruction);
      }
    }
    Estimate copied =
        Estimate.sum(
            Lists.map(
                Lists.filter(code, instruction -> !test.contains(instruction)),
                instruction ->
                    prices
                        .model()
                        .instruction(instruction, CostKind.CODE_SIZE)
                        .labelled("copy of " + Prices.label(instruction))));
    Estimate saved = prices.ofAll(Lists.filter(code, test::contains)).plus(prices.branch());

    Cost budget =
        site.isOptimizedForSize() ? Cost.ZERO : site.budget(SimplifyCfg.THREADING_THRESHOLD);
    return Decision.byBudget(
        "thread jumps past " + Prices.label(terminator.block()) + " to " + Prices.label(target),
        terminator,
        copied,
        prices.onlySizeCounts() ? Estimate.FREE : saved.plus(copied),
        budget);
  }

  private void emit(BasicBlock block, List<BasicBlock> sources, BasicBlock target) {
    if (sources.size() == new HashSet<>(block.predecessors()).size()) {
      Edges.jumpTo(block, target);
      return;
    }
    BasicBlock copy =
        Edges.splitPredecessors(
            block, sources, block.name().isEmpty() ? "" : block.name() + ".thread");
    Cloner cloner = new Cloner(".thread");
    List<Instruction> originals = block.instructions().subList(0, block.size() - 1);
    for (Instruction original : originals) {
      if (original instanceof Phi phi) {
        cloner.map(phi, phi.valueFrom(copy));
      } else {
        cloner.copyBefore(original, copy.terminator());
      }
    }
    target.phis().forEach(phi -> phi.addIncoming(cloner.valueFor(phi.valueFrom(block)), copy));
    block.removePhiEntries(copy);
    copy.terminator().setSuccessor(0, target);
    originals.forEach(original -> mendUses(original, copy, cloner.valueFor(original)));
    for (Instruction made : copy.instructions()) {
      Value simpler = made.isAttached() ? site.simplifier().simplify(made) : null;
      if (simpler != null) {
        made.replaceAllUsesWith(simpler);
      }
    }
    DeadCode.eraseIfDead(copy.instructions());
    site.disturb(copy);
  }

  private static void mendUses(Instruction original, BasicBlock copy, Value twin) {
    BasicBlock block = original.block();
    List<Use> outside = Lists.filter(original.uses(), use -> use.block() != block);
    SsaUpdater updater = new SsaUpdater(original.type(), original.name());
    updater.define(block, original);
    updater.define(copy, twin);
    outside.forEach(updater::rewrite);
    for (DebugRecord description : original.debugUsers()) {
      if (description.isAttached() && description.instruction().block() != block) {
        description.replaceValue(original, Constants.poison(original.type()));
      }
    }
  }
}
