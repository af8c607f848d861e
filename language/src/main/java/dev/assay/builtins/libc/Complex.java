package dev.assay.builtins.libc;

import dev.assay.arith.FloatFormat;
import dev.assay.arith.MathFunction;

/** A complex number, with the products and quotients of Annex G of the C standard. */
record Complex(double real, double imaginary) {

  Complex times(Complex other) {
    Complex product = plainProduct(other);
    return product.isNaN() && (isInfinite() || other.isInfinite())
        ? direction().plainProduct(other.direction()).scaled(Double.POSITIVE_INFINITY)
        : product;
  }

  /** Smith's method, which divides through by the larger part to avoid overflow. */
  Complex over(Complex divisor) {
    boolean steep = Math.abs(divisor.real) < Math.abs(divisor.imaginary);
    double ratio = steep ? divisor.real / divisor.imaginary : divisor.imaginary / divisor.real;
    double size =
        steep ? divisor.real * ratio + divisor.imaginary : divisor.imaginary * ratio + divisor.real;
    Complex turned = plainProduct(steep ? new Complex(ratio, -1) : new Complex(1, -ratio));
    Complex quotient = new Complex(turned.real / size, turned.imaginary / size);
    if (!quotient.isNaN()) {
      return quotient;
    }
    if (divisor.real == 0 && divisor.imaginary == 0) {
      return scaled(1 / divisor.real);
    }
    if ((isInfinite() && divisor.isFinite()) || (isFinite() && divisor.isInfinite())) {

      return direction()
          .plainProduct(divisor.conjugate().direction())
          .scaled(isFinite() ? 0 : Double.POSITIVE_INFINITY);
    }
    return quotient;
  }

  double magnitude() {
    return Math.hypot(real, imaginary);
  }

  double angle() {
    return Math.atan2(imaginary, real);
  }

  Complex exp() {
    return new Complex(Math.cos(imaginary), Math.sin(imaginary)).scaled(Math.exp(real));
  }

  Complex log() {
    return new Complex(Math.log(magnitude()), angle());
  }

  Complex power(Complex exponent) {
    return real == 0 && imaginary == 0 && exponent.real > 0 ? this : exponent.times(log()).exp();
  }

  Complex sqrt() {
    double larger = Math.sqrt(magnitude() / 2 + Math.abs(real) / 2);
    double smaller = larger == 0 ? 0 : Math.abs(imaginary) / (2 * larger);
    return new Complex(
        real < 0 ? smaller : larger, Math.copySign(real < 0 ? larger : smaller, imaginary));
  }

  Complex sinh() {
    return new Complex(
        Math.sinh(real) * Math.cos(imaginary), Math.cosh(real) * Math.sin(imaginary));
  }

  Complex cosh() {
    return new Complex(
        Math.cosh(real) * Math.cos(imaginary), Math.sinh(real) * Math.sin(imaginary));
  }

  Complex tanh() {
    // Past this, the real part is one to within rounding, and the quotient's terms soon overflow.
    return Math.abs(real) > 300 ? new Complex(Math.signum(real), 0) : sinh().over(cosh());
  }

  // These three are Kahan's forms, which give the right side of each branch cut.
  Complex asin() {
    Complex below = new Complex(1 - real, -imaginary).sqrt();
    Complex above = new Complex(1 + real, imaginary).sqrt();
    return new Complex(
        Math.atan2(real, below.plainProduct(above).real),
        asinh(below.conjugate().plainProduct(above).imaginary));
  }

  Complex acos() {
    Complex below = new Complex(1 - real, -imaginary).sqrt();
    Complex above = new Complex(1 + real, imaginary).sqrt();
    return new Complex(
        2 * Math.atan2(below.real, above.real),
        asinh(above.conjugate().plainProduct(below).imaginary));
  }

  Complex atanh() {
    double squared = imaginary * imaginary;
    double size = Math.abs(real);
    return new Complex(
        Math.copySign(Math.log1p(4 * size / ((1 - size) * (1 - size) + squared)) / 4, real),
        Math.atan2(2 * imaginary, (1 - real) * (1 + real) - squared) / 2);
  }

  Complex acosh() {
    Complex angle = acos();
    return new Complex(Math.abs(angle.imaginary), Math.copySign(angle.real, imaginary));
  }

  Complex conjugate() {
    return new Complex(real, -imaginary);
  }

  private static double asinh(double x) {
    return FloatFormat.DOUBLE.toDouble(
        MathFunction.ASINH.apply(Double.doubleToRawLongBits(x), 0, FloatFormat.DOUBLE));
  }

  /** Times i, with a negative sign divided by it. */
  Complex turned(int sign) {
    return new Complex(-sign * imaginary, sign * real);
  }

  boolean isFinite() {
    return Double.isFinite(real) && Double.isFinite(imaginary);
  }

  private Complex plainProduct(Complex other) {
    return new Complex(
        real * other.real - imaginary * other.imaginary,
        real * other.imaginary + imaginary * other.real);
  }

  private Complex scaled(double factor) {
    return new Complex(real * factor, imaginary * factor);
  }

  /** A finite number that points the same way. */
  private Complex direction() {
    return new Complex(part(real), part(imaginary));
  }

  private double part(double value) {
    return isInfinite() || Double.isNaN(value)
        ? Math.copySign(Double.isInfinite(value) ? 1 : 0, value)
        : value;
  }

  private boolean isNaN() {
    return Double.isNaN(real) && Double.isNaN(imaginary);
  }

  private boolean isInfinite() {
    return Double.isInfinite(real) || Double.isInfinite(imaginary);
  }
}
