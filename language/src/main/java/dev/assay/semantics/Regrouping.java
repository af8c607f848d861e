package dev.assay.semantics;

import dev.assay.arith.FloatFormat;
import dev.assay.arith.FloatOp;
import dev.assay.arith.FloatUnaryOp;
import dev.assay.arith.MultiplyAdd;
import dev.assay.runtime.FloatBounds;
import dev.assay.runtime.FloatBounds.Terms;
import org.jspecify.annotations.Nullable;

/**
 * Bounds what {@code reassoc} can do. Any grouping of n operations is within about n roundings of
 * the exact result, measured against the size that the result would have if nothing cancelled.
 */
final class Regrouping {
  private Regrouping() {}

  /** The bounds widened to every grouping, or null if one might overflow or underflow. */
  static @Nullable FloatBounds widen(FloatBounds exact, LaneOp op, Object[] operands) {
    FloatFormat format = exact.format();
    Terms terms = combine(op.meaning(), operands, format);
    if (terms == null
        || exact.mayBeNaN()
        || !(Math.max(terms.largest(), terms.magnitude())
            < Math.scalb(1.0, Math.min(format.maxExponent(), Double.MAX_EXPONENT) - 1))) {
      return null;
    }
    double error = 2 * (terms.operations() + 1) * epsilon(format) * terms.magnitude();
    return new FloatBounds(format, exact.low() - error, exact.high() + error, false, terms);
  }

  /** The distance from 1 to the next value, or to the next double if that is further. */
  static double epsilon(FloatFormat format) {
    return Math.max(Math.scalb(1.0, 1 - format.precision()), Math.ulp(1.0));
  }

  static double smallestNormal(FloatFormat format) {
    return Math.scalb(1.0, Math.max(format.minExponent(), Double.MIN_EXPONENT));
  }

  private static @Nullable Terms combine(Object meaning, Object[] operands, FloatFormat format) {
    Terms first = termsOf(operands[0], format);
    if (meaning == FloatUnaryOp.SQRT) {
      return new Terms(
          Math.sqrt(first.magnitude()), first.largest(), first.smallest(), first.operations() + 1);
    }
    Terms second = termsOf(operands[1], format);
    if (meaning == FloatOp.FADD || meaning == FloatOp.FSUB) {
      return sum(first, second);
    }
    Terms product =
        product(
            first,
            meaning == FloatOp.FDIV
                ? reciprocal(second, FloatCorners.boundsOf(operands[1], format))
                : second);
    if (product.smallest() < smallestNormal(format)) {
      return null;
    }
    return meaning instanceof MultiplyAdd ? sum(product, termsOf(operands[2], format)) : product;
  }

  private static Terms sum(Terms a, Terms b) {
    return new Terms(
        a.magnitude() + b.magnitude(),
        a.largest() + b.largest(),
        Math.min(a.smallest(), b.smallest()),
        a.operations() + b.operations() + 1);
  }

  private static Terms product(Terms a, Terms b) {
    return new Terms(
        a.magnitude() * b.magnitude(),
        Math.max(1, a.largest()) * Math.max(1, b.largest()),
        Math.min(1, a.smallest()) * Math.min(1, b.smallest()),
        a.operations() + b.operations() + 1);
  }

  /** Divisors may be multiplied together first, so the range must hold both ways up. */
  private static Terms reciprocal(Terms terms, FloatBounds bounds) {
    double least = Math.max(0, Math.max(bounds.low(), -bounds.high()));
    double reach = Math.max(terms.largest(), 1 / Math.min(least, terms.smallest()));
    return new Terms(1 / least, reach, 1 / reach, terms.operations() + 1);
  }

  private static Terms termsOf(Object operand, FloatFormat format) {
    FloatBounds bounds = FloatCorners.boundsOf(operand, format);
    Terms terms = bounds.terms();
    if (terms != null) {
      return terms;
    }
    double size = Math.max(Math.abs(bounds.low()), Math.abs(bounds.high()));
    return new Terms(size, size, size == 0 ? 1 : size, 0);
  }
}
