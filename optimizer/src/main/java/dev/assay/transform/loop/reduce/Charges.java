package dev.assay.transform.loop.reduce;

import dev.assay.analysis.scev.ScalarEvolution;
import dev.assay.analysis.scev.Scev;
import dev.assay.arith.CastOp;
import dev.assay.arith.IntOp;
import dev.assay.cost.Cost;
import dev.assay.cost.CostKind;
import dev.assay.cost.CostModel;
import dev.assay.cost.Estimate;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Branch;
import dev.assay.ir.Cast;
import dev.assay.ir.Constant;
import dev.assay.ir.Constants;
import dev.assay.ir.GetElementPtr;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntBinary;
import dev.assay.ir.IntCompare;
import dev.assay.ir.IntConstant;
import dev.assay.ir.Lists;
import dev.assay.ir.Load;
import dev.assay.ir.NullConstant;
import dev.assay.ir.Opcode;
import dev.assay.ir.Phi;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import dev.assay.ir.flow.Loop;
import dev.assay.target.AddressMode;
import dev.assay.transform.loop.ExitTest;
import dev.assay.transform.loop.LoopCosts;
import dev.assay.transform.loop.expand.Expander;
import dev.assay.transform.loop.expand.Recipe;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Prices counters and formulae, and the loop as it stands, by the same rules. All is for one
 * iteration.
 */
final class Charges {
  private static final CostKind KIND = Expander.COST_KIND;

  /** Set-up that leaves the enclosing loop too costs a register or a reload there. */
  private static final double HOISTED_FURTHER = 0.4;

  /**
   * Settles a tie between an index and post-increment: an index that accesses share may get an
   * instruction.
   */
  private static final Cost SCALED_INDEX = Cost.of(0.15);

  /**
   * Beside accesses at other offsets, a load steps its pointer only if the scheduler puts it last.
   */
  private static final Cost LATE_STEP = Cost.of(0.3);

  /** A copy is not needed if its source dies. */
  private static final Cost COPY = Cost.of(0.8);

  private static final double LATENCY_SHARE = 0.15;

  /** What makes an instruction longer, or now and then needs a move: an offset, or a truncation. */
  private static final Cost ENCODING = Cost.of(0.05);

