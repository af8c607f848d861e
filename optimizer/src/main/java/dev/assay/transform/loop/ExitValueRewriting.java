package dev.assay.transform.loop;

import dev.assay.analysis.Effects;
import dev.assay.analysis.scev.ConstantIterations;
import dev.assay.analysis.scev.LoopCode;
import dev.assay.analysis.scev.ScalarEvolution;
import dev.assay.analysis.scev.Scev;
import dev.assay.analysis.scev.TripCount;
import dev.assay.arith.WideInt;
import dev.assay.cost.Cost;
import dev.assay.cost.CostModel;
import dev.assay.cost.Decision;
import dev.assay.cost.Estimate;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Branch;
import dev.assay.ir.Instruction;
import dev.assay.ir.Lists;
import dev.assay.ir.Phi;
import dev.assay.ir.Use;
import dev.assay.ir.Value;
import dev.assay.ir.flow.Loop;
import dev.assay.pass.PassContext;
import dev.assay.pass.Tunable;
import dev.assay.transform.loop.expand.Expander;
import dev.assay.transform.loop.expand.PoisonCover;
import dev.assay.transform.loop.expand.Recipe;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Replaces the values that a loop passes on by closed forms, so that it need not compute them. */
final class ExitValueRewriting {
  /** When to use a closed form. */
  enum Policy {
    NEVER,
    /**
     * Within the budget, or for less than a loop that is then dead; not if the loop needs the value
     * anyway.
     */
    CHEAP,
    /** At any price, unless the loop needs the value anyway. */
    NOHARDUSE,
    ALWAYS
  }

  static final Tunable<Policy> POLICY =
      Tunable.ofChoice(
          "replexitval",
          Policy.CHEAP,
          "When indvars replaces a value that is used after its loop by a closed form.");

  private static final int MAX_SIMULATED_ITERATIONS = 128;
  private static final int MAX_USERS = 128;

  /** A division by a library routine has to beat even a loop that is this short. */
  private static final double SHORT_LOOP = 4;

  /** A phi's entry for an edge out of the loop, and the code that could take its place. */
  private record Candidate(Use use, Instruction value, Instruction place, Recipe recipe) {}

  private final Loop loop;
  private final ScalarEvolution evolution;
  private final PassContext context;
  private final Expander expander;

  ExitValueRewriting(Loop loop, ScalarEvolution evolution, PassContext context) {
    this.loop = loop;
    this.evolution = evolution;
    this.context = context;
    expander = new Expander(evolution, context.costModel(), Expander.Mode.CANONICAL);
  }

  void run() {
    if (context.value(POLICY) == Policy.NEVER || !hasClosedResult()) {
      return;
    }
    Lcssa.close(loop, evolution.loops().dominators());
    List<Use> results =
        loop.exitBlocks().stream()
            .flatMap(exit -> exit.phis().stream())
            .flatMap(phi -> IntStream.range(0, phi.incomingCount()).mapToObj(phi::operandUse))
            .filter(use -> loop.defines(use.value()))
            .toList();
    List<Candidate> candidates =
        results.stream().map(this::candidate).filter(Objects::nonNull).toList();
    Set<Use> replaced = candidates.stream().map(Candidate::use).collect(Collectors.toSet());
    Set<Value> unreplaced =
        results.stream()
            .filter(use -> !replaced.contains(use))
            .map(Use::value)
            .collect(Collectors.toSet());
    CostModel model = context.costModel();
    boolean frees =
        model != null
            && context.value(POLICY) == Policy.CHEAP
            && !candidates.isEmpty()
            && candidates.size() == results.size()
            && loop.exitingBlocks().size() == 1
            && LoopDeletion.onlyComputes(loop, evolution);
    List<Candidate> chosen =
        frees && model != null
            ? (context.decide(forWholeLoop(candidates, model)) ? candidates : List.of())
            : Lists.filter(candidates, candidate -> context.decide(forOne(candidate, unreplaced)));
    chosen.forEach(this::apply);
  }

  /**
   * Closing the loop is an edit, after which the analysis starts afresh, so it is done only to some
   * purpose.
   */
  private boolean hasClosedResult() {
    List<BasicBlock> exiting = loop.exitingBlocks();
    for (Instruction value : LoopCode.of(loop)) {
      if (evolution.isAnalyzable(value.type())
          && LoopCode.isUsedAfter(value, loop)
          && Lists.anyMatch(
              exiting,
              block -> evolution.algebra().isAvailableAtEntry(closedForm(value, block), loop))) {
        return true;
      }
    }
    return false;
  }

  private @Nullable Candidate candidate(Use use) {
    Instruction value = (Instruction) use.value();
    BasicBlock exit = use.user().block();
    Scev closed = evolution.isAnalyzable(value.type()) ? closedForm(value, use.block()) : null;
    if (closed == null
        || !evolution.algebra().isAvailableAtEntry(closed, loop)
        || exit.isExceptionPad()) {
      return null;
    }
    boolean ownBlock = exit.predecessorCount() == 1;
    Instruction place =
        ownBlock ? exit.firstNonPhi() : Objects.requireNonNull(loop.preheader()).terminator();
    PoisonCover cover = PoisonCover.replacing(value, use.block().terminator(), evolution);
    Recipe recipe =
        expander.plan(
            closed, place, cover, reused -> !loop.defines(reused) && !isPhiOf(exit, reused));
    boolean safe = Expander.canEmit(recipe) && (ownBlock || !recipe.contains(Recipe::isPinned));
    return safe ? new Candidate(use, value, place, recipe) : null;
  }

