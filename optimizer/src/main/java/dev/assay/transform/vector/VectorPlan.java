package dev.assay.transform.vector;

import dev.assay.arith.CastOp;
import dev.assay.cost.Cost;
import dev.assay.cost.Decision;
import dev.assay.cost.Estimate;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Constant;
import dev.assay.ir.ExtractElement;
import dev.assay.ir.Instruction;
import dev.assay.ir.Intrinsic;
import dev.assay.ir.Lists;
import dev.assay.ir.Load;
import dev.assay.ir.LocalSet;
import dev.assay.ir.LocalValue;
import dev.assay.ir.PoisonConstant;
import dev.assay.ir.Type;
import dev.assay.ir.VectorType;
import dev.assay.target.ContextRule;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One way to vectorize a seed: the recipes, what they replace, and the price of both. */
final class VectorPlan {
  /** How often a loop is taken to repeat, for the parts of a tree that lie in other loops. */
  private static final double ITERATIONS = 8;

  private static final int MAX_LEVELS = 3;

  private final Seed seed;
  private final Strategy strategy;
  private final Scope scope;
  private final Prices prices;
  private final PackTree tree;
  private final Lowering lowering;
  private final Map<Instruction, Recipe> replacements;
  private final Survivors survivors;

  /** Every recipe that is needed, each after the first that uses it. */
  private final List<Recipe> recipes = new ArrayList<>();

  /** What each pack adds to the cost by itself; negative if it gains. */
  private final Cost[] balances;

  private final Estimate estimatedPrice;
  private final Estimate estimatedSaving;
  private Work price;
  private Work saved = Work.NONE;
  private boolean scheduled;
  private Optional<List<Schedule.Placement>> schedule = Optional.empty();

  VectorPlan(Seed seed, Strategy strategy, Scope scope) {
    this.seed = seed;
    this.strategy = strategy;
    this.scope = scope;
    prices = scope.prices();
    tree = new PackTree(seed, strategy, scope);
    lowering = new Lowering(tree, prices);
    List<Recipe> vectors = Lists.map(tree.roots(), lowering::root);
    replacements = new LinkedHashMap<>(seed.replacements(vectors, prices));
    balances = new Cost[tree.packs().size()];
    Arrays.fill(balances, Cost.ZERO);
    collect(seed.isUsedAsScalars() ? vectors : replacements.values());
    LocalSet read = new LocalSet();
    for (Recipe recipe : recipes) {
      if (recipe.value() instanceof LocalValue value) {
        read.add(value);
      }
    }
    survivors = new Survivors(tree, lowering, seed, replacements.keySet(), read, scope);

    price = seed.surcharge(prices);
    saved = seed.mergedAnyway(prices).times(-1);
    if (Lists.anyMatch(recipes, recipe -> scope.isFirstWideVector(recipe.type()))) {
      price =
          price.plus(
              prices
                  .clearingOfWideRegisters()
                  .times(frequency(seed.place().block().function().entry())));
    }
    for (Recipe recipe : recipes) {
      if (recipe.value() == null) {
        charge(priceOf(recipe).plus(spill(recipe)), recipe.block(), recipe.owner());
      }
    }
    survivors
        .extracts()
        .forEach(
            (scalar, extract) ->
                charge(
                    survivors.priceOfExtract(scalar, extract).labelled("used outside the tree"),
                    extract.block(),
                    survivors.dead().getOrDefault(scalar, Optional.empty()).orElse(null)));
    survivors
        .dead()
        .forEach(
            (scalar, pack) -> {
              // In a loop, strength reduction turns neighbouring addresses into offsets anyway.
              Work credit =
                  survivors.formsAddress(scalar) && scope.loops().depth(scalar.block()) > 0
                      ? Work.NONE
                      : prices.of(scalar).times(frequency(scalar.block()));
              saved = saved.plus(credit);
              pack.ifPresent(
                  owner -> balances[owner.index] = balanceOf(owner).minus(credit.total()));
            });
    Estimate issued = price.estimate().plus(price.extraSlots());
    Estimate spared = saved.estimate().plus(saved.extraSlots());
    estimatedPrice = issued.plus(price.congestion());
    // Relieving one unit is no reason to do more work: the code around the block may hide it.
    estimatedSaving =
        spared.total().isLessThan(issued.total())
            ? spared
            : spared.plus(
                saved.congestionWithin(
                    () -> Objects.requireNonNullElse(prices.of(seed.place().block()), saved)));
    scope.spend(recipes.size());
    replacements.putAll(survivors.extracts());
    collect(survivors.extracts().values());
  }

  Seed seed() {
    return seed;
  }

  Strategy strategy() {
    return strategy;
  }

  PackTree tree() {
    return tree;
  }

