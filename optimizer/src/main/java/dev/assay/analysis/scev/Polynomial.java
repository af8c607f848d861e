package dev.assay.analysis.scev;

import dev.assay.arith.WideInt;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeMap;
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

  public static final Polynomial ZERO = new Polynomial(new TreeMap<>(MONOMIAL_ORDER));

  /** Each monomial lists its atoms in falling order. No coefficient is zero. */
  private final NavigableMap<List<Atom>, BigInteger> terms;

  private Polynomial(NavigableMap<List<Atom>, BigInteger> terms) {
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
    NavigableMap<List<Atom>, BigInteger> terms = new TreeMap<>(MONOMIAL_ORDER);
    accumulate(terms, monomial, coefficient);
    return new Polynomial(terms);
  }

  private static void accumulate(
      Map<List<Atom>, BigInteger> terms, List<Atom> monomial, BigInteger coefficient) {
    if (coefficient.signum() != 0) {
      terms.merge(monomial, coefficient, (a, b) -> a.equals(b.negate()) ? null : a.add(b));
    }
  }

  /** The coefficient of each product of atoms, from the constant term upwards. */
  public SortedMap<List<Atom>, BigInteger> terms() {
    return Collections.unmodifiableSortedMap(terms);
  }

  public boolean isConstant() {
    return terms.isEmpty() || terms.lastKey().isEmpty();
  }

  public BigInteger constant() {
    return coefficient(List.of());
  }

  BigInteger coefficient(List<Atom> monomial) {
    return terms.getOrDefault(monomial, BigInteger.ZERO);
  }

  /** The greatest monomial of a polynomial that is not constant. */
  List<Atom> leading() {
    return terms.lastKey();
  }

  public List<Atom> atoms() {
    return terms.keySet().stream().flatMap(List::stream).distinct().toList();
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
    return plusMultiple(other, BigInteger.ONE.negate());
  }

  Polynomial plusMultiple(Polynomial other, BigInteger factor) {
    NavigableMap<List<Atom>, BigInteger> sum = new TreeMap<>(terms);
    other.terms.forEach(
        (monomial, coefficient) -> accumulate(sum, monomial, coefficient.multiply(factor)));
    return new Polynomial(sum);
  }

  public Polynomial negate() {
    return ZERO.minus(this);
  }

  public Polynomial times(BigInteger factor) {
    return factor.equals(BigInteger.ONE) ? this : ZERO.plusMultiple(this, factor);
  }

  public Polynomial times(Polynomial other) {
    NavigableMap<List<Atom>, BigInteger> product = new TreeMap<>(MONOMIAL_ORDER);
    terms.forEach(
        (left, a) ->
            other.terms.forEach(
                (right, b) ->
                    accumulate(
                        product,
                        Stream.concat(left.stream(), right.stream())
                            .sorted(Comparator.reverseOrder())
                            .toList(),
                        a.multiply(b))));
    return new Polynomial(product);
  }

  /** The greatest common divisor of all coefficients but the constant term; 0 if there are none. */
  public BigInteger content() {
    return terms.tailMap(List.of(), false).values().stream()
        .reduce(BigInteger.ZERO, BigInteger::gcd);
  }

  /** The quotient, rounded down, by a positive divisor of {@link #content}. */
  public Polynomial floorDivide(BigInteger divisor) {
    NavigableMap<List<Atom>, BigInteger> quotient = new TreeMap<>(MONOMIAL_ORDER);
    terms.forEach(
        (monomial, coefficient) ->
            accumulate(
                quotient,
                monomial,
                coefficient.subtract(coefficient.mod(divisor)).divide(divisor)));
    return new Polynomial(quotient);
  }

  /** The coefficients of {@code atom} to the power 0, 1 and so on. */
  public List<Polynomial> byPowerOf(Atom atom) {
    List<Polynomial> powers = new ArrayList<>(List.of(ZERO));
    terms.forEach(
        (monomial, coefficient) -> {
          List<Atom> others = monomial.stream().filter(factor -> !factor.equals(atom)).toList();
          int power = monomial.size() - others.size();
          while (powers.size() <= power) {
            powers.add(ZERO);
          }
          powers.set(power, powers.get(power).plus(term(others, coefficient)));
        });
    return powers;
  }

  public Polynomial substitute(Atom atom, Polynomial value) {
    return byPowerOf(atom).reversed().stream()
        .reduce(ZERO, (higher, lower) -> higher.times(value).plus(lower));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Polynomial that && terms.equals(that.terms);
  }

  @Override
  public int hashCode() {
    return terms.hashCode();
  }

  @Override
  public String toString() {
    List<List<Atom>> order = new ArrayList<>(terms.descendingKeySet());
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
