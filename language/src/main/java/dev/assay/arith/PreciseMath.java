package dev.assay.arith;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/**
 * Transcendental functions by plain series, with so many guard bits that the result is correctly
 * rounded in practice. This is slow, and serves only what the JDK cannot compute. Arguments must be
 * inside the function's domain.
 */
final class PreciseMath {
  /** An argument of 2 to this power overflows the exponential in every format. */
  private static final int HUGE = 15;

  /** More bits than any format needs, except to reduce a large angle. */
  private static final int CONSTANT_BITS = 512;

  private static final Real PI = computePi(CONSTANT_BITS);
  private static final Real LN2 = inverseTangent(3, 1, CONSTANT_BITS).scale(1);

  private final FloatFormat format;
  private final Real one;

  PreciseMath(FloatFormat format) {
    this.format = format;
    this.one = new Real(BigInteger.ONE, 0, 2 * format.precision() + 64);
  }

  WideInt evaluate(MathFunction function, WideInt a, WideInt b) {
    // An infinity decodes as a number past the finite ones, which is right for the limits needed.
    Real x = Real.of(ExactFloat.decode(a, format), one.precision());
    Real y = Real.of(ExactFloat.decode(b, format), one.precision());
    Real result =
        switch (function) {
          case SIN -> sin(x, 0);
          case COS -> sin(x, 1);
          case TAN -> sin(x, 0).over(sin(x, 1));
          case ASIN -> angle(x, one.minus(x).times(one.plus(x)).sqrt(), false).withSignOf(x);
          case ACOS -> angle(one.minus(x).times(one.plus(x)).sqrt(), x, x.signum() < 0);
          case ATAN -> angle(x, one, false).withSignOf(x);
          case ATAN2 -> atan2(a, b, x, y);
          case SINH -> expm1(x).minus(expm1(x.negate())).scale(-1);
          case COSH -> exp(x).plus(exp(x.negate())).scale(-1);
          case TANH -> tanh(x);
          case ASINH -> asinh(x);
          case ACOSH -> log(x.plus(x.times(x).plus(-1).sqrt()));
          case ATANH -> log1p(x).minus(log1p(x.negate())).scale(-1);
          case EXP -> exp(x);
          case EXP2 -> exp(x.times(ln2()));
          case EXP10 -> exp(x.times(log(one.constant(10))));
          case EXPM1 -> expm1(x);
          case LOG -> log(x);
          case LOG2 -> log(x).over(ln2());
          case LOG10 -> log(x).over(log(one.constant(10)));
          case LOG1P -> log1p(x);
          case CBRT -> exp(log(x.abs()).over(3)).withSignOf(x);
          case HYPOT -> x.times(x).plus(y.times(y)).sqrt();
          case POW -> pow(x, y);
          case ERF -> erf(x);
          case ERFC -> erfc(x);
          case TGAMMA -> exp(logGamma(x)).withSignOf(x.signum() > 0 ? one : sinPi(x));
          case LGAMMA -> logGamma(x);
        };
    WideInt rounded = result.exact().round(format);
    return function == MathFunction.ATAN2 && a.isNegative() ? format.negate(rounded) : rounded;
  }

  /** The sum of {@code sign^k * x^(2k+1) / (2k+1)}: the arctangent, or its hyperbolic twin. */
  private static Real oddSeries(Real x, int sign) {
    Real step = x.times(x).times(sign);
    Real sum = x;
    Real power = x.times(step);
    for (int n = 3; !power.isNegligibleBeside(sum); n += 2) {
      sum = sum.plus(power.over(n));
      power = power.times(step);
    }
    return sum;
  }