  List<Recipe> recipes() {
    return recipes;
  }

  Map<Instruction, Recipe> replacements() {
    return replacements;
  }

  Set<Instruction> dead() {
    return survivors.dead().keySet();
  }

  Cost balanceOf(Pack pack) {
    return balances[pack.index];
  }

  /** Negative if the plan loses, and minus infinity if it cannot be priced. */
  double gain() {
    Cost gain = estimatedSaving.total().minus(estimatedPrice.total());
    return gain.isValid() ? gain.value() : Double.NEGATIVE_INFINITY;
  }

  /** Whether it gains enough, and does more than move scalars into a vector and out again. */
  boolean pays() {
    return gain() > scope.threshold().value() && !isIdle();
  }

  /** Whether it pays and leaves nothing to improve: no shuffle but a broadcast, and no scalar. */
  boolean isSelfContained() {
    return pays()
        && Search.isPerfect(this)
        && survivors.extracts().isEmpty()
        && Lists.allMatch(tree.packs(), pack -> dead().containsAll(pack.members()));
  }

  /** Whether it loses so much that no other tactic and no smaller tree will make up for it. */
  boolean isHopeless() {
    return Double.isFinite(gain())
        && gain() + estimatedSaving.total().value() < scope.threshold().value();
  }

  boolean isIdle() {
    if (seed.isUsedAsScalars()) {
      return Lists.anyMatch(tree.roots(), Pack::isGathered);
    }
    if (seed instanceof StoreSeed) {
      return Lists.allMatch(tree.packs(), VectorPlan::isPairOfScalars);
    }
    return Lists.allMatch(
        tree.packs(),
        pack ->
            pack.isGathered() && Lists.noneMatch(pack.lanes(), ExtractElement.class::isInstance));
  }

  /** The insert for such a pair takes the place of the store that it saves. */
  private static boolean isPairOfScalars(Pack pack) {
    return pack.isGathered()
        && pack.operands().isEmpty()
        && pack.lanes().size() == 2
        && Lists.noneMatch(
            pack.lanes(), lane -> lane instanceof ExtractElement || lane instanceof Constant);
  }

  Decision decision() {
    return Decision.byGain(
        "vectorize " + seed.describe(),
        seed.place(),
        estimatedPrice,
        estimatedSaving,
        scope.threshold());
  }

  boolean isSchedulable() {
    return schedule().isPresent();
  }

  /** Empty if the recipes cannot be ordered among the other instructions. */
  Optional<List<Schedule.Placement>> schedule() {
    if (!scheduled) {
      scheduled = true;
      schedule = Schedule.of(recipes(), replacements, dead(), scope);
    }
    return schedule;
  }

  /** How often a block runs for each run of the seed's. */
  double frequency(BasicBlock block) {
    int levels = scope.loops().depth(block) - scope.loops().depth(seed.place().block());
    return levels == 0 || prices.bySize()
        ? 1
        : Math.pow(ITERATIONS, Math.clamp(levels, -MAX_LEVELS, MAX_LEVELS));
  }

  /**
   * Notes the recipes that some results need. A step on the way is made for the pack of its first
   * user.
   */
  private void collect(Collection<Recipe> results) {
    int next = recipes.size();
    for (Recipe result : results) {
      if (result.neededBy(null)) {
        recipes.add(result);
      }
    }
    while (next < recipes.size()) {
      Recipe recipe = recipes.get(next++);
      for (Recipe input : recipe.inputs()) {
        if (input.neededBy(recipe)) {
          input.madeFor(recipe.owner());
          recipes.add(input);
        }
      }
    }
  }

  private void charge(Work estimate, BasicBlock block, @Nullable Pack pack) {
    Work weighted = estimate.times(frequency(block));
    price = price.plus(weighted);
    if (pack != null) {
      balances[pack.index] = balanceOf(pack).plus(weighted.total());
    }
  }

