package dev.assay.transform.loop.expand;

import dev.assay.analysis.scev.Algebra;
import dev.assay.analysis.scev.Binomial;
import dev.assay.analysis.scev.Prover;
import dev.assay.analysis.scev.ScalarEvolution;
import dev.assay.analysis.scev.Scev;
import dev.assay.arith.CastOp;
import dev.assay.arith.IntOp;
import dev.assay.arith.WideInt;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntType;
import dev.assay.ir.Lists;
import dev.assay.ir.Phi;
import dev.assay.ir.Value;
import dev.assay.ir.flow.Loop;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Plans recurrences, from a counter of the loop or as phis of their own. */
final class RecurrencePlanner {
  private static final int MAX_PHIS = 32;
  private static final int EXTENDED = 1000;

  /** A phi as a {@code leaf} of some width, and the recurrence that this equals. */
  private record Source(Phi phi, Scev.AddRec recurrence, Scev leaf) {}

  private record Request(Loop loop, IntType type) {}

  private final Map<Request, List<Source>> sources = new HashMap<>();
  private final Planner planner;
  private final ScalarEvolution evolution;
  private final Algebra algebra;
  private final Expander.Mode mode;
  private final Predicate<Value> harmless;

  RecurrencePlanner(
      Planner planner, ScalarEvolution evolution, Expander.Mode mode, Predicate<Value> harmless) {
    this.planner = planner;
    this.evolution = evolution;
    this.mode = mode;
    this.harmless = harmless;
    algebra = evolution.algebra();
  }

  Recipe plan(Scev.AddRec recurrence, Instruction place) {
    Loop loop = recurrence.loop();
    if (!Lists.allMatch(recurrence.operands(), part -> algebra.isAvailableAtEntry(part, loop))) {
      return planner.plan(stripped(recurrence), place);
    }
    if (mode == Expander.Mode.LITERAL) {
      return literal(recurrence, place);
    }
    Scev derived = recurrence.isAffine() ? fromExistingPhi(recurrence) : null;
    return derived != null ? planner.plan(derived, place) : fromNewCounter(recurrence, place);
  }

  /**
   * Takes out what is not there when the loop starts: a start becomes an offset, and a step a
   * scale.
   */
  private Scev stripped(Scev.AddRec recurrence) {
    List<Scev> terms = new ArrayList<>(List.of(recurrence.start()));
    List<Scev> unit = new ArrayList<>(List.of(algebra.constant(recurrence.type(), 1)));
    for (Scev coefficient : recurrence.operands().subList(1, recurrence.operands().size())) {
      unit.addFirst(algebra.constant(recurrence.type(), 0));
      terms.add(algebra.mul(coefficient, algebra.addRec(recurrence.loop(), unit)));
    }
    return algebra.add(terms);
  }

  private Recipe literal(Scev.AddRec recurrence, Instruction place) {
    for (Phi phi : phis(recurrence.loop())) {
      if (evolution.of(phi) == recurrence && harmless.test(phi)) {
        return new Recipe.Given(phi);
      }
    }
    return counter(recurrence, place);
  }

  /** A new phi for the recurrence. */
  Recipe.Counter counter(Scev.AddRec recurrence, Instruction place) {
    Loop loop = recurrence.loop();
    // Without a preheader the recipe is never emitted, but it may still be priced.
    BasicBlock preheader = loop.preheader();
    Instruction entry = preheader == null ? place : preheader.terminator();
    Scev step = algebra.difference(recurrence);
    boolean subtracts = !recurrence.isPointer() && algebra.isNegated(step);
    return new Recipe.Counter(
        loop,
        planner.plan(recurrence.start(), entry),
        step instanceof Scev.AddRec growing && growing.loop() == loop
            ? literal(growing, place)
            : planner.plan(subtracts ? algebra.negate(step) : step, entry),
        subtracts);
  }