  /**
   * As {@link #oddSeries} at {@code 1 / n}, in fixed point, where each term costs short divisions.
   */
  private static Real inverseTangent(int n, int sign, int precision) {
    int point = precision + 32;
    BigInteger step = BigInteger.valueOf((long) sign * n * n);
    BigInteger power = BigInteger.ONE.shiftLeft(point).divide(BigInteger.valueOf(n));
    BigInteger sum = BigInteger.ZERO;
    for (int odd = 1; power.signum() != 0; odd += 2) {
      sum = sum.add(power.divide(BigInteger.valueOf(odd)));
      power = power.divide(step);
    }
    return new Real(sum, -point, precision);
  }

  private static Real computePi(int precision) {
    return inverseTangent(5, -1, precision)
        .scale(4)
        .minus(inverseTangent(239, -1, precision).scale(2));
  }

  private static Real pi(Real unit) {
    return unit.precision() <= CONSTANT_BITS
        ? PI.withPrecision(unit.precision())
        : computePi(unit.precision());
  }

  private Real ln2() {
    return LN2.withPrecision(one.precision());
  }

  private Real exp(Real x) {
    if (x.size() > HUGE) {
      return one.scale(x.signum() << (HUGE + 1));
    }
    Real ln2 = ln2();
    int twos = x.over(ln2).nearestInteger().intValue();
    return expm1(x.minus(ln2.times(twos))).plus(1).scale(twos);
  }

  private Real expm1(Real x) {
    if (x.size() > 0) {
      return exp(x).plus(-1);
    }
    Real sum = x;
    Real term = x;
    for (int n = 2; !term.isNegligibleBeside(sum); n++) {
      term = term.times(x).over(n);
      sum = sum.plus(term);
    }
    return sum;
  }

  private Real log(Real x) {
    int twos = x.times(3).size() - 2;
    Real nearOne = x.scale(-twos);
    return oddSeries(nearOne.plus(-1).over(nearOne.plus(1)), 1).scale(1).plus(ln2().times(twos));
  }

  private Real log1p(Real x) {
    return x.size() < -2 ? oddSeries(x.over(x.plus(2)), 1).scale(1) : log(x.plus(1));
  }

  private Real pow(Real x, Real y) {
    Real magnitude = exp(y.times(log(x.abs())));
    // Dropping the noise in the guard bits lets an exact power that is a tie round to even.
    int unit = magnitude.size() - magnitude.precision() + 2 * HUGE;
    Real cleaned =
        Real.of(magnitude.exact().quantize(unit, Rounding.NEAREST_EVEN), one.precision());
    return x.signum() < 0 && y.nearestInteger().testBit(0) ? cleaned.negate() : cleaned;
  }

  private Real tanh(Real x) {
    Real grown = expm1(x.abs().scale(1));
    return grown.over(grown.plus(2)).withSignOf(x);
  }

  private Real asinh(Real x) {
    Real square = x.times(x);
    return log1p(x.abs().plus(square.over(square.plus(1).sqrt().plus(1)))).withSignOf(x);
  }

  /** The sine of {@code x} plus a number of right angles. */
  private Real sin(Real x, int quarterTurns) {
    Real wide = x.withPrecision(x.precision() + format.precision() + Math.max(0, x.size()));
    Real rightAngle = pi(wide.constant(1)).scale(-1);
    BigInteger turns = wide.over(rightAngle).nearestInteger();
    Real rest = wide.minus(rightAngle.times(wide.constant(turns))).withPrecision(one.precision());
    int quadrant = (turns.intValue() + quarterTurns) & 3;
    boolean cosine = (quadrant & 1) != 0;
    Real step = rest.times(rest).negate();
    Real term = cosine ? one : rest;
    Real sum = term;
    for (long n = cosine ? 1 : 2; !term.isNegligibleBeside(sum); n += 2) {
      term = term.times(step).over(n * (n + 1));
      sum = sum.plus(term);
    }
    return quadrant >= 2 ? sum.negate() : sum;
  }

  private Real sinPi(Real x) {
    return sin(x.times(pi(one)), 0);
  }

  private Real atan2(WideInt a, WideInt b, Real rise, Real run) {
    if (format.isInfinite(a) || format.isInfinite(b)) {
      Real zero = one.constant(0);
      return angle(
          format.isInfinite(a) ? one : zero, format.isInfinite(b) ? one : zero, b.isNegative());
    }
    return angle(rise, run, b.isNegative());
  }

