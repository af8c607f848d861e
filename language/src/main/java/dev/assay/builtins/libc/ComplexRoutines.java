package dev.assay.builtins.libc;

import dev.assay.arith.FloatFormat;
import dev.assay.arith.WideInt;
import dev.assay.builtins.abi.Arguments;
import dev.assay.builtins.abi.Routine;
import dev.assay.builtins.abi.Routines;
import dev.assay.ir.FloatType;
import dev.assay.ir.Type;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Geometry;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * {@code complex.h} on {@code float} and {@code double}, and the products and quotients that
 * compilers call.
 */
public final class ComplexRoutines implements Routines {
  @Override
  public @Nullable Routine find(String name) {
    return switch (name) {
      case "__mulsc3", "__muldc3" -> binary(Complex::times);
      case "__divsc3", "__divdc3" -> binary(Complex::over);
      default ->
          name.startsWith("c")
              ? function(name.substring(1, name.length() - (name.endsWith("f") ? 1 : 0)))
              : null;
    };
  }

  private static @Nullable Routine function(String name) {
    return switch (name) {
      case "abs" -> a -> format(a).wideFromDouble(operand(a, 0).magnitude());
      case "arg" -> a -> format(a).wideFromDouble(operand(a, 0).angle());
      case "exp" -> unary(Complex::exp);
      case "log" -> unary(Complex::log);
      case "sqrt" -> unary(Complex::sqrt);
      case "sinh" -> unary(Complex::sinh);
      case "cosh" -> unary(Complex::cosh);
      case "tanh" -> unary(Complex::tanh);
      case "sin" -> unary(z -> z.turned(1).sinh().turned(-1));
      case "cos" -> unary(z -> z.turned(1).cosh());
      case "tan" -> unary(z -> z.turned(1).tanh().turned(-1));
      case "asin" -> unary(Complex::asin);
      case "acos" -> unary(Complex::acos);
      case "atan" -> unary(z -> z.turned(1).atanh().turned(-1));
      case "asinh" -> unary(z -> z.turned(1).asin().turned(-1));
      case "acosh" -> unary(Complex::acosh);
      case "atanh" -> unary(Complex::atanh);
      case "real" -> a -> format(a).wideFromDouble(operand(a, 0).real());
      case "imag" -> a -> format(a).wideFromDouble(operand(a, 0).imaginary());
      case "onj" -> a -> result(operand(a, 0).conjugate(), a);
      case "pow" -> binary(Complex::power);
      default -> null;
    };
  }

  private static Routine unary(UnaryOperator<Complex> function) {
    return a -> {
      if (!operand(a, 0).isFinite()) {
        throw Fault.unsupported(a.call().name() + " of an infinity or a NaN");
      }
      return result(function.apply(operand(a, 0)), a);
    };
  }

  private static Routine binary(BinaryOperator<Complex> function) {
    return a -> result(function.apply(operand(a, 0), operand(a, 1)), a);
  }

  /** A target passes the two parts as one vector or array, or else one after the other. */
  private static Complex operand(Arguments arguments, int index) {
    FloatFormat format = format(arguments);
    List<WideInt> parts =
        arguments.type(0) instanceof FloatType
            ? List.of(
                arguments.floating(2 * index, format), arguments.floating(2 * index + 1, format))
            : arguments.floatingParts(index, format, 2);
    return new Complex(format.toDouble(parts.get(0)), format.toDouble(parts.get(1)));
  }

  private static FloatFormat format(Arguments arguments) {
    Type first = arguments.type(0);
    if ((Geometry.isComposite(first) ? first.elementType(0) : first) instanceof FloatType real) {
      return real.format();
    }
    throw Fault.unsupported(arguments.call().name() + " with complex numbers in memory");
  }

  private static Object[] result(Complex value, Arguments arguments) {
    return new Object[] {
      format(arguments).fromDouble(value.real()), format(arguments).fromDouble(value.imaginary())
    };
  }
}
