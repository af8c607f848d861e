package dev.assay.analysis.scev;

import dev.assay.arith.WideInt;
import dev.assay.ir.Lists;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A polynomial over the whole numbers, in which nothing wraps. It is immutable. */
public final class Polynomial {
  public static final Polynomial ZERO = new Polynomial(new Monomial[0], new Whole[0], 0);

  // The first count elements are the terms, in rising order. No coefficient is zero.
  private final Monomial[] monomials;
  private final Whole[] coefficients;
  private final int count;

  private Polynomial(Monomial[] monomials, Whole[] coefficients, int count) {
    this.monomials = monomials;
    this.coefficients = coefficients;
    this.count = count;
  }

  public static Polynomial of(long constant) {
    return of(Whole.of(constant));
  }

  static Polynomial of(Whole constant) {
    return term(Monomial.ONE, constant);
  }

  public static Polynomial of(Atom atom) {
    return term(Monomial.of(atom), Whole.ONE);
  }

  static Polynomial of(WideInt bits, boolean signed) {
    return of(Whole.of(bits, signed));
  }

  static Polynomial term(Monomial monomial, Whole coefficient) {
    return coefficient.signum() == 0
        ? ZERO
        : new Polynomial(new Monomial[] {monomial}, new Whole[] {coefficient}, 1);
  }

  /** The coefficient of each product of atoms, from the constant term upwards. */
  public SequencedMap<List<Atom>, BigInteger> terms() {
    SequencedMap<List<Atom>, BigInteger> map = new LinkedHashMap<>();
    for (int i = 0; i < count; i++) {
      map.put(monomials[i].atoms(), coefficients[i].toBigInteger());
    }
    return map;
  }

  public int termCount() {
    return count;
  }

  Monomial monomialAt(int index) {
    return monomials[index];
  }

  Whole coefficientAt(int index) {
    return coefficients[index];
  }

  public boolean isConstant() {
    return count == 0 || leading().degree() == 0;
  }

  public Whole constant() {
    return count == 0 || monomials[0].degree() > 0 ? Whole.ZERO : coefficients[0];
  }

  /** The bounds that follow from those of each atom alone. */
  Interval range(java.util.function.Function<Atom, Interval> bounds) {
    Whole low = constant();
    Whole high = low;
    for (int i = low.signum() == 0 ? 0 : 1; i < count; i++) {
      Interval term = rangeOfTerm(i, bounds);
      if (count == 1) {
        return term;
      }
      low = low.add(term.low());
      high = high.add(term.high());
    }
    return new Interval(low, high);
  }

  /** The bounds of a term that is not the constant. */
  Interval rangeOfTerm(int index, java.util.function.Function<Atom, Interval> bounds) {
    Monomial monomial = monomials[index];
    Interval product = bounds.apply(monomial.greatest()).times(coefficients[index]);
    for (int factor = 1; factor < monomial.degree(); factor++) {
      product = product.times(bounds.apply(monomial.atoms().get(factor)));
    }
    return product;
  }

  Whole coefficient(Monomial monomial) {
    for (int i = count - 1; i >= 0; i--) {
      if (monomials[i].compareTo(monomial) == 0) {
        return coefficients[i];
      }
    }
    return Whole.ZERO;
  }

  /** The greatest monomial of a polynomial that is not zero. */
  Monomial leading() {
    return monomials[count - 1];
  }

  /** All terms but the {@link #leading} one. */
  Polynomial withoutLeading() {
    return new Polynomial(monomials, coefficients, count - 1);
  }

