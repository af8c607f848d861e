package dev.assay.arith;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.math.BigInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** The narrow and the wide form of each operation agree with each other and with mathematics. */
class IntegerAgreementTest {
  private static final int[] FLAGS = {
    Flags.NONE, Flags.NUW, Flags.NSW, Flags.EXACT, Flags.DISJOINT
  };

  @Test
  void narrowEqualsWideOnAllSmallOperands() {
    for (int width = 1; width <= 6; width++) {
      for (long a = 0; a < 1L << width; a++) {
        for (long b = 0; b < 1L << width; b++) {
          compareForms(WideInt.of(width, a), WideInt.of(width, b));
        }
      }
    }
  }

  @Test
  void narrowEqualsWideOnEdgeValues() {
    EdgeValues values = new EdgeValues(1);
    for (int width : new int[] {8, 16, 31, 32, 33, 48, 63, 64}) {
      for (int i = 0; i < 1500; i++) {
        compareForms(values.integer(width), values.integer(width));
      }
    }
  }

  @Test
  void wideEqualsUnboundedArithmetic() {
    EdgeValues values = new EdgeValues(2);
    for (int width : new int[] {1, 3, 32, 64, 65, 96, 127, 128, 129, 200}) {
      for (int i = 0; i < 1000; i++) {
        compareWithBigInteger(
            values.integer(width), values.integer(width), values.below(width + 3));
      }
    }
  }

  @Test
  void predicatesHaveInversesAndSwaps() {
    for (IntPredicate predicate : IntPredicate.values()) {
      for (int pair = 0; pair < 16; pair++) {
        boolean holds = predicate.apply(pair >> 2, pair & 3, 2);
        assertThat(predicate.inverse().apply(pair >> 2, pair & 3, 2)).isNotEqualTo(holds);
        assertThat(predicate.swapped().apply(pair & 3, pair >> 2, 2)).isEqualTo(holds);
      }
    }
  }

  private static void compareForms(WideInt x, WideInt y) {
    int width = x.width();
    long a = x.low();
    long b = y.low();
    for (IntOp op : IntOp.values()) {
      Supplier<String> what = describe(op, x, y);
      assertEquals(op.isUndefined(x, y), op.isUndefined(a, b, width), what);
      for (int flags : FLAGS) {
        assertEquals(op.isPoison(x, y, flags), op.isPoison(a, b, width, flags), what);
        assertFalse(op.isSmall(a, b, width) && op.isPoison(x, y, flags), what);
      }
      if (!op.isUndefined(x, y) && !op.isPoison(x, y, Flags.NONE)) {
        assertEquals(op.apply(x, y).low(), op.apply(a, b, width), what);
      }
    }
    for (IntPredicate op : IntPredicate.values()) {
      assertEquals(op.apply(x, y), op.apply(a, b, width), describe(op, x, y));
    }
    for (IntBinaryOp op : IntBinaryOp.values()) {
      assertEquals(op.isPoison(x, y), op.isPoison(a, b, width), describe(op, x, y));
      if (!op.isPoison(x, y)) {
        assertEquals(op.apply(x, y).low(), op.apply(a, b, width), describe(op, x, y));
      }
    }
    for (IntUnaryOp op : IntUnaryOp.values()) {
      assertEquals(op.isPoison(x), op.isPoison(a, width), describe(op, x, y));
      assertEquals(op.apply(x).low(), op.apply(a, width), describe(op, x, y));
    }
    for (FunnelShift op : FunnelShift.values()) {
      assertEquals(
          op.apply(x, x.not(), y).low(), op.apply(a, x.not().low(), b, width), describe(op, x, y));
    }
    for (ThreeWayCompare op : ThreeWayCompare.values()) {
      assertEquals(op.apply(x, y), op.apply(a, b, width), describe(op, x, y));
    }
    int to = 1 + (int) (b & 63);
    CastOp cast = to < width ? CastOp.TRUNC : CastOp.SEXT;
    assertEquals(cast.apply(x, to).low(), cast.apply(a, width, to), describe(cast, x, y));
    for (int flags : FLAGS) {
      int allowed = flags & cast.allowedFlags();
      assertEquals(
          cast.isPoison(x, to, allowed),
          cast.isPoison(a, width, to, allowed),
          describe(cast, x, y));
    }
  }

  private static void compareWithBigInteger(WideInt x, WideInt y, int count) {
    int width = x.width();
    BigInteger a = x.unsignedValue();
    BigInteger b = y.unsignedValue();
    BigInteger sa = x.signedValue();
    BigInteger sb = y.signedValue();
    checkWrapping(IntOp.ADD, x, y, a.add(b), sa.add(sb));
    checkWrapping(IntOp.SUB, x, y, a.subtract(b), sa.subtract(sb));
    checkWrapping(IntOp.MUL, x, y, a.multiply(b), sa.multiply(sb));
    if (!y.isZero()) {
      assertEquals(WideInt.of(width, a.divide(b)), x.udiv(y));
      assertEquals(WideInt.of(width, a.remainder(b)), x.urem(y));
      assertEquals(WideInt.of(width, sa.divide(sb)), x.sdiv(y));
      assertEquals(WideInt.of(width, sa.remainder(sb)), x.srem(y));
    }
    assertEquals(WideInt.of(width, a.shiftLeft(count)), x.shl(count));
    assertEquals(WideInt.of(width, a.shiftRight(count)), x.lshr(count));
    assertEquals(WideInt.of(width, sa.shiftRight(count)), x.ashr(count));
    assertEquals(WideInt.of(2 * count + 1, sa), x.sext(2 * count + 1));
    assertEquals(WideInt.of(2 * count + 1, a), x.zext(2 * count + 1));
    assertEquals(a.compareTo(b), Integer.signum(x.compareUnsigned(y)));
    assertEquals(sa.compareTo(sb), Integer.signum(x.compareSigned(y)));
    assertEquals(sa.bitLength() + 1, x.significantBits());
    assertEquals(a.bitCount(), x.popCount());
    assertEquals(x.equals(WideInt.signedMax(width)), x.isSignedMax());
    assertEquals(x.equals(WideInt.signedMin(width)), x.isSignedMin());
  }

  private static void checkWrapping(
      IntOp op, WideInt x, WideInt y, BigInteger unsigned, BigInteger signed) {
    WideInt result = op.apply(x, y);
    Supplier<String> what = describe(op, x, y);
    assertEquals(WideInt.of(x.width(), unsigned), result, what);
    assertEquals(!result.unsignedValue().equals(unsigned), op.isPoison(x, y, Flags.NUW), what);
    assertEquals(!result.signedValue().equals(signed), op.isPoison(x, y, Flags.NSW), what);
  }

  private static Supplier<String> describe(Enum<?> op, WideInt x, WideInt y) {
    return () -> op + " i" + x.width() + " " + x + ", " + y;
  }
}
