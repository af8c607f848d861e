package dev.assay.arith;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** Soft float agrees with the hardware, and the high-precision series with the JDK. */
class FloatAgreementTest {
  private static final List<FloatFormat> NARROW =
      List.of(FloatFormat.HALF, FloatFormat.BFLOAT, FloatFormat.FLOAT, FloatFormat.DOUBLE);

  private final EdgeValues values = new EdgeValues(3);

  @Test
  void arithmetic() {
    for (FloatFormat format : NARROW) {
      for (int i = 0; i < 2000; i++) {
        WideInt a = values.floating(format);
        WideInt b = values.floating(format);
        WideInt c = values.floating(format);
        for (FloatOp op : FloatOp.values()) {
          same(
              op.apply(a, b, format),
              op.apply(a.low(), b.low(), format),
              format,
              describe(op, format, a, b));
        }
        for (FloatBinaryOp op : FloatBinaryOp.values()) {
          same(
              op.apply(a, b, format),
              op.apply(a.low(), b.low(), format),
              format,
              describe(op, format, a, b));
        }
        for (FloatUnaryOp op : FloatUnaryOp.values()) {
          same(op.apply(a, format), op.apply(a.low(), format), format, describe(op, format, a, a));
        }
        for (MultiplyAdd op : MultiplyAdd.values()) {
          same(
              op.apply(a, b, c, format),
              op.apply(a.low(), b.low(), c.low(), format),
              format,
              describe(op, format, a, b));
        }
        for (FloatPredicate op : FloatPredicate.values()) {
          boolean holds = op.apply(a.low(), b.low(), format);
          assertEquals(op.apply(a, b, format), holds, describe(op, format, a, b));
          assertEquals(op.swapped().apply(b.low(), a.low(), format), holds);
          assertEquals(op.inverse().apply(a.low(), b.low(), format), !holds);
        }
        assertEquals(FloatClass.of(a, format), FloatClass.of(a.low(), format));
      }
    }
  }

  @Test
  void conversions() {
    for (FloatFormat format : NARROW) {
      for (int i = 0; i < 3000; i++) {
        int width = values.below(2) == 0 ? 64 : 1 + values.below(64);
        WideInt n = values.integer(width);
        WideInt a = i % 2 == 0 ? values.floating(format) : CastOp.SITOFP.apply(n, format);
        for (FloatFormat to : NARROW) {
          CastOp op = CastOp.FPTRUNC;
          same(
              op.apply(a, format, to),
              op.apply(a.low(), format, to),
              to,
              describe(to, format, a, a));
        }
        for (CastOp op : List.of(CastOp.FPTOSI, CastOp.FPTOUI)) {
          Supplier<String> what = describe(op, format, a, WideInt.of(8, width));
          assertEquals(op.isPoison(a, format, width), op.isPoison(a.low(), format, width), what);
          assertEquals(op.apply(a, format, width).low(), op.apply(a.low(), format, width), what);
        }
        for (CastOp op : List.of(CastOp.SITOFP, CastOp.UITOFP)) {
          same(
              op.apply(n, format),
              op.apply(n.low(), width, format),
              format,
              describe(op, format, n, n));
        }
      }
    }
  }

  @Test
  void seriesAreWithinTheErrorBoundsOfTheJdk() {
    FloatFormat narrow = FloatFormat.DOUBLE;
    FloatFormat wide = FloatFormat.FP128;
    for (MathFunction function : MathFunction.values()) {
      for (int i = 0; i < 60; i++) {
        WideInt a = values.floating(narrow);
        WideInt b = values.floating(narrow);
        double expected = narrow.toDouble(function.apply(a.low(), b.low(), narrow));
        double actual =
            wide.toDouble(
                function.apply(
                    SoftFloat.convert(a, narrow, wide), SoftFloat.convert(b, narrow, wide), wide));
        assertTrue(
            Double.compare(expected, actual) == 0
                || (expected != actual && Math.abs(expected - actual) <= 3 * Math.ulp(expected)),
            () -> describe(function, narrow, a, b).get() + ": " + expected + " against " + actual);
      }
    }
  }

  @Test
  void specialFunctionsOnDoublesAreCloseToTheSeries() {
    FloatFormat wide = FloatFormat.FP128;
    for (MathFunction function :
        List.of(MathFunction.ERF, MathFunction.ERFC, MathFunction.LGAMMA)) {
      for (double x = -2.95; x < 27; x += x < 7 ? 0.037 : 0.9) {
        double expected =
            wide.toDouble(function.apply(wide.wideFromDouble(x), wide.zero(false), wide));
        double actual =
            Double.longBitsToDouble(
                function.apply(Double.doubleToLongBits(x), 0, FloatFormat.DOUBLE));
        assertEquals(expected, actual, 3 * Math.ulp(expected), function + " of " + x);
      }
    }
  }

  private static void same(WideInt soft, long hard, FloatFormat format, Supplier<String> what) {
    if (!format.isNaN(soft) || !format.isNaN(hard)) {
      assertEquals(soft.low(), hard, what);
    }
  }

  private static Supplier<String> describe(Enum<?> op, FloatFormat format, WideInt a, WideInt b) {
    return () -> "%s %s %x, %x".formatted(op, format, a.low(), b.low());
  }
}
