package dev.assay.transform.loop.reduce;

import dev.assay.analysis.scev.Algebra;
import dev.assay.analysis.scev.ScalarEvolution;
import dev.assay.analysis.scev.Scev;
import dev.assay.cost.CostModel;
import dev.assay.ir.IntType;
import dev.assay.ir.Lists;
import dev.assay.ir.Type;
import dev.assay.ir.flow.Loop;
import dev.assay.transform.loop.ExitTest;
import dev.assay.transform.loop.expand.Derivation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Generates the counters that a loop might have, and the formulae that each gives for a use. */
final class Formulae {
  /** The search keeps a set of counters in one {@code long}. */
  private static final int MAX_COUNTERS = 40;

  private static final int SMALL_GROUP = 4;

  private record Pair(Scev.AddRec group, Scev.AddRec source) {}

  private final IvUses uses;
  private final Loop loop;
  private final ScalarEvolution evolution;
  private final Algebra algebra;
  private final CostModel model;
  private final Map<Scev, Integer> groupSizes = new HashMap<>();
  private final Map<Pair, Optional<Derivation>> derivations = new HashMap<>();
  private final Map<Scev.AddRec, Scev.AddRec> nextValues = new HashMap<>();

  Formulae(IvUses uses, ScalarEvolution evolution, CostModel model) {
    this.uses = uses;
    this.evolution = evolution;
    this.model = model;
    loop = uses.loop();
    algebra = evolution.algebra();
    uses.uses().forEach(use -> groupSizes.merge(use.group(), 1, Integer::sum));
  }

  /** Of many uses a constant apart, none is worth a register of its own. */
  private boolean isInSmallGroup(IvUse use) {
    return groupSizes.getOrDefault(use.group(), 0) <= SMALL_GROUP;
  }

  /** The derivation of a use's value, by way of the one that its whole group shares. */
  private @Nullable Derivation derive(IvUse use, Scev.AddRec source) {
    if (source.isPointer() && (!use.value().isPointer() || source.step() != use.value().step())) {
      return null;
    }
    Derivation shared =
        derivations
            .computeIfAbsent(
                new Pair(use.group(), source),
                _ -> Optional.ofNullable(Derivation.of(use.group(), source, algebra)))
            .orElse(null);
    return shared == null || use.offset() == 0
        ? shared
        : new Derivation(shared.scale(), algebra.add(shared.rest(), use.offset()));
  }

  /**
   * The candidates. The loop's own counters come first, so that the limit never leaves a use
   * without one.
   */
  List<Scev.AddRec> counters(List<IvUse> served) {
    Set<Scev> counters = new LinkedHashSet<>();
    counters.addAll(Lists.map(Lists.filter(loop.header().phis(), uses::derives), evolution::of));
    Set<Scev> steps = new LinkedHashSet<>();
    Set<Scev> groups = new HashSet<>();
    List<Scev> later = new ArrayList<>();
    for (IvUse use : served) {
      Scev.AddRec value = use.value();
      Scev own = use.afterIncrement() ? algebra.previous(value) : value;

      // Uses a constant apart share a counter, so an unrolled loop has no more candidates than a
      // rolled one.
      if (groups.add(use.group())) {
        counters.add(own);
        later.add(use.group());
      } else if (!(use.kind() instanceof IvUse.Address)
          && (isInSmallGroup(use) || use.afterIncrement())) {
        later.add(own);
      }
      steps.add(value.step());
      if (use.kind() instanceof IvUse.Address(Type access) && !access.isScalable()) {
        Scev size = algebra.constant(value.type(), evolution.layout().allocSize(access));
        Optional.ofNullable(algebra.exactQuotient(value.step(), size)).ifPresent(steps::add);
        later.add(algebra.subtract(isInSmallGroup(use) ? value : use.group(), Algebra.base(value)));
        long step = value.step() instanceof Scev.Const constant ? constant.value().signedLong() : 0;
        if ((step == 0
                ? model.hasPostIncrementByRegister(access)
                : model.hasPostIncrement(access, step))
            && uses.isLastAccess(use)) {
          counters.add(value);
        }
        if (step != 0
            && model.hasPreIncrement(access, step)
            && uses.canStepFirst(use, step)
            && !(model.hasPostIncrement(access, step) && uses.isOnlyAddress(use))) {
          counters.add(algebra.previous(value));
        }
      }
    }
    steps.forEach(
        step -> counters.add(algebra.addRec(loop, algebra.constant(step.type(), 0), step)));
    for (IvUse use : served) {
      if (use.kind() instanceof IvUse.Compare compare) {
        counters.addAll(endingAtZero(use, compare, steps));
      }
    }
    counters.addAll(later);
    List<Scev.AddRec> recurrences = Lists.only(Scev.AddRec.class, List.copyOf(counters));
    return recurrences.subList(0, Math.min(MAX_COUNTERS, recurrences.size()));
  }

