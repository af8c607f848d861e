package dev.assay.analysis.scev;

import com.carrotsearch.hppc.LongObjectHashMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * A set of facts of the form "this polynomial is not negative", and a bounded search for what
 * follows from them. It eliminates one monomial at a time, as Fourier and Motzkin do.
 */
final class Inequalities {

  private static final int SHALLOW = 2;
  private static final int DEEP = 5;
  private static final int STEPS = 32;
  private static final int PROVED = -1;

  private final Consumer<Atom> describe;
  private final java.util.function.Function<Atom, Interval> bounds = this::intervalOf;

  /** By the atom's rank. */
  private final LongObjectHashMap<Interval> intervals = new LongObjectHashMap<>();

  private final Map<Monomial, List<Polynomial>> facts = new HashMap<>();

  /** Atoms that equal one of a few polynomials. */
  private final Map<Atom, List<Polynomial>> choices = new HashMap<>();

  /** Counts what has been learned. A search that failed is not made again until this has moved. */
  private int version;

  /** The version in which a search for each polynomial last failed, or {@link #PROVED}. */
  private final Map<Polynomial, Integer> failures = new HashMap<>();

  /** {@code describe} is called for each atom before it is used, and must at least bound it. */
  Inequalities(Consumer<Atom> describe) {
    this.describe = describe;
  }

  void restrict(Atom atom, Interval interval) {
    Interval before = intervals.get(atom.rank());
    if (before == null || !interval.contains(before)) {
      intervals.put(atom.rank(), before == null ? interval : before.intersect(interval));
      version++;
    }
  }

  void assumeOneOf(Atom atom, List<Polynomial> options) {
    choices.put(atom, options);
  }

  void assumeZero(Polynomial polynomial) {
    assumeNonNegative(polynomial);
    assumeNonNegative(polynomial.negate());
  }

  void assumeNonNegative(Polynomial polynomial) {
    if (polynomial.isConstant()) {
      return;
    }
    Polynomial fact = polynomial.floorDivide(polynomial.content());
    Monomial leading = fact.leading();
    if (leading.degree() == 1 && fact.termCount() == (fact.constant().signum() == 0 ? 1 : 2)) {
      Atom atom = leading.greatest();
      Interval known = intervalOf(atom);
      boolean lower = fact.coefficient(leading).signum() > 0;
      restrict(
          atom,
          lower
              ? new Interval(fact.constant().negate(), known.high())
              : new Interval(known.low(), fact.constant()));
      return;
    }
    for (int i = fact.constant().signum() == 0 ? 0 : 1; i < fact.termCount(); i++) {
      List<Polynomial> related = facts.computeIfAbsent(fact.monomialAt(i), _ -> new ArrayList<>());
      if (!related.contains(fact)) {
        related.add(fact);
        version++;
      }
    }
  }

  /** The bounds that follow from those of each atom alone. */
  Interval roughRange(Polynomial polynomial) {
    return polynomial.range(bounds);
  }

  private Whole roughLow(Polynomial polynomial) {
    return roughRange(polynomial).low();
  }

  private Interval intervalOf(Atom atom) {
    // More may become known of an iteration when its loop's trip count is.
    Interval known = atom instanceof Atom.Reading ? intervals.get(atom.rank()) : null;
    if (known != null) {
      return known;
    }
    describe.accept(atom);
    return Objects.requireNonNull(intervals.get(atom.rank()));
  }

  boolean isNonNegative(Polynomial polynomial) {
    Interval rough = roughRange(polynomial);
    if (rough.low().signum() >= 0 || rough.high().signum() < 0) {
      return rough.low().signum() >= 0;
    }
    Integer failedAt = failures.get(polynomial);
    if (failedAt != null && (failedAt == PROVED || failedAt == version)) {
      return failedAt == PROVED;
    }
    // What has been learned since a failure helps at once or hardly ever.
    Whole bound =
        failedAt != null
            ? new Search(false).lower(polynomial, Whole.ZERO, SHALLOW)
            : lowerBound(polynomial, Whole.ZERO, false);
    // The search may have led to this very question, and answered it.
    boolean proved = bound.signum() >= 0 || failures.getOrDefault(polynomial, version) == PROVED;
    failures.put(polynomial, proved ? PROVED : version);
    return proved;
  }

