package dev.assay.transform.loop.reduce;

import dev.assay.analysis.scev.LoopCode;
import dev.assay.analysis.scev.ScalarEvolution;
import dev.assay.analysis.scev.Scev;
import dev.assay.arith.IntOp;
import dev.assay.arith.WideInt;
import dev.assay.cost.CostModel;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Builder;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntCompare;
import dev.assay.ir.IntType;
import dev.assay.ir.Lists;
import dev.assay.ir.Phi;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import dev.assay.ir.flow.Loop;
import dev.assay.transform.edit.DeadCode;
import dev.assay.transform.loop.ExitTest;
import dev.assay.transform.loop.expand.Expander;
import dev.assay.transform.loop.expand.PoisonCover;
import dev.assay.transform.loop.expand.Recipe;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;

/**
 * The code for a solution. All of it is planned before any is emitted, on the loop as it was
 * analysed.
 */
final class Rewrite {
  private final IvUses uses;
  private final ScalarEvolution evolution;
  private final CostModel model;
  private final Expander expander;
  private final Instruction entry;
  private final List<Formula> formulae;

  /**
   * Counters that a use needs stepped before the latch's end, or steps itself, and where that
   * happens.
   */
  private final Map<Scev.AddRec, Instruction> earlyIncrements = new HashMap<>();

  private final Map<Scev.AddRec, Recipe.Counter> counters = new LinkedHashMap<>();

  private final List<PoisonCover> covers = new ArrayList<>();

  /** For each use, its new operand, or for a {@link Formula.Limit} the limit. */
  private final List<Recipe> recipes = new ArrayList<>();

  Rewrite(IvUses uses, Search.Solution solution, ScalarEvolution evolution, CostModel model) {
    this.uses = uses;
    formulae = solution.formulae();
    this.evolution = evolution;
    this.model = model;
    expander = new Expander(evolution, model, Expander.Mode.CANONICAL);
    entry = Objects.requireNonNull(uses.loop().preheader()).terminator();
    solution
        .steppedIn()
        .forEach(
            (counter, block) -> {
              if (block != uses.latch()) {
                earlyIncrements.put(counter, block.terminator());
              }
            });
    for (int i = 0; i < formulae.size(); i++) {
      IvUse use = uses.uses().get(i);
      if (formulae.get(i).afterIncrement() && !use.afterIncrement()) {
        earlyIncrements.merge(
            formulae.get(i).counter(), use.place(), (a, b) -> comesFirst(a, b) ? a : b);
      }
    }
    Predicate<Value> harmless = findHarmless();
    Set<Value> barred = new HashSet<>();
    do {
      plan(value -> !barred.contains(value) && harmless.test(value));
    } while (barred.addAll(ofEachFormula(PoisonCover::entangledIn)));
    Set<Value> unstable = ofEachFormula(PoisonCover::unstableIn);
    recipes.replaceAll(recipe -> recipe.freezing(unstable));
    counters.replaceAll((_, counter) -> (Recipe.Counter) counter.freezing(unstable));
  }

  private void plan(Predicate<Value> reusable) {
    counters.clear();
    recipes.clear();
    for (Formula formula : formulae) {
      counters.computeIfAbsent(
          formula.counter(), counter -> expander.planCounter(counter, reusable));
    }
    var parts = expander.partsAt(entry, reusable);
    for (int i = 0; i < formulae.size(); i++) {
      recipes.add(
          switch (formulae.get(i)) {
            case Formula.Limit limit -> parts.apply(limit.limit());
            case Formula.Sum sum -> recipe(pastEarlyIncrement(uses.uses().get(i), sum), parts);
          });
    }
  }

  /** All that the covers say of the code for their uses. */
  private Set<Value> ofEachFormula(BiFunction<PoisonCover, List<Recipe>, Set<Value>> question) {
    Set<Value> values = new HashSet<>();
    for (int i = 0; i < formulae.size(); i++) {
      values.addAll(
          question.apply(
              covers.get(i),
              formulae.get(i) instanceof Formula.Limit limit
                  ? List.of(counter(limit), recipes.get(i))
                  : List.of(recipes.get(i))));
    }
    return values;
  }

  /**
   * The test for values that may be reused. A value passes if its poison is harmless to each use
   * whose formula is made from it, so that all formulae agree on what is frozen.
   */
  private Predicate<Value> findHarmless() {
    Map<Object, List<PoisonCover>> coversBySubject = new HashMap<>();
    for (int i = 0; i < formulae.size(); i++) {
      IvUse use = uses.uses().get(i);
      Formula formula = formulae.get(i);
      PoisonCover cover =
          PoisonCover.replacing(
              use.kind() instanceof IvUse.Compare compare
                  ? compare.compare()
                  : use.operand().value(),
              use.place(),
              evolution);
      covers.add(cover);
      List<Scev> parts =
          switch (formula) {
            case Formula.Limit limit -> List.of(limit.counter(), limit.limit());
            case Formula.Sum sum -> List.of(sum.counter(), sum.scale(), sum.base());
          };
      List<Object> subjects = new ArrayList<>();
      parts.forEach(part -> subjects.addAll(part.subjects()));
      for (Object subject : Lists.distinct(subjects)) {
        coversBySubject.computeIfAbsent(subject, _ -> new ArrayList<>()).add(cover);
      }
    }
    // A formula that reuses a value has that value's subjects too.
    return value -> {
      boolean isOuterCounter = value instanceof Phi && evolution.of(value) instanceof Scev.AddRec;
      List<PoisonCover> concerned = null;
      for (Object subject : evolution.of(value).subjects()) {
        List<PoisonCover> own = coversBySubject.getOrDefault(subject, covers);
        if ((!isOuterCounter || subject instanceof Loop)
            && (concerned == null || own.size() > concerned.size())) {
          concerned = own;
        }
      }
      return Lists.allMatch(concerned == null ? covers : concerned, cover -> cover.test(value));
    };
  }

