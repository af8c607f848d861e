package dev.assay.arith;

import java.math.BigInteger;

/**
 * A binary floating-point number, {@code digits * 2^exponent}, that keeps {@code precision} bits
 * and has no practical limit on its exponent. Results take the precision of the left operand.
 */
record Real(BigInteger digits, int exponent, int precision) {
  Real {
    int excess = digits.bitLength() - precision;
    if (excess > 0) {
      digits = digits.shiftRight(excess);
      exponent += excess;
    }
  }

  static Real of(ExactFloat value, int precision) {
    BigInteger digits = value.negative() ? value.significand().negate() : value.significand();
    return new Real(digits, value.exponent(), precision);
  }

  Real constant(long value) {
    return constant(BigInteger.valueOf(value));
  }

  Real constant(BigInteger value) {
    return new Real(value, 0, precision);
  }

  Real withPrecision(int bits) {
    return new Real(digits, exponent, bits);
  }

  ExactFloat exact() {
    return ExactFloat.of(digits).scale(exponent);
  }

  int signum() {
    return digits.signum();
  }

  /** The least power of two above the magnitude; very small for zero. */
  int size() {
    return signum() == 0 ? Integer.MIN_VALUE / 2 : exponent + digits.abs().bitLength();
  }

  /** Whether adding this to {@code sum} can no longer change it. */
  boolean isNegligibleBeside(Real sum) {
    return signum() == 0 || size() < sum.size() - sum.precision - 2;
  }

  BigInteger nearestInteger() {
    return exact().toInteger(Rounding.NEAREST_EVEN);
  }

  Real negate() {
    return new Real(digits.negate(), exponent, precision);
  }

  Real abs() {
    return signum() < 0 ? negate() : this;
  }

  Real withSignOf(Real other) {
    return other.signum() < 0 ? abs().negate() : abs();
  }

  Real scale(int power) {
    return new Real(digits, exponent + power, precision);
  }

  Real plus(Real other) {
    if (other.isNegligibleBeside(this)) {
      return this;
    }
    if (isNegligibleBeside(other.withPrecision(precision))) {
      return other.withPrecision(precision);
    }
    int common = Math.min(exponent, other.exponent);
    BigInteger sum =
        digits.shiftLeft(exponent - common).add(other.digits.shiftLeft(other.exponent - common));
    return new Real(sum, common, precision);
  }

  Real plus(long value) {
    return plus(constant(value));
  }

  Real minus(Real other) {
    return plus(other.negate());
  }

  Real times(Real other) {
    return new Real(digits.multiply(other.digits), exponent + other.exponent, precision);
  }

  Real times(long value) {
    return times(constant(value));
  }

  Real over(Real other) {
    return of(exact().divide(other.exact(), precision), precision);
  }

  Real over(long value) {
    return over(constant(value));
  }

  Real inverse() {
    return constant(1).over(this);
  }

  Real sqrt() {
    return of(exact().squareRoot(precision), precision);
  }
}