  /** The angle, from 0 to pi, of a point given by magnitudes and by the side that it is on. */
  private Real angle(Real rise, Real run, boolean leftward) {
    Real acute = one.constant(0);
    if (rise.signum() != 0) {
      // Each step halves the angle, so that the series converges quickly.
      Real adjacent = run.abs();
      for (int i = 0; i < 3; i++) {
        adjacent = adjacent.plus(adjacent.times(adjacent).plus(rise.times(rise)).sqrt());
      }
      acute = oddSeries(rise.abs().over(adjacent), -1).scale(3);
    }
    return leftward ? pi(one).minus(acute) : acute;
  }

  private Real erf(Real x) {
    if (x.size() > 2) {
      return one.minus(erfc(x.abs())).withSignOf(x);
    }
    Real step = x.times(x).scale(1);
    Real term = x;
    Real sum = x;
    for (int n = 3; !term.isNegligibleBeside(sum); n += 2) {
      term = term.times(step).over(n);
      sum = sum.plus(term);
    }
    return sum.times(gaussian(x)).scale(1);
  }

  private Real erfc(Real x) {
    if (x.signum() < 0 || x.size() <= 2) {
      return one.minus(erf(x));
    }
    // Laplace's continued fraction, from a depth that is ample at 4 and beyond.
    Real tail = x;
    for (int n = one.precision(); n > 0; n--) {
      tail = x.plus(one.constant(n).scale(-1).over(tail));
    }
    return gaussian(x).over(tail);
  }

  private Real gaussian(Real x) {
    return exp(x.times(x).negate()).over(pi(one).sqrt());
  }

  /** The logarithm of the magnitude of the gamma function. */
  private Real logGamma(Real x) {
    if (x.signum() < 0) {
      return log(pi(one).over(sinPi(x).abs())).minus(logGamma(one.minus(x)));
    }
    if (x.plus(-1).signum() == 0 || x.plus(-2).signum() == 0) {
      return one.constant(0);
    }
    // Stirling's series needs a large argument, and the recurrence brings the result back.
    Real z = x;
    Real product = one;
    while (z.size() <= 8) {
      product = product.times(z);
      z = z.plus(1);
    }
    Real sum = z.minus(one.scale(-1)).times(log(z)).minus(z).plus(log(pi(one).scale(1)).scale(-1));
    Real power = z.inverse();
    Real step = power.times(power);
    for (Real coefficient : Stirling.COEFFICIENTS) {
      Real term = power.times(coefficient);
      if (term.isNegligibleBeside(sum)) {
        break;
      }
      sum = sum.plus(term);
      power = power.times(step);
    }
    return sum.minus(log(product));
  }

  /**
   * The terms {@code B(n) / (n (n - 1))} for even n, computed when the gamma function first needs
   * them.
   */
  private static final class Stirling {
    static final List<Real> COEFFICIENTS = compute();

    private static List<Real> compute() {
      Real one = new Real(BigInteger.ONE, 0, CONSTANT_BITS);
      List<Real> coefficients = new ArrayList<>();
      // Bernoulli numbers over factorials, each from the ones before it.
      Real[] bernoulli = new Real[50];
      bernoulli[0] = one;
      Real factorial = one;
      for (int n = 1; n < bernoulli.length; n++) {
        bernoulli[n] = one.constant(0);
        Real reciprocal = one;
        for (int k = n - 1; k >= 0; k--) {
          reciprocal = reciprocal.over(n - k + 1L);
          bernoulli[n] = bernoulli[n].minus(bernoulli[k].times(reciprocal));
        }
        if (n % 2 == 0) {
          coefficients.add(bernoulli[n].times(factorial));
          factorial = factorial.times(n * (n - 1L));
        }
      }
      return List.copyOf(coefficients);
    }
  }
}
