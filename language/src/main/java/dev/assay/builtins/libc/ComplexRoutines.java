package dev.assay.builtins.libc;

import dev.assay.arith.FloatFormat;
import dev.assay.builtins.abi.Arguments;
import dev.assay.builtins.abi.Routine;
import dev.assay.builtins.abi.Routines;
import dev.assay.ir.PointerType;
import dev.assay.runtime.Fault;
import org.jspecify.annotations.Nullable;

/** The complex products and quotients that compilers call, by Annex G of the C standard. */
public final class ComplexRoutines implements Routines {
  @Override
  public @Nullable Routine find(String name) {
    return switch (name) {
      case "__mulsc3", "__muldc3" -> a -> Complex.at(a, 0).times(Complex.at(a, 2)).as(a.format(0));
      case "__divsc3", "__divdc3" -> a -> Complex.at(a, 0).over(Complex.at(a, 2)).as(a.format(0));
      default -> null;
    };
  }

  private record Complex(double real, double imaginary) {
    static Complex at(Arguments arguments, int index) {
      if (arguments.type(0) instanceof PointerType) {
        throw Fault.unsupported(arguments.call().name() + " with its result in memory");
      }
      FloatFormat format = arguments.format(0);
      return new Complex(
          format.toDouble(arguments.floating(index, format)),
          format.toDouble(arguments.floating(index + 1, format)));
    }

    Object[] as(FloatFormat format) {
      return new Object[] {format.fromDouble(real), format.fromDouble(imaginary)};
    }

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
          steep
              ? divisor.real * ratio + divisor.imaginary
              : divisor.imaginary * ratio + divisor.real;
      Complex turned = plainProduct(steep ? new Complex(ratio, -1) : new Complex(1, -ratio));
      Complex quotient = new Complex(turned.real / size, turned.imaginary / size);
      if (!quotient.isNaN()) {
        return quotient;
      }
      if (divisor.real == 0 && divisor.imaginary == 0) {
        return scaled(1 / divisor.real);
      }
      if ((isInfinite() && divisor.isFinite()) || (isFinite() && divisor.isInfinite())) {
        Complex conjugate = new Complex(divisor.real, -divisor.imaginary);
        return direction()
            .plainProduct(conjugate.direction())
            .scaled(isFinite() ? 0 : Double.POSITIVE_INFINITY);
      }
      return quotient;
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

    private boolean isFinite() {
      return Double.isFinite(real) && Double.isFinite(imaginary);
    }
  }
}
