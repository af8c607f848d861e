package dev.assay.transform.loop.expand;

import dev.assay.analysis.Definedness;
import dev.assay.analysis.scev.Algebra;
import dev.assay.analysis.scev.Extremum;
import dev.assay.analysis.scev.ScalarEvolution;
import dev.assay.analysis.scev.Scev;
import dev.assay.arith.IntOp;
import dev.assay.arith.IntPredicate;
import dev.assay.arith.WideInt;
import dev.assay.ir.Instruction;
import dev.assay.ir.Intrinsic;
import dev.assay.ir.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Chooses the recipe for an expression, from the values that are there to be reused. */
final class Planner {
  private static final int MAX_CANDIDATES = 16;

  private record Request(Scev scev, Instruction place) {}

  private final ScalarEvolution evolution;
  private final Algebra algebra;
  private final Predicate<Value> harmless;
  private final SumPlanner sums;
  private final RecurrencePlanner recurrences;
  private final Map<Request, Recipe> planned = new HashMap<>();

  Planner(ScalarEvolution evolution, Expander.Mode mode, Predicate<Value> harmless) {
    this.evolution = evolution;
    this.harmless = harmless;
    algebra = evolution.algebra();
    sums = new SumPlanner(this, evolution);
    recurrences = new RecurrencePlanner(this, evolution, mode, harmless);
  }

  RecurrencePlanner recurrences() {
    return recurrences;
  }

  Recipe plan(Scev scev, Instruction place) {
    Request request = new Request(scev, place);
    Recipe recipe = planned.get(request);
    if (recipe == null) {
      Value existing = existing(scev, place);
      recipe = existing != null ? new Recipe.Given(existing) : build(scev, hoisted(scev, place));
      planned.put(request, recipe);
    }
    return recipe;
  }

  /** An instruction that may stand for a compound expression at a place, or null. */
  @Nullable Value existing(Scev scev, Instruction place) {
    if (scev.operands().isEmpty()) {
      return null;
    }
    List<Instruction> known = evolution.valuesOf(scev);
    // Asking whether a value is harmless may add to the list.
    for (int i = 0, count = Math.min(known.size(), MAX_CANDIDATES); i < count; i++) {
      Instruction value = known.get(i);
      if (value.isAttached()
          && evolution.loops().dominators().dominates(value, place)
          && harmless.test(value)) {
        return value;
      }
    }
    return null;
  }

  /** The place outside all the loops in which the expression does not change. */
  Instruction hoisted(Scev scev, Instruction place) {
    return scev.dividesByVariable()
        ? place
        : Emitter.outermost(
            place, evolution.loops(), loop -> algebra.isAvailableAtEntry(scev, loop));
  }

  private Recipe build(Scev scev, Instruction place) {
    return switch (scev) {
      case Scev.Const constant -> Recipe.constant(constant.value());
      case Scev.Unknown leaf ->
          harmless.test(leaf.value())
              ? new Recipe.Given(leaf.value())
              : new Recipe.Frozen(new Recipe.Given(leaf.value()));
      case Scev.Conversion cast ->
          new Recipe.Convert(cast.op(), plan(cast.operand(), place), cast.type());
      case Scev.Add _ -> sums.plan(scev, place);
      case Scev.Mul _ -> product(scev, place);
      case Scev.UDiv quotient -> quotient(quotient, place);
      case Scev.MinMax choice -> choice(choice, place);
      case Scev.AddRec recurrence -> recurrences.plan(recurrence, place);
    };
  }

  private Recipe product(Scev product, Instruction place) {
    Algebra.Term term = algebra.split(product);
    WideInt coefficient = term.coefficient();
    if (term.rest() instanceof Scev.UDiv quotient
        && quotient.divisor() instanceof Scev.Const divisor
        && coefficient.isPowerOfTwo()
        && coefficient.equals(divisor.value())) {
      return new Recipe.Binary(
          IntOp.AND, plan(quotient.dividend(), place), Recipe.constant(coefficient.negate()));
    }
    // The factor that changes most often comes last, so that the product of the others can be
    // hoisted.
    List<Scev> factors = new ArrayList<>(Algebra.factorsOf(term.rest()));
    factors.sort(Comparator.comparingInt(factor -> depth(factor, place)));
    if (!coefficient.isOne()
        && depth(factors.getFirst(), place) == depth(factors.getLast(), place)) {
      return Recipe.times(plan(term.rest(), place), coefficient);
    }
    Scev last = factors.removeLast();
    factors.add(algebra.constant(coefficient));
    return new Recipe.Binary(IntOp.MUL, plan(algebra.mul(factors), place), plan(last, place));
  }

  /** In how many loops the code for an expression will be. */
  int depth(Scev scev, Instruction place) {
    return evolution.loops().depth(hoisted(scev, place).block());
  }

  /**
   * The expression of a quotient does not say where its divisor was checked, so that is made safe.
   */
  private Recipe quotient(Scev.UDiv quotient, Instruction place) {
    Recipe dividend = plan(quotient.dividend(), place);
    if (quotient.divisor() instanceof Scev.Const constant && !constant.isZero()) {
      WideInt value = constant.value();
      return value.isPowerOfTwo()
          ? new Recipe.Binary(
              IntOp.LSHR, dividend, Recipe.constant(WideInt.of(value.width(), value.log2())))
          : new Recipe.Binary(IntOp.UDIV, dividend, Recipe.constant(value));
    }
    Recipe divisor = plan(quotient.divisor(), place);
    boolean safe =
        divisor instanceof Recipe.Given(Value value)
            && Definedness.isWellDefined(value)
            && evolution
                .at(place.block())
                .proves(IntPredicate.NE, quotient.divisor(), algebra.constant(quotient.type(), 0));
    return new Recipe.Binary(
        IntOp.UDIV,
        dividend,
        safe
            ? divisor
            : new Recipe.Choice(
                Intrinsic.UMAX,
                frozen(divisor),
                Recipe.constant(WideInt.one(algebra.bits(quotient)))));
  }

  private Recipe choice(Scev.MinMax choice, Instruction place) {
    Intrinsic intrinsic =
        switch (choice.kind()) {
          case SMAX -> Intrinsic.SMAX;
          case SMIN -> Intrinsic.SMIN;
          case UMAX -> Intrinsic.UMAX;
          case UMIN, UMIN_SEQ -> Intrinsic.UMIN;
        };
    Recipe result = plan(choice.operands().getFirst(), place);
    for (Scev operand : choice.operands().subList(1, choice.operands().size())) {
      Recipe next = plan(operand, place);
      result =
          new Recipe.Choice(
              intrinsic, choice.kind() == Extremum.UMIN_SEQ ? frozen(next) : next, result);
    }
    return result;
  }

  private static Recipe frozen(Recipe recipe) {
    return recipe instanceof Recipe.Frozen
            || (recipe instanceof Recipe.Given(Value value) && Definedness.isWellDefined(value))
        ? recipe
        : new Recipe.Frozen(recipe);
  }
}
