package dev.assay.builtins.libc;

import dev.assay.arith.FloatBinaryOp;
import dev.assay.arith.FloatClass;
import dev.assay.arith.FloatFormat;
import dev.assay.arith.FloatOp;
import dev.assay.arith.FloatPredicate;
import dev.assay.arith.FloatUnaryOp;
import dev.assay.arith.MathFunction;
import dev.assay.arith.MultiplyAdd;
import dev.assay.arith.NarrowInt;
import dev.assay.arith.Rounding;
import dev.assay.arith.SoftFloat;
import dev.assay.arith.WideInt;
import dev.assay.builtins.abi.Arguments;
import dev.assay.builtins.abi.Errno;
import dev.assay.builtins.abi.Guest;
import dev.assay.builtins.abi.Routine;
import dev.assay.builtins.abi.Routines;
import dev.assay.builtins.abi.Variable;
import dev.assay.builtins.format.ParsedFloat;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Values;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * {@code math.h}. A function and its {@code f} and {@code l} variants are one routine, which takes
 * the format from its first argument.
 */
public final class MathRoutines implements Routines {
  private static final int TO_NEAREST = 0;

  private final Guest guest;

  public MathRoutines(Guest guest) {
    this.guest = guest;
  }

  @FunctionalInterface
  private interface Body {
    Object run(Arguments arguments, WideInt x, FloatFormat format);
  }

  @Override
  public @Nullable Routine find(String name) {
    return switch (name) {
      case "fegetround" -> _ -> TO_NEAREST;
      case "fesetround" ->
          Routine.succeeding(
              a -> {
                if (a.integer(0) != TO_NEAREST) {
                  throw Fault.unsupported("rounding other than to nearest");
                }
              });
      case "nan" -> a -> ParsedFloat.nan(guest.string(a.pointer(0)), FloatFormat.DOUBLE);
      case "nanf" -> a -> ParsedFloat.nan(guest.string(a.pointer(0)), FloatFormat.FLOAT);
      case "nanl" ->
          a -> ParsedFloat.nan(guest.string(a.pointer(0)), guest.platform().longDouble());
      case "lgamma_r", "lgammaf_r", "lgammal_r" -> inAnyFormat("lgamma");
      default -> inAnyFormat(name);
    };
  }

  @Override
  public @Nullable Variable variable(String name) {
    return name.equals("signgam") ? new Variable(4, _ -> {}) : null;
  }

  private @Nullable Routine inAnyFormat(String name) {
    for (String suffix : List.of("", "f", "l", "f128")) {
      Body body =
          name.endsWith(suffix) ? body(name.substring(0, name.length() - suffix.length())) : null;
      if (body != null) {
        return a -> body.run(a, a.floating(0, a.format(0)), a.format(0));
      }
    }
    return null;
  }

  private @Nullable Body body(String name) {
    return switch (name) {
      case "fmod" -> binary(FloatOp.FREM::apply);
      case "fmin" -> binary(FloatBinaryOp.MINIMUMNUM::apply);
      case "fmax" -> binary(FloatBinaryOp.MAXIMUMNUM::apply);
      case "copysign" -> binary(FloatBinaryOp.COPYSIGN::apply);
      case "remainder", "drem" -> binary(SoftFloat::nearestRemainder);
      case "nextafter" -> binary(SoftFloat::nextAfter);
      case "fdim" ->
          binary(
              (x, y, f) ->
                  FloatPredicate.OLE.apply(x, y, f) ? f.zero(false) : FloatOp.FSUB.apply(x, y, f));
      case "fma" -> (a, x, f) -> MultiplyAdd.FUSED.apply(x, a.floating(1, f), a.floating(2, f), f);
      case "ldexp", "scalbn", "scalbln" ->
          (a, x, f) -> reported(a, x, x, SoftFloat.scale(x, a.signed(1), f), true);
      case "frexp" -> this::split;
      case "modf" -> this::splitWhole;
      case "remquo" -> this::remainderAndQuotient;
      case "sincos" -> this::sineAndCosine;
      case "lgamma" -> this::logarithmOfGamma;
      case "ilogb" ->
          (_, x, f) ->
              f.isInfinite(x)
                  ? Integer.MAX_VALUE
                  : f.isNaN(x) || f.isZero(x) ? Integer.MIN_VALUE : SoftFloat.exponent(x, f) - 1;
      case "logb" -> (_, x, f) -> exponent(x, f);
      case "lround", "llround" -> (a, x, f) -> toInteger(a, x, f, Rounding.NEAREST_AWAY);
      case "lrint", "llrint" -> (a, x, f) -> toInteger(a, x, f, Rounding.NEAREST_EVEN);
      case "isnan", "__isnan" -> (_, x, f) -> f.isNaN(x);
      case "isinf", "__isinf" -> (_, x, f) -> !f.isInfinite(x) ? 0 : x.isNegative() ? -1 : 1;
      case "finite", "__finite" -> (_, x, f) -> !f.isNaN(x) && !f.isInfinite(x);
      case "__signbit" -> (_, x, _) -> x.isNegative();
      case "__fpclassify" -> (_, x, f) -> classify(FloatClass.of(x, f));
      default -> named(name);
    };
  }