  /** The simplest form of the recurrence in terms of one of the loop's phis, or null. */
  private @Nullable Scev fromExistingPhi(Scev.AddRec target) {
    IntType type = algebra.integerType(target.type());
    Scev best = null;
    int least = Integer.MAX_VALUE;
    for (Source source :
        sources.computeIfAbsent(new Request(target.loop(), type), this::sourcesOf)) {
      Derivation way = Derivation.of(target, source.recurrence(), algebra);
      if (way != null) {
        Scev derived = algebra.add(way.rest(), algebra.mul(way.scale(), source.leaf()));
        // A phi that has to be extended is the last resort.
        int size =
            derived.size()
                + (source.leaf() instanceof Scev.Conversion cast && cast.op() != CastOp.TRUNC
                    ? EXTENDED
                    : 0);
        if (size < least && harmless.test(source.phi())) {
          best = derived;
          least = size;
        }
      }
    }
    return best;
  }

  private List<Source> sourcesOf(Request request) {
    Loop loop = request.loop();
    List<Source> found = new ArrayList<>();
    for (Phi phi : phis(loop)) {
      Scev.AddRec own = evolution.affine(phi, loop);
      if (own == null) {
        continue;
      }
      Scev leaf = algebra.unknown(phi);
      if (own.isPointer() || algebra.bits(own) >= request.type().bits()) {
        found.add(
            new Source(
                phi, own, own.isPointer() ? leaf : algebra.resize(leaf, request.type(), false)));
        continue;
      }
      Prover prover = evolution.at(phi.block());
      for (boolean signed : List.of(true, false)) {
        if (prover.lower(prover.lift(phi, signed), request.type()) instanceof Scev.AddRec wide
            && wide.loop() == loop
            && wide.isAffine()) {
          found.add(new Source(phi, wide, algebra.resize(leaf, request.type(), signed)));
        }
      }
    }
    return found;
  }

  private List<Phi> phis(Loop loop) {
    List<Phi> phis = Lists.filter(loop.header().phis(), phi -> evolution.isAnalyzable(phi.type()));
    return phis.subList(0, Math.min(MAX_PHIS, phis.size()));
  }

  /** The sum of each coefficient times a binomial coefficient of the iteration's number. */
  private Recipe fromNewCounter(Scev.AddRec recurrence, Instruction place) {
    int bits = algebra.bits(recurrence);
    int degree = recurrence.operands().size() - 1;
    Binomial highest = new Binomial(degree, bits);
    IntType wide = highest.productType();
    Recipe iteration = literal((Scev.AddRec) algebra.counter(recurrence.loop(), wide), place);
    Recipe sum = recurrence.start().isZero() ? null : planner.plan(recurrence.start(), place);
    Recipe product = iteration;
    for (int k = 1; k <= degree; k++) {
      Binomial binomial = new Binomial(k, bits);
      Recipe halved = product;
      if (k > 1) {
        product =
            new Recipe.Binary(
                IntOp.MUL,
                product,
                Recipe.sum(iteration, Recipe.constant(WideInt.of(wide.bits(), 1 - k))));
        halved =
            new Recipe.Binary(
                IntOp.LSHR, product, Recipe.constant(WideInt.of(wide.bits(), binomial.twos())));
      }
      Scev factor =
          algebra.mul(recurrence.operands().get(k), algebra.constant(binomial.oddInverse()));
      if (factor.isZero()) {
        continue;
      }
      boolean subtracts = sum != null && !recurrence.isPointer() && algebra.isNegated(factor);
      Scev scale = subtracts ? algebra.negate(factor) : factor;
      Recipe narrow = Recipe.truncated(halved, new IntType(bits));
      Recipe term =
          scale instanceof Scev.Const constant
              ? Recipe.times(narrow, constant.value())
              : new Recipe.Binary(IntOp.MUL, narrow, planner.plan(scale, place));
      sum =
          sum == null
              ? term
              : subtracts ? new Recipe.Binary(IntOp.SUB, sum, term) : Recipe.sum(sum, term);
    }
    return Objects.requireNonNull(sum);
  }
}
