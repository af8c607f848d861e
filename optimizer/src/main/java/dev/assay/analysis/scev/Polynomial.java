package dev.assay.analysis.scev;

import dev.assay.arith.WideInt;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A polynomial over the whole numbers, in which nothing wraps. It is immutable. */
public final class Polynomial {
  /** By greatest atom first, so the constant term, with no atoms, sorts before all others. */
  private static final Comparator<List<Atom>> MONOMIAL_ORDER =
      (a, b) -> {
        for (int i = 0; i < Math.min(a.size(), b.size()); i++) {
          int order = a.get(i).compareTo(b.get(i));
          if (order != 0) {
            return order;
          }
        }
        return a.size() - b.size();
      };

  /**
   * {@code rank} is that of the greatest atom, which decides nearly every comparison of monomials.
   */
  private record Term(List<Atom> monomial, long rank, BigInteger coefficient) {
    Term with(BigInteger other) {
      return new Term(monomial, rank, other);
    }

    int order(Term other) {
      return rank != other.rank
          ? Long.compare(rank, other.rank)
          : monomial.size() == 1 && other.monomial.size() == 1
              ? 0
              : MONOMIAL_ORDER.compare(monomial, other.monomial);
    }
  }

  public static final Polynomial ZERO = new Polynomial(List.of());

  /**
   * In {@link #MONOMIAL_ORDER}. Each monomial lists its atoms in falling order. No coefficient is
   * zero.
   */
  private final List<Term> terms;

  private Polynomial(List<Term> terms) {
    this.terms = terms;
  }

  public static Polynomial of(long constant) {
    return of(BigInteger.valueOf(constant));
  }

  public static Polynomial of(BigInteger constant) {
    return term(List.of(), constant);
  }

  public static Polynomial of(Atom atom) {
    return term(List.of(atom), BigInteger.ONE);
  }

  static Polynomial of(WideInt bits, boolean signed) {
    return of(signed ? bits.signedValue() : bits.unsignedValue());
  }

  static Polynomial term(List<Atom> monomial, BigInteger coefficient) {
    return coefficient.signum() == 0
        ? ZERO
        : new Polynomial(
            List.of(
                new Term(
                    monomial, monomial.isEmpty() ? -1 : monomial.getFirst().rank(), coefficient)));
  }

  /** The coefficient of each product of atoms, from the constant term upwards. */
  public SequencedMap<List<Atom>, BigInteger> terms() {
    SequencedMap<List<Atom>, BigInteger> map = new LinkedHashMap<>();
    terms.forEach(term -> map.put(term.monomial, term.coefficient));
    return map;
  }

  public int termCount() {
    return terms.size();
  }

  List<Atom> monomialAt(int index) {
    return terms.get(index).monomial;
  }

  BigInteger coefficientAt(int index) {
    return terms.get(index).coefficient;
  }

  public boolean isConstant() {
    return terms.isEmpty() || terms.get(terms.size() - 1).rank < 0;
  }

  public BigInteger constant() {
    return terms.isEmpty() || terms.get(0).rank >= 0 ? BigInteger.ZERO : coefficientAt(0);
  }

  /** The bounds that follow from those of each atom alone. */
  Interval range(java.util.function.Function<Atom, Interval> bounds) {
    BigInteger low = BigInteger.ZERO;
    BigInteger high = BigInteger.ZERO;
    for (int i = 0; i < terms.size(); i++) {
      List<Atom> monomial = monomialAt(i);
      Interval part =
          monomial.isEmpty()
              ? Interval.of(coefficientAt(i))
              : bounds.apply(monomial.getFirst()).times(coefficientAt(i));
      for (int factor = 1; factor < monomial.size(); factor++) {
        part = part.times(bounds.apply(monomial.get(factor)));
      }
      low = low.add(part.low());
      high = high.add(part.high());
    }
    return new Interval(low, high);
  }

  BigInteger coefficient(List<Atom> monomial) {
    for (int i = terms.size() - 1; i >= 0; i--) {
      if (MONOMIAL_ORDER.compare(monomialAt(i), monomial) == 0) {
        return coefficientAt(i);
      }
    }
    return BigInteger.ZERO;
  }

  /** The greatest monomial of a polynomial that is not constant. */
  List<Atom> leading() {
    return terms.getLast().monomial;
  }

  /** All terms but the {@link #leading} one. */
  Polynomial withoutLeading() {
    return new Polynomial(new ArrayList<>(terms.subList(0, terms.size() - 1)));
  }

  public List<Atom> atoms() {
    List<Atom> atoms = new ArrayList<>();
    for (Term term : terms) {
      for (Atom atom : term.monomial) {
        if (!atoms.contains(atom)) {
          atoms.add(atom);
        }
      }
    }
    return atoms;
  }

  public Polynomial plus(Polynomial other) {
    return plusMultiple(other, BigInteger.ONE);
  }

  public Polynomial plus(BigInteger constant) {
    return plus(of(constant));
  }

  public Polynomial plus(long constant) {
    return plus(of(constant));
  }

