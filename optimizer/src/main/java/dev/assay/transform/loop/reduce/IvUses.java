package dev.assay.transform.loop.reduce;

import dev.assay.analysis.scev.ScalarEvolution;
import dev.assay.analysis.scev.Scev;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Branch;
import dev.assay.ir.Cast;
import dev.assay.ir.FloatType;
import dev.assay.ir.GetElementPtr;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntBinary;
import dev.assay.ir.IntCompare;
import dev.assay.ir.IntType;
import dev.assay.ir.Lists;
import dev.assay.ir.Load;
import dev.assay.ir.LocalSet;
import dev.assay.ir.MemoryAccess;
import dev.assay.ir.Phi;
import dev.assay.ir.Store;
import dev.assay.ir.Type;
import dev.assay.ir.UndefConstant;
import dev.assay.ir.Use;
import dev.assay.ir.Value;
import dev.assay.ir.flow.Loop;
import dev.assay.transform.loop.BlockShares;
import dev.assay.transform.loop.ExitTest;
import dev.assay.transform.loop.LoopCosts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The instructions of a loop that only compute induction variables, and the uses of their results.
 */
final class IvUses {
  /** Uses that every counter serves alike, but for their offsets. */
  private record Family(
      Scev group, IvUse.Kind kind, @Nullable BasicBlock home, boolean afterIncrement) {}

  /** Accesses of one block that are a constant apart. */
  private record Walk(BasicBlock block, Scev group) {
    static Walk of(IvUse use) {
      return new Walk(use.place().block(), use.group());
    }
  }

  private final Loop loop;
  private final ScalarEvolution evolution;
  private final BasicBlock latch;
  private final double iterations;
  private final BlockShares shares;
  private final @Nullable IntCompare latchCompare;
  private final Map<Walk, List<IvUse>> walks = new HashMap<>();
  private final List<Instruction> derived = new ArrayList<>();
  private final LocalSet derivedSet = new LocalSet();
  private final List<IvUse> uses = new ArrayList<>();

  /** Integers wider than {@code maxBits} are left as they are. */
  IvUses(Loop loop, ScalarEvolution evolution, int maxBits) {
    this.loop = loop;
    this.evolution = evolution;
    latch = Objects.requireNonNull(loop.latch());
    shares = new BlockShares(loop, evolution.loops());
    latchCompare =
        latch.terminator() instanceof Branch branch
                && branch.condition() instanceof IntCompare compare
                && compare.hasOneUse()
                && loop.defines(compare)
            ? compare
            : null;
    for (BasicBlock block : loop.ownBlocks()) {
      for (Instruction instruction : block) {
        if (isDerived(instruction, maxBits)) {
          derived.add(instruction);
          derivedSet.add(instruction);
        }
      }
    }
    iterations = derived.isEmpty() ? 1 : LoopCosts.cautiousIterations(loop, evolution);
    List<ExitTest> tests = derived.isEmpty() ? List.of() : ExitTest.of(loop, evolution);
    for (Instruction value : derived) {
      for (Use use : value.uses()) {
        boolean repeated = use.user() instanceof Phi phi && phi.indexOf(use.block()) != use.index();
        if (!derives(use.user())
            && !repeated
            && !(use.index() == 1 && comparesTwoCounters(use.user(), tests))) {
          uses.add(classify(use, Objects.requireNonNull(evolution.affine(value, loop)), tests));
        }
      }
    }
    for (IvUse use : uses) {
      if (use.kind() instanceof IvUse.Address) {
        walks.computeIfAbsent(Walk.of(use), _ -> new ArrayList<>()).add(use);
      }
    }
    walks.values().forEach(IvUses::schedule);
  }