  private boolean comesFirst(Instruction a, Instruction b) {
    return a.block() == b.block()
        ? a == b || a.comesBefore(b)
        : evolution.loops().dominators().dominates(a.block(), b.block());
  }

  /**
   * An address after an early increment goes by the new value if it can, so that the old one need
   * not be kept.
   */
  private Formula.Sum pastEarlyIncrement(IvUse use, Formula.Sum sum) {
    Instruction increment = earlyIncrements.get(sum.counter());
    if (increment != null
        && !sum.afterIncrement()
        && comesFirst(increment, use.place())
        && use.kind() instanceof IvUse.Address(Type access)
        && sum.scale() instanceof Scev.Const scale
        && sum.counter().step() instanceof Scev.Const step) {
      long factor = scale.value().signedLong();
      Formula.Sum later =
          new Formula.Sum(
              sum.counter(),
              true,
              scale,
              sum.base(),
              sum.offset() - factor * step.value().signedLong());
      return model.isLegalAddress(later.mode(factor), access) ? later : sum;
    }
    return sum;
  }

  private Recipe counter(Formula formula) {
    Recipe.Counter counter = Objects.requireNonNull(counters.get(formula.counter()));
    return formula.afterIncrement() ? new Recipe.Incremented(counter) : counter;
  }

  private Recipe recipe(Formula.Sum sum, java.util.function.Function<Scev, Recipe> parts) {
    IntType type = (IntType) sum.scale().type();
    Recipe value = sum.counter().isPointer() ? counter(sum) : Recipe.truncated(counter(sum), type);
    Recipe base = sum.base().isZero() ? null : parts.apply(sum.base());
    if (!(sum.scale() instanceof Scev.Const scale)) {
      value = new Recipe.Binary(IntOp.MUL, value, parts.apply(sum.scale()));
    } else if (scale.value().isAllOnes() && base != null && !sum.base().isPointer()) {
      value = new Recipe.Binary(IntOp.SUB, base, value);
      base = null;
    } else {
      value = Recipe.times(value, scale.value());
    }
    value = base == null ? value : Recipe.sum(value, base);
    return sum.offset() == 0
        ? value
        : Recipe.sum(value, Recipe.constant(WideInt.of(type.bits(), sum.offset())));
  }

  boolean isPossible() {
    return Lists.allMatch(
        allRecipes(), recipe -> Expander.canEmit(recipe) && !recipe.contains(Recipe::isPinned));
  }

  private List<Recipe> allRecipes() {
    List<Recipe> all = new ArrayList<>(counters.values());
    all.addAll(recipes);
    return all;
  }

  /** The existing values that the new code reads. */
  Set<Value> reused() {
    return Recipe.valuesIn(allRecipes());
  }

  /** What the solution is, for a remark. */
  String summary() {
    long pointers = counters.keySet().stream().filter(Scev::isPointer).count();
    boolean toZero =
        Lists.anyMatch(
            formulae, formula -> formula instanceof Formula.Limit limit && limit.limit().isZero());
    return pointers
        + " pointer and "
        + (counters.size() - pointers)
        + " integer counters"
        + (toZero ? ", ending at zero" : "");
  }

  void apply() {
    Instruction end = uses.latch().terminator();
    IntCompare lastCompare = uses.latchCompare();
    if (lastCompare != null && lastCompare.next() != end) {
      lastCompare.insertBefore(end);
    }
    counters.forEach(
        (recurrence, counter) ->
            expander.incrementBefore(
                counter,
                earlyIncrements.getOrDefault(recurrence, lastCompare == null ? end : lastCompare)));
    counters.values().forEach(counter -> expander.emit(counter, end));
    shareTruncations();
    for (int i = 0; i < formulae.size(); i++) {
      IvUse use = uses.uses().get(i);
      Value value = expander.emit(recipes.get(i), use.place());
      if (formulae.get(i) instanceof Formula.Limit limit) {
        compareWith(use, limit, value);
      } else if (use.operand().user() instanceof Phi phi) {
        phi.setValueFrom(use.operand().block(), value);
      } else {
        use.operand().set(value);
      }
    }
    DeadCode.sweep(LoopCode.of(uses.loop()));
  }

  /** One truncation of a counter, at the top of the loop, serves the uses in all its blocks. */
  private void shareTruncations() {
    BasicBlock header = uses.loop().header();
    Map<Recipe, Set<BasicBlock>> readers = new LinkedHashMap<>();
    for (int i = 0; i < recipes.size(); i++) {
      if (recipes.get(i) instanceof Recipe.Convert low
          && low.operand() instanceof Recipe.Counter counter
          && counter.loop() == uses.loop()) {
        readers.computeIfAbsent(low, _ -> new HashSet<>()).add(uses.uses().get(i).place().block());
      }
    }
    readers.forEach(
        (low, blocks) -> {
          if (blocks.size() > 1 && !header.isExceptionPad()) {
            expander.emit(low, header.firstNonPhi());
          }
        });
  }

  private void compareWith(IvUse use, Formula.Limit formula, Value limit) {
    IntCompare old = (IntCompare) use.operand().user();
    Value counter = expander.emit(counter(formula), old);
    ExitTest test = formula.test();
    if (test != null) {
      test.rewrite(counter, limit);
    } else {
      IntCompare moved =
          Builder.before(old)
              .compare(
                  use.operand().index() == 0 ? old.predicate() : old.predicate().swapped(),
                  counter,
                  limit);
      moved.takeName(old);
      old.replaceAllUsesWith(moved);
    }
  }
}