  public Polynomial minus(Polynomial other) {
    return plusMultiple(other, BigInteger.valueOf(-1));
  }

  Polynomial plusMultiple(Polynomial other, BigInteger factor) {
    if (other.terms.isEmpty()) {
      return this;
    }
    List<Term> sum = new ArrayList<>(terms.size() + other.terms.size());
    int next = 0;
    for (Term added : other.terms) {
      int order = 1;
      while (next < terms.size() && (order = terms.get(next).order(added)) < 0) {
        sum.add(terms.get(next++));
      }
      BigInteger coefficient =
          factor.equals(BigInteger.ONE) ? added.coefficient : added.coefficient.multiply(factor);
      if (order == 0) {
        coefficient = coefficient.add(coefficientAt(next++));
      }
      if (coefficient.signum() != 0) {
        sum.add(added.with(coefficient));
      }
    }
    while (next < terms.size()) {
      sum.add(terms.get(next++));
    }
    return new Polynomial(sum);
  }

  public Polynomial negate() {
    return ZERO.minus(this);
  }

  public Polynomial times(BigInteger factor) {
    return factor.equals(BigInteger.ONE) ? this : ZERO.plusMultiple(this, factor);
  }

  public Polynomial times(Polynomial other) {
    if (isConstant() || other.isConstant()) {
      return isConstant() ? other.times(constant()) : times(other.constant());
    }
    Polynomial product = ZERO;
    for (Term left : terms) {
      for (Term right : other.terms) {
        product =
            product.plus(
                term(
                    Stream.concat(left.monomial.stream(), right.monomial.stream())
                        .sorted(Comparator.reverseOrder())
                        .toList(),
                    left.coefficient.multiply(right.coefficient)));
      }
    }
    return product;
  }

  /** The greatest common divisor of all coefficients but the constant term; 0 if there are none. */
  public BigInteger content() {
    BigInteger content = BigInteger.ZERO;
    for (Term term : terms) {
      content =
          term.monomial.isEmpty() || content.equals(BigInteger.ONE)
              ? content
              : content.gcd(term.coefficient);
    }
    return content;
  }

  /** The quotient, rounded down, by a positive divisor of {@link #content}. */
  public Polynomial floorDivide(BigInteger divisor) {
    return divisor.equals(BigInteger.ONE)
        ? this
        : new Polynomial(
            terms.stream()
                .map(
                    term ->
                        term.with(
                            term.coefficient
                                .subtract(term.coefficient.mod(divisor))
                                .divide(divisor)))
                .filter(term -> term.coefficient.signum() != 0)
                .toList());
  }

  /** The coefficients of {@code atom} to the power 0, 1 and so on. */
  public List<Polynomial> byPowerOf(Atom atom) {
    List<Polynomial> powers = new ArrayList<>(List.of(ZERO));
    for (Term term : terms) {
      List<Atom> others = term.monomial.stream().filter(factor -> !factor.equals(atom)).toList();
      int power = term.monomial.size() - others.size();
      while (powers.size() <= power) {
        powers.add(ZERO);
      }
      powers.set(power, powers.get(power).plus(term(others, term.coefficient)));
    }
    return powers;
  }

  public Polynomial substitute(Atom atom, Polynomial value) {
    return byPowerOf(atom).reversed().stream()
        .reduce(ZERO, (higher, lower) -> higher.times(value).plus(lower));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof Polynomial that) || terms.size() != that.terms.size()) {
      return false;
    }
    for (int i = 0; i < terms.size(); i++) {
      if (terms.get(i).rank != that.terms.get(i).rank
          || !coefficientAt(i).equals(that.coefficientAt(i))
          || !monomialAt(i).equals(that.monomialAt(i))) {
        return false;
      }
    }
    return true;
  }

  @Override
  public int hashCode() {
    int hash = 0;
    for (Term term : terms) {
      hash = 31 * (31 * hash + Long.hashCode(term.rank)) + term.coefficient.hashCode();
    }
    return hash;
  }

  @Override
  public String toString() {
    List<List<Atom>> order = new ArrayList<>(terms().sequencedKeySet().reversed());
    order.sort(
        Comparator.<List<Atom>>comparingInt(monomial -> -monomial.size())
            .thenComparingInt(monomial -> -coefficient(monomial).signum()));
    StringBuilder text = new StringBuilder();
    for (List<Atom> monomial : order) {
      BigInteger coefficient = coefficient(monomial);
      boolean negative = coefficient.signum() < 0;
      text.append(text.isEmpty() ? (negative ? "-" : "") : (negative ? " - " : " + "));
      StringJoiner factors = new StringJoiner(" * ");
      if (monomial.isEmpty() || !coefficient.abs().equals(BigInteger.ONE)) {
        factors.add(coefficient.abs().toString());
      }
      for (Atom atom : monomial.reversed().stream().distinct().toList()) {
        int power = Collections.frequency(monomial, atom);
        factors.add(power == 1 ? atom.toString() : atom + "^" + power);
      }
      text.append(factors);
    }
    return text.isEmpty() ? "0" : text.toString();
  }
}
