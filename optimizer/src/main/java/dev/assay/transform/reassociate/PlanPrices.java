package dev.assay.transform.reassociate;

import dev.assay.analysis.scev.LoopCode;
import dev.assay.arith.Flags;
import dev.assay.cost.Cost;
import dev.assay.cost.CostKind;
import dev.assay.cost.CostModel;
import dev.assay.cost.Estimate;
import dev.assay.ir.AttributeKind;
import dev.assay.ir.CallSite;
import dev.assay.ir.Constant;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntBinary;
import dev.assay.ir.Lists;
import dev.assay.ir.LocalValue;
import dev.assay.ir.Opcode;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import dev.assay.ir.flow.Loop;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Prices a plan against the instructions that it replaces: their work, and their longest path. */
final class PlanPrices {
  /**
   * How often a loop is taken to repeat. An invariant operation runs that much less, once hoisted.
   */
  private static final double ITERATIONS = 8;

  /** What a cycle more on a tree's longest path counts for, beside an instruction more. */
  private static final double PER_CYCLE = 0.25;

  /** Of a pair that a later tree holds too, this tree pays a share. */
  private static final double SHARE = 0.5;

  /**
   * When a value is ready, in cycles.
   *
   * @param afterAccumulator counted from the phi that the tree feeds; negative if it is not read
   */
  private record Ready(double afterLeaves, double afterAccumulator) {
    Ready later(Ready other) {
      return new Ready(
          Math.max(afterLeaves, other.afterLeaves),
          Math.max(afterAccumulator, other.afterAccumulator));
    }

    /** The first cycle of each step is in its price already, so a chain of integer adds is free. */
    Ready plus(double cycles) {
      return new Ready(
          afterLeaves + cycles,
          afterAccumulator < 0 ? -1 : afterAccumulator + Math.max(0, cycles - 1));
    }

    double cycles() {
      return afterLeaves + Math.max(0, afterAccumulator);
    }
  }

  private static final Ready AT_ONCE = new Ready(0, -1);

  /** An extension and an add on each iteration, in place of a stepped pointer. */
  private static final Cost LOST_INDEX = Cost.of(2);

  private static final int MAX_INDEX_DEPTH = 2;
  private static final int MAX_INDEX_USES = 16;

  /** One register in so many is taken to be free for a new invariant. */
  private static final int REGISTERS_PER_SPARE = 4;

  /** The registers that new invariants hold in each loop. */
  private final Map<Loop, Integer> taken = new HashMap<>();

  private final Map<Loop, Boolean> calling = new HashMap<>();
  private final CostModel model;
  private final CostKind kind;
  private final Ranks ranks;

  PlanPrices(CostModel model, Function function, Ranks ranks) {
    this.model = model;
    this.ranks = ranks;
    kind = function.has(AttributeKind.MINSIZE) ? CostKind.CODE_SIZE : CostKind.SIZE_LATENCY;
  }

  Planner.Priced of(Plan plan) {
    Instruction root = plan.tree().root();
    int depth = ranks.depth(root.block());
    Estimate saved = Estimate.FREE;
    Map<Value, Ready> before = new HashMap<>();
    for (Instruction old : plan.replaced().reversed()) {
      Value right = old.operands().getLast();
      int level = ranks.level(old, root.block());
      saved =
          saved.plus(
              operation(old.opcode(), old.type(), right, kind).times(frequency(level, depth)));
      Ready ready = AT_ONCE;
      for (Value operand : old.operands()) {
        ready = ready.later(before.getOrDefault(operand, leaf(operand, plan)));
      }
      before.put(
          old, level < depth ? AT_ONCE : ready.plus(latency(old.opcode(), old.type(), right)));
    }

    Estimate price = Estimate.FREE;
    List<Ready> after = new ArrayList<>();
    for (Plan.Step step : plan.steps()) {
      Value right =
          step.operands().getLast() instanceof Term.Existing existing ? existing.value() : null;
      double share = plan.isWantedLater(step.opcode(), step.operands()) ? SHARE : 1;
      price =
          price.plus(
              operation(step.opcode(), plan.type(), right, kind)
                  .times(share * frequency(step.level(), depth)));
      Ready ready = AT_ONCE;
      for (Term operand : step.operands()) {
        ready = ready.later(ready(operand, after, plan));
      }
      after.add(
          step.level() < depth ? AT_ONCE : ready.plus(latency(step.opcode(), plan.type(), right)));
    }
    if (kind == CostKind.CODE_SIZE) {
      return new Planner.Priced(plan, price, saved);
    }

    if (plan.steps().size() + plan.reused().size() > 1
        && depth > 0
        && isExtendedIndex(root, MAX_INDEX_DEPTH)) {
      price = price.plus(Estimate.of("index that cannot be widened without nsw", LOST_INDEX));
    }
    if (registersTaken(plan) > 0
        && taken.getOrDefault(ranks.loopOf(root), 0)
            >= spareRegisters(plan.type(), ranks.loopOf(root))) {
      price =
          price.plus(
              model
                  .memory(Opcode.LOAD, plan.type().scalar(), 0, kind)
                  .times(registersTaken(plan))
                  .labelled("invariant with no register left"));
    }

    Ready was = before.getOrDefault(root, AT_ONCE);
    Ready now = ready(plan.result(), after, plan);
    if (now.cycles() > was.cycles()) {
      price = price.plus(path("longer chain", now.cycles() - was.cycles()));
    } else if (now.afterAccumulator() < was.afterAccumulator() && now.afterAccumulator() >= 0) {
      saved =
          saved.plus(path("shorter recurrence", was.afterAccumulator() - now.afterAccumulator()));
    }
    return new Planner.Priced(plan, price, saved);
  }