  public List<Atom> atoms() {
    List<Atom> atoms = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      for (Atom atom : monomials[i].atoms()) {
        if (!atoms.contains(atom)) {
          atoms.add(atom);
        }
      }
    }
    return atoms;
  }

  public Polynomial plus(Polynomial other) {
    return count == 0 ? other : plusMultiple(other, Whole.ONE);
  }

  public Polynomial plus(Whole constant) {
    return plus(of(constant));
  }

  public Polynomial plus(long constant) {
    return plus(of(constant));
  }

  public Polynomial minus(Polynomial other) {
    return plusMultiple(other, Whole.MINUS_ONE);
  }

  Polynomial plusMultiple(Polynomial other, Whole factor) {
    if (other.count == 0) {
      return this;
    }
    Monomial[] merged = new Monomial[count + other.count];
    Whole[] sums = new Whole[merged.length];
    int length = 0;
    for (int own = 0, added = 0; own < count || added < other.count; ) {
      int order =
          own == count
              ? 1
              : added == other.count ? -1 : monomials[own].compareTo(other.monomials[added]);
      merged[length] = order < 0 ? monomials[own] : other.monomials[added];
      Whole sum = order < 0 ? coefficients[own++] : other.coefficients[added++].multiply(factor);
      sum = order == 0 ? sum.add(coefficients[own++]) : sum;
      sums[length] = sum;
      length += sum.signum() == 0 ? 0 : 1;
    }
    return new Polynomial(merged, sums, length);
  }

  public Polynomial negate() {
    return times(Whole.MINUS_ONE);
  }

  public Polynomial times(Whole factor) {
    return factor.isOne() ? this : ZERO.plusMultiple(this, factor);
  }

  public Polynomial times(Polynomial other) {
    if (isConstant() || other.isConstant()) {
      return isConstant() ? other.times(constant()) : times(other.constant());
    }
    Polynomial product = ZERO;
    for (int left = 0; left < count; left++) {
      for (int right = 0; right < other.count; right++) {
        product =
            product.plus(
                term(
                    monomials[left].times(other.monomials[right]),
                    coefficients[left].multiply(other.coefficients[right])));
      }
    }
    return product;
  }

  /** The greatest common divisor of all coefficients but the constant term; 0 if there are none. */
  public Whole content() {
    Whole content = Whole.ZERO;
    for (int i = 0; i < count && !content.isOne(); i++) {
      content = monomials[i].degree() == 0 ? content : content.gcd(coefficients[i]);
    }
    return content;
  }

  /** The quotient, rounded down, by a positive divisor of {@link #content}. */
  public Polynomial floorDivide(Whole divisor) {
    if (divisor.isOne()) {
      return this;
    }
    Polynomial quotient = ZERO;
    for (int i = 0; i < count; i++) {
      quotient = quotient.plus(term(monomials[i], coefficients[i].floorDivide(divisor)));
    }
    return quotient;
  }

  /** The coefficients of {@code atom} to the power 0, 1 and so on. */
  public List<Polynomial> byPowerOf(Atom atom) {
    List<Polynomial> powers = new ArrayList<>(List.of(ZERO));
    for (int i = 0; i < count; i++) {
      Monomial others = monomials[i].without(atom);
      int power = monomials[i].degree() - others.degree();
      while (powers.size() <= power) {
        powers.add(ZERO);
      }
      powers.set(power, powers.get(power).plus(term(others, coefficients[i])));
    }
    return powers;
  }

  public Polynomial substitute(Atom atom, Polynomial value) {
    List<Polynomial> powers = byPowerOf(atom);
    Polynomial result = ZERO;
    for (int power = powers.size() - 1; power >= 0; power--) {
      result = result.times(value).plus(powers.get(power));
    }
    return result;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof Polynomial that) || count != that.count) {
      return false;
    }
    for (int i = count - 1; i >= 0 && this != that; i--) {
      if (!monomials[i].equals(that.monomials[i])
          || !coefficients[i].equals(that.coefficients[i])) {
        return false;
      }
    }
    return true;
  }

  @Override
  public int hashCode() {
    int hash = 0;
    for (int i = 0; i < count; i++) {
      hash = 31 * (31 * hash + monomials[i].hashCode()) + coefficients[i].hashCode();
    }
    return hash;
  }

  @Override
  public String toString() {
    List<Monomial> order = new ArrayList<>(Arrays.asList(monomials).subList(0, count).reversed());
    order.sort(
        Comparator.<Monomial>comparingInt(monomial -> -monomial.degree())
            .thenComparingInt(monomial -> -coefficient(monomial).signum()));
    StringBuilder text = new StringBuilder();
    for (Monomial monomial : order) {
      Whole coefficient = coefficient(monomial);
      boolean negative = coefficient.signum() < 0;
      text.append(text.isEmpty() ? (negative ? "-" : "") : (negative ? " - " : " + "));
      StringJoiner factors = new StringJoiner(" * ");
      if (monomial.degree() == 0 || !coefficient.abs().equals(Whole.ONE)) {
        factors.add(coefficient.abs().toString());
      }
      for (Atom atom : Lists.distinct(monomial.atoms().reversed())) {
        int power = Collections.frequency(monomial.atoms(), atom);
        factors.add(power == 1 ? atom.toString() : atom + "^" + power);
      }
      text.append(factors);
    }
    return text.isEmpty() ? "0" : text.toString();
  }
}