  private @Nullable Body named(String name) {
    for (MathFunction function : MathFunction.values()) {
      if (function.keyword().equals(name)) {
        return (a, x, f) -> {
          WideInt y = function.arity() == 2 ? a.floating(1, f) : x;
          return reported(a, x, y, function.apply(x, y, f), function.canUnderflow());
        };
      }
    }
    for (FloatUnaryOp op : FloatUnaryOp.values()) {
      if (op.keyword().equals(name) && op != FloatUnaryOp.CANONICALIZE) {
        return (a, x, f) ->
            reported(a, x, x, f.isNarrow() ? f.widen(op.apply(x.low(), f)) : op.apply(x, f), false);
      }
    }
    return null;
  }

  @FunctionalInterface
  private interface Binary {
    WideInt apply(WideInt x, WideInt y, FloatFormat format);
  }

  private Body binary(Binary operation) {
    return (a, x, f) ->
        reported(a, x, a.floating(1, f), operation.apply(x, a.floating(1, f), f), false);
  }

  /** Sets {@code errno} for a domain error, a pole, an overflow or an underflow to zero. */
  private WideInt reported(
      Arguments arguments, WideInt x, WideInt y, WideInt result, boolean canUnderflow) {
    FloatFormat format = arguments.format(0);
    int outcome = classOf(result, format);
    if ((outcome & FloatClass.NORMAL) != 0) {
      return result;
    }
    int inputs = classOf(x, format) | classOf(y, format);
    if ((outcome & FloatClass.NAN) != 0 && (inputs & FloatClass.NAN) == 0) {
      guest.setErrno(Errno.EDOM);
    } else if ((inputs & (FloatClass.NAN | FloatClass.INFINITY)) == 0
        && (format.isInfinite(result)
            || (canUnderflow && format.isZero(result) && !format.isZero(x)))) {
      guest.setErrno(Errno.ERANGE);
    }
    return result;
  }

  private static int classOf(WideInt bits, FloatFormat format) {
    return format.isNarrow() ? FloatClass.of(bits.low(), format) : FloatClass.of(bits, format);
  }

  private WideInt split(Arguments arguments, WideInt x, FloatFormat format) {
    guest.storeInt(arguments.pointer(1), SoftFloat.exponent(x, format));
    return SoftFloat.fraction(x, format);
  }

  private WideInt splitWhole(Arguments arguments, WideInt x, FloatFormat format) {
    guest.storeFloat(arguments.pointer(1), format, FloatUnaryOp.TRUNC.apply(x, format));
    return SoftFloat.fractionalPart(x, format);
  }

  private WideInt remainderAndQuotient(Arguments arguments, WideInt x, FloatFormat format) {
    WideInt y = arguments.floating(1, format);
    guest.storeInt(
        arguments.pointer(2),
        SoftFloat.nearestQuotient(x, y, format).remainder(BigInteger.valueOf(8)).intValue());
    return SoftFloat.nearestRemainder(x, y, format);
  }

  private Object sineAndCosine(Arguments arguments, WideInt x, FloatFormat format) {
    guest.storeFloat(arguments.pointer(1), format, MathFunction.SIN.apply(x, x, format));
    guest.storeFloat(arguments.pointer(2), format, MathFunction.COS.apply(x, x, format));
    return Values.VOID;
  }

  /**
   * The sign goes to {@code signgam} or to a second argument. It changes at each pole below zero.
   */
  private WideInt logarithmOfGamma(Arguments arguments, WideInt x, FloatFormat format) {
    double value = format.toDouble(x);
    boolean negative =
        x.isNegative()
            && (value == 0 || (Math.floor(value) != value && Math.floor(value) % 2 != 0));
    guest.storeInt(
        arguments.count() > 1 ? arguments.pointer(1) : guest.variable("signgam"),
        negative ? -1 : 1);
    return reported(arguments, x, x, MathFunction.LGAMMA.apply(x, x, format), false);
  }

  private static WideInt exponent(WideInt x, FloatFormat format) {
    if (format.isNaN(x) || format.isInfinite(x)) {
      return format.abs(x);
    }
    return format.isZero(x)
        ? format.infinity(true)
        : format.wideFromDouble(SoftFloat.exponent(x, format) - 1.0);
  }

  /** C leaves the result open when it is out of range; this gives the least value, as x86 does. */
  private long toInteger(Arguments arguments, WideInt x, FloatFormat format, Rounding rounding) {
    int width = arguments.call().name().startsWith("ll") ? 64 : guest.platform().wordBits();
    return SoftFloat.fitsInteger(x, format, width, true, rounding)
        ? SoftFloat.toInteger(x, format, width, true, rounding).low()
        : NarrowInt.signBit(width);
  }

  /** {@code FP_NAN} and the rest are numbered in this order. */
  private static int classify(int found) {
    int[] classes = {
      FloatClass.NAN, FloatClass.INFINITY, FloatClass.ZERO, FloatClass.SUBNORMAL, FloatClass.NORMAL
    };
    int number = 0;
    while ((classes[number] & found) == 0) {
      number++;
    }
    return number;
  }
}