  /** Notes a plan that is about to be carried out. */
  void take(Plan plan) {
    int registers = registersTaken(plan);
    if (registers > 0) {
      taken.merge(ranks.loopOf(plan.tree().root()), registers, Integer::sum);
    }
  }

  /**
   * How many more values stay in registers throughout the loop, once the new invariants are
   * hoisted.
   */
  private int registersTaken(Plan plan) {
    int depth = ranks.depth(plan.tree().root().block());
    int count = 0;
    for (Plan.Step step : plan.steps()) {
      if (step.level() < depth) {
        count +=
            1
                - (int)
                    Lists.count(
                        step.operands(),
                        operand ->
                            !(operand instanceof Term.Existing existing)
                                || (existing.value() instanceof LocalValue local
                                    && local.hasOneUse()));
      }
    }
    return count * model.legalize(plan.type()).parts();
  }

  /** The few registers that survive a call are taken already. */
  private int spareRegisters(Type type, @Nullable Loop loop) {
    return loop != null && calling.computeIfAbsent(loop, PlanPrices::makesCalls)
        ? 0
        : model.registers(model.legalize(type).part().registerClass()) / REGISTERS_PER_SPARE;
  }

  /**
   * Whether a result is sign-extended for an address, which a loop pass can avoid only given nsw.
   */
  private static boolean isExtendedIndex(Instruction value, int depth) {
    return value.hasFlag(Flags.NSW)
        && value.useCount() <= MAX_INDEX_USES
        && Lists.anyMatch(
            value.users(),
            user ->
                user.opcode() == Opcode.SEXT
                    || (depth > 0
                        && user instanceof IntBinary
                        && isExtendedIndex(user, depth - 1)));
  }

  private static boolean makesCalls(Loop loop) {
    return LoopCode.of(loop).stream()
        .anyMatch(instruction -> instruction instanceof CallSite call && call.intrinsic() == null);
  }

  private static Estimate path(String rule, double cycles) {
    return Estimate.of(rule, Cost.of(cycles * PER_CYCLE));
  }

  private static Ready ready(Term term, List<Ready> steps, Plan plan) {
    return switch (term) {
      case Term.Existing existing -> leaf(existing.value(), plan);
      case Term.Planned planned -> steps.get(planned.index());
    };
  }

  private static Ready leaf(Value value, Plan plan) {
    return plan.tree().isAccumulator(value) ? new Ready(0, 0) : AT_ONCE;
  }

  private double frequency(int level, int depth) {
    return kind == CostKind.CODE_SIZE ? 1 : Math.pow(ITERATIONS, Math.min(0, level - depth));
  }

  private double latency(Opcode opcode, Type type, @Nullable Value right) {
    return operation(opcode, type, right, CostKind.LATENCY).total().value();
  }

  private Estimate operation(Opcode opcode, Type type, @Nullable Value right, CostKind measure) {
    // A scalable vector has no price, but its operations compare as those of its lanes do.
    return type.isScalable()
        ? model.arithmetic(opcode, type.scalar(), measure)
        : model.arithmetic(
            opcode, type, right instanceof Constant constant ? constant : null, measure);
  }
}
