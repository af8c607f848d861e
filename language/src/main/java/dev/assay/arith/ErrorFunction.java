package dev.assay.arith;

import java.util.List;
import java.util.stream.IntStream;

/**
 * {@code erf} and {@code erfc} on doubles, by Taylor's series from the nearest of some points at
 * which {@link PreciseMath} has computed them.
 */
final class ErrorFunction {
  private static final int POINTS_PER_UNIT = 8;

  /** From here on {@code erf} rounds to one, and the continued fraction converges at once. */
  private static final int LIMIT = 6;

  private static final int TERMS = 16;

  private static final List<Point> POINTS =
      IntStream.rangeClosed(0, LIMIT * POINTS_PER_UNIT)
          .mapToObj(i -> Point.at((double) i / POINTS_PER_UNIT))
          .toList();

  private ErrorFunction() {}

  /** {@code erf} is given as a double and what that leaves over. */
  private record Point(double x, double erf, double erfRest, double erfc, double slope) {
    static Point at(double x) {
      FloatFormat wide = FloatFormat.FP128;
      WideInt erf =
          new PreciseMath(wide)
              .evaluate(MathFunction.ERF, wide.wideFromDouble(x), wide.zero(false));
      double head = wide.toDouble(erf);
      return new Point(
          x,
          head,
          wide.toDouble(SoftFloat.subtract(erf, wide.wideFromDouble(head), wide)),
          wide.toDouble(SoftFloat.subtract(wide.one(), erf, wide)),
          Math.exp(-x * x) * 0x1.20dd750429b6dp0);
    }

    /**
     * How much {@code erf} grows from here to {@code target}. Its derivatives follow Hermite's
     * recurrence.
     */
    double rise(double target) {
      double step = target - x;
      double previous = 0;
      double term = 1;
      double sum = 0;
      for (int n = 1; n < TERMS; n++) {
        double next = -2 * step * (x * term + step * previous) / n;
        previous = term;
        term = next;
        sum += term / (n + 1);
      }
      return Math.fma(slope * step, sum, slope * step);
    }
  }

  static double erf(double x) {
    double size = Math.abs(x);
    return Math.copySign(
        size >= LIMIT ? 1 : nearest(size).erf + (nearest(size).erfRest + nearest(size).rise(size)),
        x);
  }

  static double erfc(double x) {
    if (x < LIMIT) {
      return x < 0 ? 1 - erf(x) : nearest(x).erfc - nearest(x).rise(x);
    }
    double tail = x;
    for (int n = TERMS; n > 0; n--) {
      tail = x + n / (2 * tail);
    }
    double square = x * x;
    // The rounding error of the square would otherwise be magnified by the exponential.
    return Math.exp(-square) == 0
        ? 0
        : Math.exp(-square) * ((1 - Math.fma(x, x, -square)) / (tail * Math.sqrt(Math.PI)));
  }

  private static Point nearest(double x) {
    return POINTS.get((int) Math.rint(x * POINTS_PER_UNIT));
  }
}
