package dev.assay.transform.loop.expand;

import dev.assay.analysis.scev.ScalarEvolution;
import dev.assay.analysis.scev.Scev;
import dev.assay.cost.Cost;
import dev.assay.cost.CostKind;
import dev.assay.cost.CostModel;
import dev.assay.cost.Estimate;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntConstant;
import dev.assay.ir.Opcode;
import dev.assay.ir.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Turns expressions into IR: {@link #plan}, then {@link #price}, then {@link #emit}.
 *
 * <p>It reuses values that exist or that it has inserted, and hoists what does not change in a
 * loop. It sets no flag and drops none, so the analysis that it was given stays true.
 */
public final class Expander {
  /** Budgets are in "a few cheap operations", so a division must count for more than an add. */
  public static final CostKind COST_KIND = CostKind.SIZE_LATENCY;

  /** How recurrences are computed. */
  public enum Mode {
    /** From one counter of their loop, which is added if there is none. */
    CANONICAL,
    /** Each by a phi of its own. */
    LITERAL
  }

  private final ScalarEvolution evolution;
  private final @Nullable CostModel model;
  private final Mode mode;
  private final Emitter emitter;

  public Expander(ScalarEvolution evolution, @Nullable CostModel model, Mode mode) {
    this.evolution = evolution;
    this.model = model;
    this.mode = mode;
    emitter = new Emitter(evolution.loops());
  }

  /**
   * A recipe for just before {@code place}, which is poison only if a leaf of the expression is.
   */
  public Recipe plan(Scev scev, Instruction place) {
    return partsAt(place, PoisonCover.ofLeaves(scev, place, evolution)).apply(scev);
  }

  /** A recipe that is no less defined than what a cover was made for. */
  public Recipe plan(Scev scev, Instruction place, PoisonCover cover) {
    return plan(scev, place, cover, _ -> true);
  }

  /** Likewise, of the values that are {@code usable}. */
  public Recipe plan(Scev scev, Instruction place, PoisonCover cover, Predicate<Value> usable) {
    Set<Value> barred = new HashSet<>();
    Recipe recipe;
    do {
      recipe = partsAt(place, usable.and(value -> !barred.contains(value)).and(cover)).apply(scev);
    } while (barred.addAll(cover.entangledIn(List.of(recipe))));
    return recipe.freezing(cover.unstableIn(List.of(recipe)));
  }

  /**
   * Plans recipes that reuse only {@code harmless} values, and freeze the leaves that are not. The
   * caller puts parts together, and then sees to what is {@linkplain PoisonCover#entangledIn
   * entangled} or {@linkplain PoisonCover#unstableIn unstable}. The code must not change between
   * two parts.
   */
  public java.util.function.Function<Scev, Recipe> partsAt(
      Instruction place, Predicate<Value> harmless) {
    Planner planner = new Planner(evolution, mode, harmless);
    return scev -> planner.plan(scev, place);
  }

  /**
   * A new phi for a recurrence, in either mode. {@link Recipe.Incremented} gives its next value.
   */
  public Recipe.Counter planCounter(Scev.AddRec recurrence, Predicate<Value> harmless) {
    return new Planner(evolution, mode, harmless)
        .recurrences()
        .counter(recurrence, recurrence.loop().header().terminator());
  }

  /**
   * Puts the increment of a counter that is yet to be emitted at a place that dominates the latch.
   */
  public void incrementBefore(Recipe.Counter counter, Instruction place) {
    emitter.incrementBefore(counter, place);
  }

  /**
   * Whether each loop that needs a new phi has a preheader and one latch, and no division is
   * hoisted for it.
   */
  public static boolean canEmit(Recipe recipe) {
    return !recipe.contains(
        part ->
            part instanceof Recipe.Counter counter
                && (counter.loop().preheader() == null
                    || counter.loop().latch() == null
                    || counter.contains(Recipe::isPinned)));
  }

  public Value emit(Recipe recipe, Instruction place) {
    return emitter.emit(recipe, place);
  }

  public boolean isTooCostly(Recipe recipe, Instruction place, Cost budget) {
    return !price(recipe, place, budget).total().fits(budget);
  }

  /**
   * What the new code costs. Adding up stops once that is over {@code budget}. Invalid without a
   * model.
   */
  public Estimate price(Recipe recipe, Instruction place, Cost budget) {
    if (model == null) {
      return Estimate.invalid("there is no cost model");
    }
    Estimate total = Estimate.FREE;
    for (Recipe step : newSteps(recipe, place)) {
      total = total.plus(priceOfStep(step, model));
      if (!total.total().fits(budget)) {
        break;
      }
    }
    return total;
  }

  /**
   * The operations that are not yet available at a place, each once, and each before its inputs.
   */
  public List<Recipe> newSteps(Recipe recipe, Instruction place) {
    Set<Recipe> steps = new LinkedHashSet<>();
    addNewSteps(recipe, place, steps);
    return new ArrayList<>(steps);
  }

  private void addNewSteps(Recipe recipe, Instruction place, Set<Recipe> steps) {
    if (emitter.available(recipe, place) == null && steps.add(recipe)) {
      for (Recipe input : recipe.inputs()) {
        addNewSteps(input, place, steps);
      }
    }
  }

  /**
   * One operation without its inputs. A counter pays for its increment, and a true division for all
   * its cycles.
   */
  public static Estimate priceOfStep(Recipe step, CostModel model) {
    return switch (step) {
      case Recipe.Given _, Recipe.Frozen _, Recipe.Incremented _ -> Estimate.FREE;
      case Recipe.Binary binary ->
          model.arithmetic(
              Opcode.of(binary.op()),
              binary.type(),
              binary.right() instanceof Recipe.Given(IntConstant constant) ? constant : null,
              step.isPinned() ? CostKind.LATENCY : COST_KIND);
      case Recipe.Offset offset -> model.arithmetic(Opcode.ADD, offset.bytes().type(), COST_KIND);
      case Recipe.Convert convert ->
          model.cast(Opcode.of(convert.op()), convert.operand().type(), convert.type(), COST_KIND);
      case Recipe.Choice choice -> model.intrinsic(choice.intrinsic(), choice.type(), COST_KIND);
      case Recipe.Counter counter -> model.arithmetic(Opcode.ADD, counter.step().type(), COST_KIND);
    };
  }
}
