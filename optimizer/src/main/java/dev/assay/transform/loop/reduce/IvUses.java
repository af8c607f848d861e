package dev.assay.transform.loop.reduce;

import dev.assay.analysis.scev.Algebra;
import dev.assay.analysis.scev.ScalarEvolution;
import dev.assay.analysis.scev.Scev;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Branch;
import dev.assay.ir.Cast;
import dev.assay.ir.GetElementPtr;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntBinary;
import dev.assay.ir.IntCompare;
import dev.assay.ir.IntType;
import dev.assay.ir.Load;
import dev.assay.ir.MemoryAccess;
import dev.assay.ir.Phi;
import dev.assay.ir.Store;
import dev.assay.ir.UndefConstant;
import dev.assay.ir.Use;
import dev.assay.ir.Value;
import dev.assay.ir.flow.Loop;
import dev.assay.transform.loop.ExitTest;
import dev.assay.transform.loop.LoopCosts;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The instructions of a loop that only compute induction variables, and the uses of their results.
 */
final class IvUses {
  private static final double CONDITIONAL = 0.5;

  private final Loop loop;
  private final ScalarEvolution evolution;
  private final BasicBlock latch;
  private final double iterations;
  private final Set<Instruction> derived = new LinkedHashSet<>();
  private final List<IvUse> uses = new ArrayList<>();

  /** Integers wider than {@code maxBits} are left as they are. */
  IvUses(Loop loop, ScalarEvolution evolution, int maxBits) {
    this.loop = loop;
    this.evolution = evolution;
    latch = Objects.requireNonNull(loop.latch());
    iterations = LoopCosts.expectedIterations(loop, evolution);
    for (BasicBlock block : loop.ownBlocks()) {
      for (Instruction instruction : block) {
        if (isDerived(instruction, maxBits)) {
          derived.add(instruction);
        }
      }
    }
    List<ExitTest> tests = derived.isEmpty() ? List.of() : ExitTest.of(loop, evolution);
    for (Instruction value : derived) {
      for (Use use : value.uses()) {
        boolean repeated = use.user() instanceof Phi phi && phi.indexOf(use.block()) != use.index();
        if (!derived.contains(use.user())
            && !repeated
            && !(use.index() == 1 && comparesTwoCounters(use.user(), tests))) {
          uses.add(classify(use, Objects.requireNonNull(evolution.affine(value, loop)), tests));
        }
      }
    }
  }

  Loop loop() {
    return loop;
  }

  BasicBlock latch() {
    return latch;
  }

  double iterations() {
    return iterations;
  }

  /** All that dies when every use is rewritten. */
  Set<Instruction> derived() {
    return derived;
  }

  List<IvUse> uses() {
    return uses;
  }

  /**
   * The compare that only the latch's branch uses, which can move to after the increments; or null.
   */
  @Nullable IntCompare latchCompare() {
    return latch.terminator() instanceof Branch branch
            && branch.condition() instanceof IntCompare compare
            && compare.hasOneUse()
            && loop.defines(compare)
        ? compare
        : null;
  }

  boolean runsEveryIteration(BasicBlock block) {
    return evolution.loops().loopOf(block) == loop
        && evolution.loops().dominators().dominates(block, latch);
  }

  /**
   * How often code for a block runs in one iteration. For an inner loop's, that code is hoisted.
   */
  double weight(BasicBlock block) {
    if (!loop.contains(block)) {
      return 1 / iterations;
    }
    return evolution.loops().dominators().dominates(block, latch) ? 1 : CONDITIONAL;
  }

  private boolean isDerived(Instruction instruction, int maxBits) {
    boolean isCounter = instruction instanceof Phi && instruction.block() == loop.header();
    boolean isArithmetic =
        instruction instanceof IntBinary
            || instruction instanceof GetElementPtr
            || instruction instanceof Phi
            || (instruction instanceof Cast cast && cast.value().type() instanceof IntType);
    boolean follows =
        isArithmetic
            && instruction.operands().stream().anyMatch(derived::contains)
            && instruction.operands().stream()
                .allMatch(operand -> derived.contains(operand) || isInvariant(operand));
    return (isCounter || follows)
        && evolution.isAnalyzable(instruction.type())
        && evolution.algebra().integerType(instruction.type()).bits() <= maxBits
        && evolution.affine(instruction, loop) != null;
  }

  /**
   * An exit test such as {@code i < j} is one use, which only a limit on some counter can serve.
   */
  private boolean comparesTwoCounters(Instruction user, List<ExitTest> tests) {
    return tests.stream()
        .anyMatch(
            test ->
                test.condition() == user
                    && derived.containsAll(user.operands())
                    && test.limitOf(
                            Objects.requireNonNull(evolution.affine(user.operand(0), loop)),
                            evolution)
                        != null);
  }

  /** Whether no later access of the block moves through the same object at the same pace. */
  boolean isLastAccess(IvUse use) {
    return companions(use).noneMatch(other -> use.place().comesBefore(other.place()));
  }

  /** Whether no other access of the block does. */
  boolean isOnlyAccess(IvUse use) {
    return companions(use).findAny().isEmpty();
  }

  private Stream<IvUse> companions(IvUse use) {
    return uses.stream()
        .filter(
            other ->
                other.kind() instanceof IvUse.Address
                    && other.place() != use.place()
                    && other.place().block() == use.place().block()
                    && other.value().step() == use.value().step()
                    && Algebra.base(other.value()) == Algebra.base(use.value()));
  }

  private boolean isInvariant(Value value) {
    return !loop.defines(value)
        || evolution.algebra().isAvailableAtEntry(evolution.of(value), loop);
  }

  private IvUse classify(Use use, Scev.AddRec value, List<ExitTest> tests) {
    Instruction user = use.user();
    Instruction place = user instanceof Phi ? use.block().terminator() : user;
    boolean inside = loop.contains(place.block());
    boolean afterIncrement =
        inside
            ? user == latchCompare() || place == latch.terminator()
            : evolution.loops().dominators().dominates(latch, place.block());
    // The back end sinks what only an exit's phi needs on to the exit's edge.
    double weight =
        user == latchCompare()
            ? 1
            : weight(inside && !loop.defines(user) ? user.block() : place.block());
    IvUse.Kind kind = new IvUse.Other();
    if (evolution.loops().loopOf(user.block()) == loop) {
      if ((user instanceof Load || (user instanceof Store && use.index() == 1))
          && user instanceof MemoryAccess access) {
        kind = new IvUse.Address(access.accessType());
      } else if (user instanceof IntCompare compare
          && !(compare.operand(1 - use.index()) instanceof UndefConstant)
          && (isInvariant(compare.operand(1 - use.index())) || comparesTwoCounters(user, tests))) {
        Value other = compare.operand(1 - use.index());
        kind =
            new IvUse.Compare(
                compare,
                evolution.of(other),
                tests.stream()
                    .filter(test -> test.condition() == compare)
                    .findFirst()
                    .orElse(null));
      }
    }
    return new IvUse(use, value, kind, place, weight, afterIncrement);
  }
}