  @SuppressWarnings("ArrayRecordComponent") // The methods below compare the elements.
  private record Key(String role, @Nullable BasicBlock home, Object... parts) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Key that
          && role.equals(that.role)
          && home == that.home
          && Arrays.equals(parts, that.parts);
    }

    @Override
    public int hashCode() {
      return 31 * (role.hashCode() + (home == null ? 0 : home.id())) + Arrays.hashCode(parts);
    }
  }

  private final IvUses uses;
  private final Loop loop;
  private final ScalarEvolution evolution;
  private final CostModel model;
  private final Expander expander;
  private final Instruction entry;
  private final Set<Scev> heldAnyway;
  private final Map<Key, Charge> charges = new HashMap<>();
  private final Map<Scev, List<Charge>> setUps = new HashMap<>();
  private final Map<Type, Estimate> adds = new HashMap<>();
  private final java.util.function.Function<Scev, Recipe> planner;

  Charges(IvUses uses, ScalarEvolution evolution, CostModel model, Set<Scev> heldAnyway) {
    this.uses = uses;
    this.evolution = evolution;
    this.model = model;
    this.heldAnyway = heldAnyway;
    loop = uses.loop();
    expander = new Expander(evolution, model, Expander.Mode.CANONICAL);
    entry = Objects.requireNonNull(loop.preheader()).terminator();
    planner = expander.partsAt(entry, _ -> true);
  }

  /** A bound on the ids so far. */
  int count() {
    return charges.size();
  }

  private Charge charge(
      String role, boolean holdsRegister, Supplier<Estimate> estimate, Object... parts) {
    return charge(new Key(role, null, parts), holdsRegister, estimate);
  }

  private Charge charge(Key key, boolean holdsRegister, Supplier<Estimate> price) {
    Charge charge = charges.get(key);
    if (charge == null) {
      Estimate estimate = price.get().labelled(key.role());
      BasicBlock home = key.home();
      charge =
          new Charge(
              charges.size(),
              estimate,
              estimate.total().value(),
              holdsRegister,
              home != null && loop.contains(home) && uses.weight(home) < 1 ? home : null);
      charges.put(key, charge);
    }
    return charge;
  }

  /** The register, the set-up and the step of a counter. Its increment is {@link #increment}. */
  List<Charge> ofCounter(Scev.AddRec counter) {
    List<Charge> all = new ArrayList<>(setUp(counter.start()));
    all.add(counterRegister(counter, all.isEmpty()));
    all.addAll(operand(counter.step(), Opcode.ADD));
    return all;
  }

  /** A start that is computed for the counter alone needs no copy. */
  private Charge counterRegister(Object counter, boolean copiesStart) {
    return charge(
        "counter",
        true,
        () ->
            copiesStart
                ? Estimate.of("a copy of the start", COPY.times(1 / uses.iterations()))
                : Estimate.FREE,
        counter);
  }

  Charge increment(Scev.AddRec counter) {
    return charge("increment", false, () -> add(counter.step().type()), counter);
  }

  /** Whether the access can step the counter too, so that its increment is free. */
  boolean absorbsIncrement(IvUse use, Formula formula) {
    if (!(use.kind() instanceof IvUse.Address(Type access)
        && formula instanceof Formula.Sum sum
        && sum.counter().isPointer()
        && sum.base().isZero()
        && uses.canStepAt(use))) {
      return false;
    }
    if (!(sum.counter().step() instanceof Scev.Const constant)) {
      return sum.offset() == 0
          && model.hasPostIncrementByRegister(access)
          && uses.isLastAccess(use);
    }
    long step = constant.value().signedLong();
    return sum.offset() == 0
        ? model.hasPostIncrement(access, step) && uses.isLastAccess(use)
        : sum.offset() == step
            && model.hasPreIncrement(access, step)
            && uses.canStepFirst(use, step);
  }

  List<Charge> of(IvUse use, Formula formula) {
    List<Charge> all = new ArrayList<>();
    switch (formula) {
      case Formula.Limit limit -> {
        all.addAll(
            compare(
                use,
                limit.limit(),
                limit.afterIncrement()
                    && !limit.counter().isPointer()
                    && (limit.test() != null || readsFlags((IntCompare) use.operand().user()))));
        all.addAll(setUp(limit.limit()));
      }
      case Formula.Sum sum -> {
        addSum(use, sum, all);
        if (use.kind() instanceof IvUse.Compare compare) {
          boolean truncates =
              evolution.algebra().bits(sum.counter()) > evolution.algebra().bits(use.value());
          all.addAll(
              compare(
                  use,
                  compare.other(),
                  readsFlags(compare.compare()) && use.afterIncrement() && !truncates));
          if (truncates && model.fusesCompareAndBranch()) {
            // Such a branch compares whole registers.
            all.add(inLoop("extension", use, () -> add(sum.counter().step().type()), sum));
          }
        }
        if (sum.afterIncrement() && !use.afterIncrement() && use.place().block() != uses.latch()) {
          // The flags of a step in an earlier block do not last until the latch's test.
          uses.latchTest().ifPresent(test -> all.addAll(instructionFor(test)));
        }
      }
    }
    return all;
  }

  /**
   * A compare with {@code limit}, of a value that an add just before it may have set the flags for.
   */
  private List<Charge> compare(IvUse use, Scev limit, boolean followsAdd) {
    List<Charge> all = new ArrayList<>();
    if (!isImmediate(limit, Opcode.ICMP)
        && evolution.algebra().isAvailableAtEntry(limit, loop)
        && !(limit instanceof Scev.Unknown leaf && leaf.value() instanceof NullConstant)) {
      all.addAll(register(limit));
    }
    if (!(followsAdd && limit.isZero() && model.arithmeticSetsFlags() && branches(use))) {
      all.addAll(instructionFor(use));
    }
    return all;
  }

  private List<Charge> instructionFor(IvUse compare) {
    return branches(compare) && model.fusesCompareAndBranch()
        ? List.of()
        : List.of(
            inLoop(
                "compare",
                compare,
                () -> model.compare(compare.value().type(), KIND),
                compare.operand()));
  }

  private static boolean branches(IvUse compare) {
    return compare.operand().user().onlyUser() instanceof Branch;
  }

  /** Whether the flags of an add would settle the compare, if that is with zero. */
  private static boolean readsFlags(IntCompare compare) {
    return compare.predicate().isEquality() || ExitTest.testsSign(compare);
  }

  private void addSum(IvUse use, Formula.Sum sum, List<Charge> all) {
    Type type = sum.scale().type();
    boolean hasBase = !sum.base().isZero();
    if (hasBase) {
      all.addAll(operand(sum.base(), Opcode.ADD));
    }
    if (!sum.counter().isPointer() && !sum.counter().type().equals(type)) {
      all.add(
          inLoop(
              "truncation",
              use,
              () -> Estimate.of("a move that may be needed", ENCODING),
              sum.counter(),
              sum.afterIncrement()));
    }
    long scale = sum.scale() instanceof Scev.Const constant ? constant.value().signedLong() : 0;
    Type access = use.kind() instanceof IvUse.Address address ? address.access() : null;
    if (access != null && scale != 0 && model.isLegalAddress(sum.mode(scale), access)) {
      boolean steps = absorbsIncrement(use, sum);
      if (hasBase
          && sum.counter().isPointer()
          && sum.counter().step() instanceof Scev.Const step
          && model.hasPostIncrement(access, step.value().signedLong())) {
        // A back end does not let an access step a pointer that another adds a register to.
        all.add(charge("step of its own", false, () -> add(type), sum.counter()));
      }
      if (steps && sum.offset() == 0 && use.place() instanceof Load && !uses.isOnlyAddress(use)) {
        all.add(
            inLoop(
                "late step",
                use,
                () -> Estimate.of("a step that may not fold", LATE_STEP),
                use.operand()));
      }
      if (sum.offset() != 0 && (steps || uses.isOnlyAccess(use))) {
        all.add(
            inLoop(
                "offset", use, () -> Estimate.of("a longer instruction", ENCODING), use.operand()));
      }
      if (!sum.counter().isPointer()
          && (scale != 1 || use.place().block() == uses.latch())
          && model.hasPostIncrement(access, scale)) {
        all.add(
            inLoop(
                "scaled index",
                use,
                () -> Estimate.of("an index that may not fold", SCALED_INDEX),
                use.operand()));
      }
      if (sum.base().isZero()
          && sum.counter().step() instanceof Scev.Const step
          && step.value().signedLong() == sum.offset()
          && model.hasPreIncrement(access, sum.offset())
          && !uses.isLastAccess(use)
          && !uses.canStepFirst(use, sum.offset())) {
        // The back end steps the counter here, though later accesses need its old value.
        all.add(inLoop("copy", use, () -> add(type), sum.counter()));
      }
      return;
    }
    boolean scaledAdd = hasBase && scale > 1 && model.isFreeScaledAdd(scale);
    boolean subtracts = hasBase && scale == -1 && !sum.base().isPointer();
    if (scale != 1 && !scaledAdd && !subtracts) {
      Constant factor = scale == 0 ? null : Constants.integer(type, scale);
      all.add(
          inLoop(
              "scale",
              use,
              () -> withLatency(kind -> model.arithmetic(Opcode.MUL, type, factor, kind)),
              sum.counter(),
              sum.afterIncrement(),
              sum.scale()));
      if (scale == 0) {
        all.addAll(operand(sum.scale(), Opcode.MUL));
      }
      if (access != null && model.isLegalAddress(sum.mode(1), access)) {
        return;
      }
    }
    if (hasBase) {
      all.add(
          inLoop(
              "add of a base",
              use,
              () -> add(type),
              sum.counter(),
              sum.afterIncrement(),
              sum.scale(),
              sum.base()));
    }
    boolean folds =
        access != null && model.isLegalAddress(AddressMode.baseAndOffset(sum.offset()), access);
    if (sum.offset() != 0 && !folds) {
      all.add(inLoop("add of an offset", use, () -> add(type), sum));
      all.addAll(operand(evolution.algebra().constant(type, sum.offset()), Opcode.ADD));
    }
  }

  /**
   * An operation that uses share if they are in one block, or in blocks that every iteration runs.
   */
  private Charge inLoop(String role, IvUse use, Supplier<Estimate> estimate, Object... parts) {
    return charge(
        new Key(role, use.home(), parts), false, () -> estimate.get().times(use.weight()));
  }

  /**
   * A multiply is one instruction, like the add that could replace it, so a share of its latency
   * counts too.
   */
  private static Estimate withLatency(java.util.function.Function<CostKind, Estimate> price) {
    Estimate size = price.apply(KIND);
    Cost excess = price.apply(CostKind.LATENCY).total().minus(size.total());
    return Cost.ZERO.isLessThan(excess)
        ? size.plus(Estimate.of("latency", excess.times(LATENCY_SHARE)))
        : size;
  }

  private Estimate add(Type type) {
    return adds.computeIfAbsent(type, _ -> model.arithmetic(Opcode.ADD, type, KIND));
  }

  /**
   * An invariant operand: nothing if the instruction can hold it, else a register and its set-up.
   */
  private List<Charge> operand(Scev invariant, Opcode user) {
    if (isImmediate(invariant, user)) {
      return List.of();
    }
    List<Charge> all = new ArrayList<>(register(invariant));
    all.addAll(setUp(invariant));
    return all;
  }

  private boolean isImmediate(Scev scev, Opcode user) {
    return scev instanceof Scev.Const constant
        && model.isLegalImmediate(user, constant.value().signedLong());
  }

  private List<Charge> register(Scev invariant) {
    boolean isMaterialized =
        invariant instanceof Scev.Const
            || (invariant instanceof Scev.Unknown leaf && leaf.value() instanceof Constant);
    return heldAnyway.contains(invariant)
        ? List.of()
        : List.of(
            charge(
                "invariant",
                true,
                () ->
                    isMaterialized
                        ? Estimate.of("a constant", Cost.of(1 / uses.iterations()))
                        : Estimate.FREE,
                invariant));
  }

  private List<Charge> setUp(Scev invariant) {
    return invariant.operands().isEmpty()
        ? List.of()
        : setUps.computeIfAbsent(
            invariant,
            _ ->
                Lists.map(
                    expander.newSteps(planner.apply(invariant), entry),
                    step -> charge("set-up", false, () -> priceOfSetUp(step), step)));
  }

  private Estimate priceOfSetUp(Recipe step) {
    if (step.isPinned() || !Expander.canEmit(step)) {
      return Estimate.invalid("it cannot be computed before the loop");
    }
    double runs = 1 / uses.iterations();
    Loop parent = loop.parent();
    if (step instanceof Recipe.Counter counter) {
      runs *=
          counter.loop().contains(loop)
              ? 2
              : LoopCosts.expectedIterations(counter.loop(), evolution);
    } else if (parent != null
        && !step.contains(
            part ->
                part instanceof Recipe.Counter
                    || (part instanceof Recipe.Given(Value value) && parent.defines(value)))) {
      runs *= HOISTED_FURTHER;
    }
    Estimate price = Expander.priceOfStep(step, model);
    if (step instanceof Recipe.Binary binary
        && binary.op() == IntOp.SUB
        && binary.left() instanceof Recipe.Given(IntConstant minuend)
        && !minuend.isZero()) {
      price = price.plus(model.constant(minuend, KIND));
    }
    if (step instanceof Recipe.Convert convert
        && convert.op() == CastOp.ZEXT
        && convert.operand() instanceof Recipe.Given
        && price.total().isZero()) {
      price = Estimate.of("a move that clears the upper half", COPY);
    }
    return price.times(runs);
  }

  /** What no solution does without: a step, unless an access can make it. */
  Cost least() {
    boolean accessMayStep =
        Lists.anyMatch(
            uses.uses(),
            use ->
                use.kind() instanceof IvUse.Address(Type access)
                    && use.value().step() instanceof Scev.Const step
                    && model.hasPostIncrement(access, step.value().signedLong()));
    return COPY.times(1 / uses.iterations()).plus(accessMayStep ? Cost.ZERO : Cost.BASIC);
  }

  /** The loop as it stands. */
  List<Charge> ofOriginal() {
    List<Charge> all = new ArrayList<>();
    Set<Value> absorbed = new HashSet<>();
    for (IvUse use : uses.uses()) {
      Value value = use.operand().value();
      if (use.kind() instanceof IvUse.Compare compare) {
        all.addAll(
            compare(
                use,
                compare.other(),
                readsFlags(compare.compare())
                    && use.afterIncrement()
                    && value instanceof IntBinary step
                    && step.block() == uses.latch()));
      } else if (value instanceof Phi phi
          && phi.block() == loop.header()
          && phi.valueFrom(uses.latch()) instanceof Instruction next
          && next.block() == use.place().block()
          && absorbsIncrement(
              use,
              new Formula.Sum(
                  use.value(),
                  false,
                  evolution.algebra().constant(value.type(), 1),
                  evolution.algebra().constant(value.type(), 0),
                  0))) {
        absorbed.add(next);
      }
    }
    for (Instruction instruction : uses.derived()) {
      if (instruction instanceof Phi phi) {
        if (instruction.block() == loop.header()) {
          all.add(
              counterRegister(
                  phi,
                  !(phi.valueFrom(entry.block()) instanceof Instruction start
                      && start.hasOneUse())));
          if (outlivesItsStep(instruction)) {
            all.add(
                charge(
                    "copy",
                    false,
                    () -> add(evolution.algebra().integerType(instruction.type())),
                    instruction));
          }
        }
        continue;
      }
      if (!absorbed.contains(instruction)) {
        all.add(
            charge(
                new Key(
                    instruction.opcode().keyword(), uses.home(instruction.block()), instruction),
                false,
                () -> priceOf(instruction).times(uses.weight(instruction.block()))));
      }
      for (Value operand : instruction.operands()) {
        if (!uses.derives(operand) && !(operand instanceof IntConstant)) {
          all.addAll(register(evolution.of(operand)));
        }
      }
    }
    return Lists.distinct(all);
  }

  /**
   * The code in the preheader that only the old counters and addresses need, unless it is {@code
   * reused}.
   */
  Estimate ofFreedSetUp(Set<Value> reused) {
    Set<Instruction> freed = new HashSet<>();
    Estimate total = Estimate.FREE;
    for (Instruction value = entry.previous(); value != null; value = value.previous()) {
      if ((value instanceof IntBinary || value instanceof GetElementPtr || value instanceof Cast)
          && !reused.contains(value)
          && value.hasUses()
          && Lists.allMatch(value.users(), user -> uses.derives(user) || freed.contains(user))) {
        freed.add(value);
        total = total.plus(model.instruction(value, KIND));
      }
    }
    return total.times(1 / uses.iterations()).labelled("set-up");
  }

  private Estimate priceOf(Instruction instruction) {
    return instruction.opcode() == Opcode.MUL || instruction instanceof GetElementPtr
        ? withLatency(kind -> model.instruction(instruction, kind))
        : model.instruction(instruction, KIND);
  }

  /**
   * Whether a counter is read after the loop, so that it cannot share a register with its next
   * value.
   */
  private boolean outlivesItsStep(Instruction counter) {
    return Lists.anyMatch(
        uses.uses(),
        use ->
            use.operand().value() == counter
                && use.afterIncrement()
                && !loop.defines(use.operand().user()));
  }
}