  private static boolean isPhiOf(BasicBlock block, Value value) {
    return value instanceof Phi phi && phi.block() == block;
  }

  /** What a value is when the loop is left from a block. It may still depend on the loop. */
  private Scev closedForm(Instruction value, BasicBlock exiting) {
    Scev inLoop = evolution.atScope(evolution.of(value), loop);
    TripCount.Exit exit =
        Lists.find(evolution.tripCount(loop).exits(), it -> it.block() == exiting);
    Scev count = exit == null ? null : exit.count();
    if (count == null) {
      return inLoop;
    }
    Scev closed = evolution.atIteration(inLoop, loop, count);
    if (!evolution.algebra().isAvailableAtEntry(closed, loop)
        && count instanceof Scev.Const constant
        && constant.value().limited(MAX_SIMULATED_ITERATIONS) < MAX_SIMULATED_ITERATIONS) {
      ConstantIterations iterations = new ConstantIterations(loop);
      for (long i = 0; i < constant.value().low(); i++) {
        iterations.advance();
      }
      WideInt last = iterations.valueOf(value);
      return last == null ? closed : evolution.algebra().constant(last);
    }
    return closed;
  }

  /**
   * The closed forms are all that keeps the loop, so they are weighed against all its iterations.
   */
  private Decision forWholeLoop(List<Candidate> candidates, CostModel model) {
    List<Recipe> steps =
        candidates.stream()
            .flatMap(candidate -> expander.newSteps(candidate.recipe(), candidate.place()).stream())
            .distinct()
            .toList();
    Estimate price = Estimate.sum(Lists.map(steps, step -> Expander.priceOfStep(step, model)));
    boolean callsLibrary =
        Lists.anyMatch(steps, step -> step.isPinned() && model.legalize(step.type()).parts() > 1);
    double iterations = LoopCosts.expectedIterations(loop, evolution);
    Estimate saved =
        LoopCosts.of(loop.blocks(), model, Expander.COST_KIND)
            .times(callsLibrary ? Math.min(iterations, SHORT_LOOP) : iterations);
    return Decision.byGain(
        "replace all results of " + Labels.of(loop) + " by closed forms",
        candidates.getFirst().place(),
        price,
        saved,
        Cost.ZERO);
  }

  private Decision forOne(Candidate candidate, Set<Value> unreplaced) {
    Cost budget = Cost.of(context.value(IndVars.BUDGET));
    Estimate price = expander.price(candidate.recipe(), candidate.place(), budget);
    CostModel model = context.costModel();
    boolean needed = hasHardUse(candidate.value(), unreplaced);
    Estimate saved =
        needed || model == null
            ? Estimate.FREE
            : model
                .instruction(candidate.value(), Expander.COST_KIND)
                .times(LoopCosts.expectedIterations(loop, evolution));
    Decision decision =
        Decision.byBudget(
            "replace the exit value of " + Labels.of(candidate.value()) + " by its closed form",
            candidate.place(),
            price,
            saved,
            budget);
    Policy policy = context.value(POLICY);
    if (policy == Policy.ALWAYS) {
      return decision.overruled(true, "--replexitval=always");
    }
    if (needed
        && (!(candidate.recipe() instanceof Recipe.Given)
            || (policy == Policy.CHEAP && onlyMerges(candidate)))) {
      return decision.overruled(false, "the loop computes the value anyway");
    }
    return policy == Policy.NOHARDUSE
        ? decision.overruled(true, "--replexitval=noharduse")
        : decision;
  }

  /**
   * Whether an effect of the loop depends on the value. To {@code cheap}, a branch counts as one,
   * and so does a result that has no closed form.
   */
  private boolean hasHardUse(Instruction value, Set<Value> unreplaced) {
    Set<Instruction> seen = new HashSet<>();
    Deque<Instruction> work = new ArrayDeque<>(List.of(value));
    while (!work.isEmpty()) {
      Instruction next = work.pop();
      if (Effects.of(next).isObservable()
          || seen.size() > MAX_USERS
          || ((next instanceof Branch || unreplaced.contains(next))
              && context.value(POLICY) == Policy.CHEAP)) {
        return true;
      }
      next.users().stream()
          .filter(user -> loop.defines(user) && seen.add(user))
          .forEach(work::push);
    }
    return false;
  }

  /** A constant that only goes on into a phi of several values folds nothing, and takes a move. */
  private static boolean onlyMerges(Candidate candidate) {
    Instruction phi = candidate.use().user();
    return phi.operands().stream().distinct().count() > 1
        || Lists.allMatch(phi.users(), Phi.class::isInstance);
  }

  private void apply(Candidate candidate) {
    Value closed = expander.emit(candidate.recipe(), candidate.place());
    Instruction phi = candidate.use().user();
    if (phi.operandCount() == 1) {
      phi.replaceAndErase(closed);
    } else {
      ((Phi) phi).setValueFrom(candidate.use().block(), closed);
    }
  }
}