  /** Puts accesses into the order in which they will run. A back end sorts loads by address. */
  private static void schedule(List<IvUse> walk) {
    walk.sort((a, b) -> a.place() == b.place() ? 0 : a.place().comesBefore(b.place()) ? -1 : 1);
    if (Lists.allMatch(walk, use -> use.place() instanceof Load)) {
      walk.sort(Comparator.comparingLong(IvUse::offset));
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
  List<Instruction> derived() {
    return derived;
  }

  boolean derives(Value value) {
    return derivedSet.contains(value);
  }

  List<IvUse> uses() {
    return uses;
  }

  /**
   * Of the uses that differ only in a constant, those with the least and the greatest, and the
   * accesses that could step a pointer. So an unrolled loop is searched about as quickly as a
   * rolled one.
   */
  List<IvUse> representatives() {
    Map<Family, LongSummaryStatistics> offsets = new HashMap<>();
    List<LongSummaryStatistics> ranges = new ArrayList<>();
    for (IvUse use : uses) {
      Family family = new Family(use.group(), use.kind(), use.home(), use.afterIncrement());
      ranges.add(offsets.computeIfAbsent(family, _ -> new LongSummaryStatistics()));
      ranges.getLast().accept(use.offset());
    }
    List<IvUse> chosen = new ArrayList<>();
    for (int i = 0; i < uses.size(); i++) {
      IvUse use = uses.get(i);
      if (use.offset() == ranges.get(i).getMin()
          || use.offset() == ranges.get(i).getMax()
          || (use.kind() instanceof IvUse.Address
              && (isLastAccess(use) || walkOf(use).getFirst().place() == use.place()))) {
        chosen.add(use);
      }
    }
    return chosen;
  }

  /**
   * The compare that only the latch's branch uses, which can move to after the increments; or null.
   */
  @Nullable IntCompare latchCompare() {
    return latchCompare;
  }

  /** The use in the {@link #latchCompare}, if there is one. */
  Optional<IvUse> latchTest() {
    return uses.stream().filter(use -> use.operand().user() == latchCompare).findFirst();
  }

  boolean runsEveryIteration(BasicBlock block) {
    return evolution.loops().loopOf(block) == loop && shares.isCertain(block);
  }

  /** The block in which code for a block runs; null if that is in every iteration. */
  @Nullable BasicBlock home(BasicBlock block) {
    BasicBlock home = shares.home(block);
    return loop.contains(home) && shares.isCertain(home) ? null : home;
  }

  /**
   * How often code for a block runs in one iteration. For an inner loop's, that code is hoisted.
   */
  double weight(BasicBlock block) {
    return loop.contains(block) ? shares.of(block) : 1 / iterations;
  }

  private boolean isDerived(Instruction instruction, int maxBits) {
    boolean isCounter = instruction instanceof Phi && instruction.block() == loop.header();
    boolean isArithmetic =
        instruction instanceof IntBinary
            || instruction instanceof GetElementPtr
            || instruction instanceof Phi
            || (instruction instanceof Cast cast && cast.value().type() instanceof IntType);
    return (isCounter || (isArithmetic && followsCounter(instruction)))
        && evolution.isAnalyzable(instruction.type())
        && evolution.algebra().integerType(instruction.type()).bits() <= maxBits
        && evolution.affine(instruction, loop) != null;
  }

  private boolean followsCounter(Instruction instruction) {
    boolean follows = false;
    for (int i = 0; i < instruction.operandCount(); i++) {
      follows |= derives(instruction.operand(i));
    }
    for (int i = 0; follows && i < instruction.operandCount(); i++) {
      follows = derives(instruction.operand(i)) || isInvariant(instruction.operand(i));
    }
    return follows;
  }

  /**
   * An exit test such as {@code i < j} is one use, which only a limit on some counter can serve.
   */
  private boolean comparesTwoCounters(Instruction user, List<ExitTest> tests) {
    return Lists.anyMatch(
        tests,
        test ->
            test.condition() == user
                && Lists.allMatch(user.operands(), this::derives)
                && test.limitOf(
                        Objects.requireNonNull(evolution.affine(user.operand(0), loop)), evolution)
                    != null);
  }

  /** Whether no later access of the block is a constant away from it. */
  boolean isLastAccess(IvUse use) {
    return walkOf(use).getLast().place() == use.place();
  }

  /** Whether no other access of the block does. */
  boolean isOnlyAccess(IvUse use) {
    return walkOf(use).size() == 1;
  }

  /**
   * Whether an access runs in every iteration, and no later block or early exit needs its pointer
   * as it was.
   */
  boolean canStepAt(IvUse access) {
    BasicBlock block = access.place().block();
    return block == latch
        || (runsEveryIteration(block)
            && Lists.noneMatch(
                uses,
                use ->
                    use.group() == access.group()
                        && !(use.kind() instanceof IvUse.Address)
                        && !use.afterIncrement()));
  }

  /** Whether the other such accesses are at the same address. */
  boolean isOnlyAddress(IvUse use) {
    return Lists.allMatch(walkOf(use), other -> other.value() == use.value());
  }

  /**
   * Whether the access comes first, and no other is at the address that a pointer leaves by this
   * step.
   */
  boolean canStepFirst(IvUse use, long step) {
    List<IvUse> walk = walkOf(use);
    return walk.getFirst().place() == use.place()
        && Lists.allMatch(walk, other -> other.offset() != use.offset() - step);
  }

  private List<IvUse> walkOf(IvUse access) {
    return Objects.requireNonNull(walks.get(Walk.of(access)));
  }

  /**
   * A back end moves a float from memory to memory through an integer register, with its addressing
   * modes.
   */
  private static boolean isFloatCopy(MemoryAccess access) {
    Value moved = access instanceof Store store ? store.value() : access;
    return moved instanceof Load load
        && load.type().equals(FloatType.FLOAT)
        && load.onlyUser() instanceof Store;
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
    BasicBlock block = user == latchCompare ? latch : place.block();
    IvUse.Kind kind = new IvUse.Other();
    if (evolution.loops().loopOf(user.block()) == loop) {
      if ((user instanceof Load || (user instanceof Store && use.index() == 1))
          && user instanceof MemoryAccess access) {
        kind = new IvUse.Address(isFloatCopy(access) ? Type.I32 : access.accessType());
      } else if (user instanceof IntCompare compare
          && !(compare.operand(1 - use.index()) instanceof UndefConstant)
          && (isInvariant(compare.operand(1 - use.index())) || comparesTwoCounters(user, tests))) {
        Value other = compare.operand(1 - use.index());
        kind =
            new IvUse.Compare(
                compare,
                evolution.of(other),
                Lists.find(tests, test -> test.condition() == compare));
      }
    }
    long offset = Formulae.constantOf(value);
    Scev.AddRec group = (Scev.AddRec) evolution.algebra().add(value, -offset);
    return new IvUse(
        use, value, group, offset, kind, place, home(block), weight(block), afterIncrement);
  }
}
