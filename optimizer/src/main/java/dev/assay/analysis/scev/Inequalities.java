package dev.assay.analysis.scev;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;

/**
 * A set of facts of the form "this polynomial is not negative", and a bounded search for what
 * follows from them. It eliminates one monomial at a time, as Fourier and Motzkin do.
 */
final class Inequalities {

  private static final int SHALLOW = 2;
  private static final int DEEP = 5;
  private static final int STEPS = 32;

  private final Consumer<Atom> describe;
  private final java.util.function.Function<Atom, Interval> bounds = this::intervalOf;
  private final Map<Atom, Interval> intervals = new HashMap<>();
  private final Map<List<Atom>, List<Polynomial>> facts = new HashMap<>();

  /** Atoms that equal one of a few polynomials. */
  private final Map<Atom, List<Polynomial>> choices = new HashMap<>();

  /** Counts what has been learned. A search that failed is not made again until this has moved. */
  private int version;

  private final Map<Polynomial, Integer> unproved = new HashMap<>();
  private final Set<Polynomial> proved = new HashSet<>();

  /** {@code describe} is called for each atom before it is used, and must at least bound it. */
  Inequalities(Consumer<Atom> describe) {
    this.describe = describe;
  }

  void restrict(Atom atom, Interval interval) {
    Interval before = intervals.get(atom);
    if (before == null || !interval.contains(before)) {
      intervals.put(atom, before == null ? interval : before.intersect(interval));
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
    List<Atom> leading = fact.leading();
    if (leading.size() == 1 && fact.termCount() == (fact.constant().signum() == 0 ? 1 : 2)) {
      Interval known = intervalOf(leading.getFirst());
      boolean lower = fact.coefficient(leading).signum() > 0;
      restrict(
          leading.getFirst(),
          lower
              ? new Interval(fact.constant().negate(), known.high())
              : new Interval(known.low(), fact.constant()));
      return;
    }
    for (int i = 0; i < fact.termCount(); i++) {
      List<Atom> monomial = fact.monomialAt(i);
      List<Polynomial> related = facts.computeIfAbsent(monomial, _ -> new ArrayList<>());
      if (!monomial.isEmpty() && !related.contains(fact)) {
        related.add(fact);
        version++;
      }
    }
  }

  /** The bounds that follow from those of each atom alone. */
  Interval roughRange(Polynomial polynomial) {
    return polynomial.range(bounds);
  }

  private BigInteger roughLow(Polynomial polynomial) {
    return roughRange(polynomial).low();
  }

  private Interval intervalOf(Atom atom) {
    // More may become known of an iteration when its loop's trip count is.
    Interval known = atom instanceof Atom.Reading ? intervals.get(atom) : null;
    if (known != null) {
      return known;
    }
    describe.accept(atom);
    return Objects.requireNonNull(intervals.get(atom));
  }

  boolean isNonNegative(Polynomial polynomial) {
    Interval rough = roughRange(polynomial);
    if (rough.low().signum() >= 0 || rough.high().signum() < 0) {
      return rough.low().signum() >= 0;
    }
    if (!proved.contains(polynomial) && unproved.getOrDefault(polynomial, -1) != version) {
      // What has been learned since a failure helps at once or hardly ever.
      BigInteger bound =
          unproved.containsKey(polynomial)
              ? new Search(false).lower(polynomial, BigInteger.ZERO, SHALLOW)
              : lowerBound(polynomial, BigInteger.ZERO, false);
      if (bound.signum() >= 0) {
        proved.add(polynomial);
      } else {
        unproved.put(polynomial, version);
      }
    }
    return proved.contains(polynomial);
  }

  BigInteger upperBound(Polynomial polynomial) {
    return lowerBound(polynomial.negate(), roughLow(polynomial).negate(), true).negate();
  }

  /**
   * A lower bound, stopping early at one of {@code enough} or more. Unless {@code lessHelps}, no
   * work goes into a bound that cannot get there.
   */
  private BigInteger lowerBound(Polynomial polynomial, BigInteger enough, boolean lessHelps) {
    Search quick = new Search(lessHelps);
    BigInteger bound = quick.lower(polynomial, enough, SHALLOW);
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

    BigInteger lower(Polynomial polynomial, BigInteger enough, int depth) {
      Interval rough = roughRange(polynomial);
      BigInteger best = rough.low();
      if (polynomial.isConstant()
          || best.compareTo(enough) >= 0
          || (!lessHelps && rough.high().compareTo(enough) < 0)) {
        return best;
      }
      if (depth == 0 || --steps < 0) {
        wasCutShort = true;
        return best;
      }
      List<Atom> monomial = polynomial.leading();
      BigInteger coefficient = polynomial.coefficient(monomial);
      for (Polynomial fact : List.copyOf(facts.getOrDefault(monomial, List.of())).reversed()) {
        if (fact.coefficient(monomial).signum() == coefficient.signum() && !used.contains(fact)) {
          best = best.max(eliminate(polynomial, fact, enough, depth));
          if (best.compareTo(enough) >= 0) {
            return best;
          }
        }
      }
      List<Polynomial> options = monomial.size() == 1 ? choices.get(monomial.getFirst()) : null;
      if (options != null) {
        best = best.max(worstOf(options, polynomial, enough, depth));
      }
      if (best.compareTo(enough) >= 0) {
        return best;
      }
      BigInteger least = roughLow(Polynomial.term(monomial, coefficient));
      return best.max(least.add(lower(polynomial.withoutLeading(), enough.subtract(least), depth)));
    }

    /** A bound that holds whichever of the options the leading atom equals. */
    private BigInteger worstOf(
        List<Polynomial> options, Polynomial polynomial, BigInteger enough, int depth) {
      Atom atom = polynomial.leading().getFirst();
      BigInteger worst = null;
      for (Polynomial option : options) {
        BigInteger bound = lower(polynomial.substitute(atom, option), enough, depth - 1);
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
    private BigInteger eliminate(
        Polynomial polynomial, Polynomial fact, BigInteger enough, int depth) {
      List<Atom> monomial = polynomial.leading();
      BigInteger scale = fact.coefficient(monomial).abs();
      Polynomial rest =
          polynomial
              .times(scale)
              .plusMultiple(fact, polynomial.coefficient(monomial).abs().negate());
      used.add(fact);
      BigInteger bound = lower(rest, enough.multiply(scale), depth - 1);
      used.removeLast();
      return bound.add(bound.negate().mod(scale)).divide(scale);
    }
  }
}
