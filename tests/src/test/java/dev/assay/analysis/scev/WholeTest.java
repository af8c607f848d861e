package dev.assay.analysis.scev;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.arith.WideInt;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Whole numbers against {@link BigInteger}, around each size at which their form changes. */
class WholeTest {
  private static final List<BigInteger> NUMBERS =
      IntStream.of(0, 2, 31, 62, 63, 64, 65, 125, 126, 127, 128, 130)
          .mapToObj(BigInteger.ONE::shiftLeft)
          .flatMap(
              power -> Stream.of(power.subtract(BigInteger.ONE), power, power.add(BigInteger.ONE)))
          .flatMap(number -> Stream.of(number, number.negate()))
          .toList();

  @Test
  void agreesOnOneOperand() {
    for (BigInteger number : NUMBERS) {
      Whole whole = Whole.of(number);
      assertIs(whole.negate(), number.negate());
      assertIs(whole.abs(), number.abs());
      assertThat(whole.signum()).isEqualTo(number.signum());
      assertThat(whole.bitLength()).isEqualTo(number.bitLength());
      assertIs(Whole.powerOfTwo(number.bitLength()), BigInteger.ONE.shiftLeft(number.bitLength()));
      for (int width : List.of(1, 32, 64, 65, 128, 140)) {
        WideInt bits = WideInt.of(width, number);
        assertThat(whole.truncate(width)).isEqualTo(bits);
        assertIs(Whole.of(bits, true), bits.signedValue());
        assertIs(Whole.of(bits, false), bits.unsignedValue());
      }
    }
  }

  @Test
  void agreesOnTwoOperands() {
    for (BigInteger a : NUMBERS) {
      for (BigInteger b : NUMBERS) {
        Whole x = Whole.of(a);
        Whole y = Whole.of(b);
        assertIs(x.add(y), a.add(b));
        assertIs(x.subtract(y), a.subtract(b));
        assertIs(x.multiply(y), a.multiply(b));
        assertIs(x.gcd(y), a.gcd(b));
        assertThat(Integer.signum(x.compareTo(y))).isEqualTo(a.compareTo(b));
        if (b.signum() > 0) {
          assertIs(x.floorDivide(y), a.subtract(a.mod(b)).divide(b));
          assertIs(x.ceilDivide(y), a.add(a.negate().mod(b)).divide(b));
          assertThat(x.isMultipleOf(y)).isEqualTo(a.mod(b).signum() == 0);
        }
      }
    }
  }

  private static void assertIs(Whole actual, BigInteger expected) {
    assertThat(actual.toBigInteger()).isEqualTo(expected);
    assertThat(actual).isEqualTo(Whole.of(expected)).hasSameHashCodeAs(Whole.of(expected));
  }
}