  Whole upperBound(Polynomial polynomial) {
    return lowerBound(polynomial.negate(), roughLow(polynomial).negate(), true).negate();
  }

  /**
   * A lower bound, stopping early at one of {@code enough} or more. Unless {@code lessHelps}, no
   * work goes into a bound that cannot get there.
   */
  private Whole lowerBound(Polynomial polynomial, Whole enough, boolean lessHelps) {
    Search quick = new Search(lessHelps);
    Whole bound = quick.lower(polynomial, enough, SHALLOW);
    return bound.compareTo(enough) >= 0 || !quick.wasCutShort
        ? bound
        : bound.max(new Search(lessHelps).lower(polynomial, enough, DEEP));
  }

  private final class Search {
    private final List<Polynomial> used = new ArrayList<>();
    private int steps = STEPS;
    private final boolean lessHelps;
    private boolean wasCutShort;

    Search(boolean lessHelps) {
      this.lessHelps = lessHelps;
    }

    Whole lower(Polynomial polynomial, Whole enough, int depth) {
      if (polynomial.isConstant()) {
        return polynomial.constant();
      }
      Interval rough = roughRange(polynomial);
      Whole best = rough.low();
      if (best.compareTo(enough) >= 0 || (!lessHelps && rough.high().compareTo(enough) < 0)) {
        return best;
      }
      if (depth == 0 || --steps < 0) {
        wasCutShort = true;
        return best;
      }
      Monomial monomial = polynomial.leading();
      Whole coefficient = polynomial.coefficient(monomial);
      List<Polynomial> related = facts.getOrDefault(monomial, List.of());
      // The search may learn more facts, which are left for the next one.
      for (int i = related.size() - 1; i >= 0; i--) {
        Polynomial fact = related.get(i);
        if (fact.coefficient(monomial).signum() == coefficient.signum() && !used.contains(fact)) {
          best = best.max(eliminate(polynomial, fact, enough, depth));
          if (best.compareTo(enough) >= 0) {
            return best;
          }
        }
      }
      List<Polynomial> options = monomial.degree() == 1 ? choices.get(monomial.greatest()) : null;
      if (options != null) {
        best = best.max(worstOf(options, polynomial, enough, depth));
      }
      if (best.compareTo(enough) >= 0) {
        return best;
      }
      Whole least = polynomial.rangeOfTerm(polynomial.termCount() - 1, bounds).low();
      return best.max(least.add(lower(polynomial.withoutLeading(), enough.subtract(least), depth)));
    }

    /** A bound that holds whichever of the options the leading atom equals. */
    private Whole worstOf(
        List<Polynomial> options, Polynomial polynomial, Whole enough, int depth) {
      Atom atom = polynomial.leading().greatest();
      Whole worst = null;
      for (Polynomial option : options) {
        Whole bound = lower(polynomial.substitute(atom, option), enough, depth - 1);
        if (!lessHelps && bound.compareTo(enough) < 0) {
          return roughLow(polynomial);
        }
        worst = worst == null ? bound : worst.min(bound);
      }
      return Objects.requireNonNull(worst);
    }

    /**
     * With {@code fact >= 0}, a bound on {@code a * polynomial - b * fact} bounds the polynomial.
     */
    private Whole eliminate(Polynomial polynomial, Polynomial fact, Whole enough, int depth) {
      Monomial monomial = polynomial.leading();
      Whole scale = fact.coefficient(monomial).abs();
      Polynomial rest =
          polynomial
              .times(scale)
              .plusMultiple(fact, polynomial.coefficient(monomial).abs().negate());
      used.add(fact);
      Whole bound = lower(rest, enough.multiply(scale), depth - 1);
      used.removeLast();
      return bound.ceilDivide(scale);
    }
  }
}
