package dev.assay.arith;

import java.math.BigInteger;
import java.util.Random;

/** Seeded operands that favour the places where arithmetic goes wrong. */
public final class EdgeValues {
  private final Random random;

  public EdgeValues(long seed) {
    random = new Random(seed);
  }

  public int below(int bound) {
    return random.nextInt(bound);
  }

  public WideInt integer(int width) {
    WideInt any = WideInt.of(width, new BigInteger(width, random));
    return switch (below(8)) {
      case 0 -> WideInt.of(width, below(5) - 2);
      case 1 -> WideInt.signedMin(width).add(below(5) - 2);
      case 2 -> WideInt.oneBit(width, below(width)).add(below(3) - 1);
      case 3 -> WideInt.oneBit(width, below(width)).negate().add(below(3) - 1);
      case 4 -> WideInt.of(width, below(width + 2));
      case 5 -> any.ashr(below(width));
      case 6 -> any.ashr(width / 2);
      default -> any;
    };
  }

  /** Any value of the format, NaNs included, but no non-canonical {@code x86_fp80} encoding. */
  public WideInt floating(FloatFormat format) {
    int bias = format.maxExponent();
    int field =
        switch (below(8)) {
          case 0 -> below(3);
          case 1 -> 2 * bias + 1 - below(2);
          case 2 -> below(2 * bias + 1);
          case 3 -> Math.min(2 * bias, bias + below(70));
          default -> bias - 4 + below(12);
        };
    int bits = format.precision() - 1;
    WideInt fraction = below(6) == 0 ? WideInt.zero(bits) : integer(bits);
    WideInt value =
        WideInt.of(format.width(), field).shl(format.fractionBits()).insert(0, fraction);
    if (format == FloatFormat.X86_FP80 && field != 0) {
      value = value.setBit(bits);
    }
    return random.nextBoolean() ? value : format.negate(value);
  }
}