  /** Counters that are zero just when a compare finds its operands equal, or leaves the loop. */
  private List<Scev> endingAtZero(IvUse use, IvUse.Compare compare, Set<Scev> steps) {
    List<Scev> atUse = new ArrayList<>();
    if (compare.compare().predicate().isEquality() && !use.value().isPointer()) {
      atUse.add(algebra.subtract(use.value(), compare.other()));
    }
    ExitTest test = compare.test();
    if (test != null) {
      List<Scev> all = new ArrayList<>(List.of(algebra.constant(use.value().type(), -1)));
      all.addAll(steps);
      for (Scev step : all) {
        Scev.AddRec fromZero =
            (Scev.AddRec) algebra.addRec(loop, algebra.constant(step.type(), 0), step);
        Optional.ofNullable(test.limitOf(fromZero, evolution))
            .ifPresent(limit -> atUse.add(algebra.subtract(fromZero, limit)));
      }
    }
    return Lists.map(
        atUse,
        counter ->
            use.afterIncrement() && counter instanceof Scev.AddRec next
                ? algebra.previous(next)
                : counter);
  }

  /** The formulae for a use in terms of one counter; there may be none. */
  List<Formula> of(IvUse use, Scev.AddRec counter) {
    List<Formula> formulae = new ArrayList<>();
    boolean after = use.afterIncrement();
    Scev.AddRec next =
        nextValues.computeIfAbsent(counter, _ -> (Scev.AddRec) algebra.next(counter));
    Scev.AddRec seen = after ? next : counter;
    Derivation way = hasMovingLimit(use) ? null : derive(use, seen);
    if (way != null) {
      long offset = constantOf(way.rest());
      Scev base = offset == 0 ? way.rest() : algebra.add(way.rest(), -offset);
      formulae.add(new Formula.Sum(counter, after, way.scale(), base, offset));
      if (offset != 0 && !base.isZero() && isInSmallGroup(use)) {
        formulae.add(new Formula.Sum(counter, after, way.scale(), way.rest(), 0));
      }
      if (!after
          && !(use.kind() instanceof IvUse.Address)
          && uses.runsEveryIteration(use.place().block())
          && way.scale().isOne()
          && way.rest() == algebra.resize(counter.step(), (IntType) way.scale().type(), false)) {
        formulae.add(
            new Formula.Sum(
                counter, true, way.scale(), algebra.constant(way.scale().type(), 0), 0));
      }
    }
    if (use.kind() instanceof IvUse.Compare compare) {
      Scev moved = way == null ? null : movedLimit(use, compare, seen, way);
      if (moved != null) {
        formulae.add(new Formula.Limit(counter, after, moved, null));
      }
      Scev wide = way == null ? null : extendedLimit(use, compare, seen, way);
      if (wide != null) {
        formulae.add(new Formula.Limit(counter, after, wide, null));
      }
      ExitTest test = compare.test();
      Scev last = test == null ? null : test.limitOf(seen, evolution);
      if (last != null) {
        formulae.add(new Formula.Limit(counter, after, last, test));
      }
    }
    return formulae;
  }

  /**
   * A counter that is the extension of the compared value can be compared with the extended bound.
   */
  private @Nullable Scev extendedLimit(
      IvUse use, IvUse.Compare compare, Scev.AddRec counter, Derivation way) {
    if (!(counter.type() instanceof IntType wide)
        || wide.bits() <= algebra.bits(use.value())
        || !way.scale().isOne()
        || !way.rest().isZero()) {
      return null;
    }
    boolean signed =
        compare.compare().predicate().isSigned() || compare.compare().predicate().isEquality();
    return evolution.at(compare.compare().block()).resize(use.value(), wide, signed) == counter
        ? algebra.resize(compare.other(), wide, signed)
        : null;
  }

  private boolean hasMovingLimit(IvUse use) {
    return use.kind() instanceof IvUse.Compare compare
        && !algebra.isAvailableAtEntry(compare.other(), loop);
  }

  /** {@code rest + counter == other} is {@code counter == other - rest}. */
  private @Nullable Scev movedLimit(
      IvUse use, IvUse.Compare compare, Scev.AddRec counter, Derivation way) {
    boolean unit = way.scale().isOne() || algebra.negate(way.scale()).isOne();
    if (!unit
        || !compare.compare().predicate().isEquality()
        || algebra.bits(counter) != algebra.bits(use.value())
        || (way.rest().isPointer() && Algebra.base(way.rest()) != Algebra.base(compare.other()))) {
      return null;
    }
    Scev difference = algebra.subtract(compare.other(), way.rest());
    return way.scale().isOne() ? difference : algebra.negate(difference);
  }

  /** The constant term of an expression, looking into the start of an outer loop's recurrence. */
  static long constantOf(Scev scev) {
    Scev first = Algebra.termsOf(scev).getFirst();
    return first instanceof Scev.AddRec outer
        ? constantOf(outer.start())
        : first instanceof Scev.Const constant ? constant.value().signedLong() : 0;
  }
}