  /** The price of a recipe, with what it gains or loses by loads that fold into their user. */
  private Work priceOf(Recipe recipe) {
    List<Recipe> readers = recipe.users();
    Action reader = readers.size() == 1 ? readers.getFirst().action() : null;
    if (recipe.action() instanceof Action.Read && Integer.bitCount(recipe.type().lanes()) == 1) {
      boolean folds =
          (reader instanceof Action.Convert convert && convert.isExtension())
              ? prices.folds(ContextRule.VECTOR_EXTEND_OF_LOAD)
              : (reader instanceof Action.Binary || reader instanceof Action.Apply)
                  && isOperandFromMemory(recipe, readers.getFirst());
      return folds ? prices.foldedLoad(recipe.type()) : prices.of(recipe);
    }
    if (isSumOfExtended(recipe)) {
      return prices.of(
          new Recipe(recipe.action(), recipe.type(), recipe.block(), recipe.input(0).inputs()));
    }
    if (isBroadcastFromMemory(recipe)
        || isRepeatedLoad(recipe)
        || (reader != null && isSumOfExtended(readers.getFirst()))) {
      return Work.NONE;
    }
    Load load = loadInsertedBy(recipe);
    if (load != null && reader != null && isBroadcastFromMemory(readers.getFirst())) {
      return unfolded(load);
    }
    if (load != null) {
      boolean isFirst =
          recipe.input(0).value() instanceof PoisonConstant
              && ((Action.Insert) recipe.action()).lane() == 0;
      if (load.hasOneUse() && prices.folds(ContextRule.VECTOR_INSERT_OF_LOAD)) {
        return isFirst
            ? unfolded(load)
            : prices.insertFromMemory(recipe.vectorType()).minus(prices.of(load));
      }
      return prices.of(recipe).plus(unfolded(load));
    }
    return prices.of(recipe);
  }

  /** Vector units sum bytes into a wider result without extending each lane. */
  private static boolean isSumOfExtended(Recipe recipe) {
    return recipe.action().equals(new Action.Reduce(Intrinsic.VECTOR_REDUCE_ADD))
        && recipe.input(0).action().equals(new Action.Convert(CastOp.ZEXT))
        && recipe.input(0).input(0).type().scalar().equals(Type.I8);
  }

  private boolean isBroadcastFromMemory(Recipe recipe) {
    return recipe.action() instanceof Action.Shuffle(List<Integer> mask)
        && recipe.inputs().size() == 1
        && Lists.allMatch(mask, lane -> lane <= 0)
        && loadInsertedBy(recipe.input(0)) != null
        && prices.folds(ContextRule.VECTOR_INSERT_OF_LOAD)
        && scope.bytes(recipe.type().scalar()) >= Integer.BYTES;
  }

  /** A load can fill a register with copies of a short vector, as it can with those of a scalar. */
  private boolean isRepeatedLoad(Recipe recipe) {
    if (!(recipe.action() instanceof Action.Shuffle(List<Integer> mask))
        || recipe.inputs().size() > 1
        || !(recipe.input(0).action() instanceof Action.Read)) {
      return false;
    }
    int lanes = recipe.input(0).type().lanes();
    return Integer.bitCount(lanes) == 1
        && IntStream.range(0, mask.size()).allMatch(lane -> mask.get(lane) == lane % lanes)
        && prices.folds(ContextRule.VECTOR_INSERT_OF_LOAD);
  }

  private static @Nullable Load loadInsertedBy(Recipe recipe) {
    return recipe.action() instanceof Action.Insert
            && recipe.input(1).value() instanceof Load load
            && load.block().equals(recipe.block())
        ? load
        : null;
  }

  /** A load that scalar code takes as an operand becomes an instruction of its own. */
  private Work unfolded(Load load) {
    Work extra = prices.load(load.type()).minus(prices.of(load));
    return extra.total().isNegative() ? Work.NONE : extra.labelled("load that scalar code folds");
  }

  /** An instruction takes one operand from memory, and that has to fill a register. */
  private boolean isOperandFromMemory(Recipe load, Recipe reader) {
    List<Recipe> loads =
        Lists.filter(reader.inputs(), input -> input.action() instanceof Action.Read);
    return prices.folds(
            load.type().isFloatOrFloatVector()
                ? ContextRule.LOAD_INTO_FLOAT
                : ContextRule.LOAD_INTO_ARITHMETIC)
        && loads.getLast().equals(load)
        && scope.bytes(load.type()) * Byte.SIZE >= 2L * prices.model().registerBits();
  }

  /** A call preserves integer registers but no vectors. Floating-point scalars fare no better. */
  private Work spill(Recipe recipe) {
    Instruction from = recipe.anchor();
    if (from == null
        || !(recipe.type() instanceof VectorType type)
        || type.isFloatOrFloatVector()) {
      return Work.NONE;
    }
    for (Recipe user : recipe.users()) {
      Instruction to = dueAt(user, recipe);
      if (to != null && scope.hasCallBetween(from, to)) {
        return prices.store(type).plus(prices.load(type)).labelled("kept across a call");
      }
    }
    return Work.NONE;
  }

  private @Nullable Instruction dueAt(Recipe user, Recipe input) {
    if (user.action() instanceof Action.Merge merge) {
      return merge.predecessors().get(user.inputs().indexOf(input)).terminator();
    }
    List<Recipe> further = user.users();
    return user.anchor() != null || further.isEmpty()
        ? user.anchor()
        : dueAt(further.getFirst(), user);
  }
}
