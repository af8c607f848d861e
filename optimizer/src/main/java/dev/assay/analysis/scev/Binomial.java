package dev.assay.analysis.scev;

import dev.assay.arith.WideInt;
import dev.assay.ir.IntType;
import java.math.BigInteger;
import java.util.stream.IntStream;

/**
 * How to get "n choose k" in wrapping arithmetic. The factors of two in {@code k!} are shifted out
 * of a product that is wider by as many bits; the odd rest has a modular inverse.
 */
public record Binomial(int k, int bits) {
  /** The number of factors of two in {@code k!}. */
  public int twos() {
    return factorial().getLowestSetBit();
  }

  /** The type in which to multiply {@code n * (n - 1) * ...}. */
  public IntType productType() {
    return new IntType(bits + twos());
  }

  /** What to multiply by in place of dividing by the odd part of {@code k!}. */
  public WideInt oddInverse() {
    return WideInt.of(
        bits, factorial().shiftRight(twos()).modInverse(BigInteger.ONE.shiftLeft(bits)));
  }

  private BigInteger factorial() {
    return IntStream.rangeClosed(1, k)
        .mapToObj(BigInteger::valueOf)
        .reduce(BigInteger.ONE, BigInteger::multiply);
  }
}
