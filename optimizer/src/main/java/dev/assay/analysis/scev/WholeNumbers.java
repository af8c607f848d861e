package dev.assay.analysis.scev;

import java.math.BigInteger;

/**
 * Arithmetic on {@link BigInteger} that is quick for the units and powers of two that proofs are
 * full of.
 */
final class WholeNumbers {
  private WholeNumbers() {}

  static BigInteger multiply(BigInteger value, BigInteger factor) {
    // Only 0 and -1 have no bits beside the sign.
    return factor.bitLength() == 0 && factor.signum() < 0
        ? value.negate()
        : factor.equals(BigInteger.ONE) ? value : value.multiply(factor);
  }

  /** The quotient by a positive divisor, rounded down. */
  static BigInteger floorDivide(BigInteger value, BigInteger divisor) {
    return divisor.bitCount() == 1
        ? value.shiftRight(divisor.getLowestSetBit())
        : value.subtract(value.mod(divisor)).divide(divisor);
  }

  static BigInteger ceilDivide(BigInteger value, BigInteger divisor) {
    return divisor.equals(BigInteger.ONE) ? value : floorDivide(value.negate(), divisor).negate();
  }
}
