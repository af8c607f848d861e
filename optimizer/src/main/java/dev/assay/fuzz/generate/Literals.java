package dev.assay.fuzz.generate;

import dev.assay.arith.WideInt;
import dev.assay.ir.Constant;
import dev.assay.ir.Constants;
import dev.assay.ir.FloatType;
import dev.assay.ir.Type;
import dev.assay.ir.VectorType;
import java.util.stream.Stream;

/** Constants, most of them of the kinds that optimizers treat specially. */
final class Literals {
  private Literals() {}

  static Constant any(Dice dice, Type type) {
    if (type instanceof VectorType vector) {
      return dice.chance(60)
          ? Constants.splat(type, any(dice, vector.element()))
          : Constants.vector(
              Stream.generate(() -> any(dice, vector.element())).limit(vector.length()).toList());
    }
    if (type instanceof FloatType) {
      return Constants.floating(
          type,
          dice.chance(90)
              ? dice.oneOf(
                  0.0, 0.0, 0.0, -0.0, -0.0, 1.0, 1.0, -1.0, 2.0, 0.5, 3.0, 0.1, -7.25, 1e10)
              : dice.oneOf(Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.NaN, 1e-40));
    }
    int bits = Style.bits(type);
    return Constants.integer(
        switch (dice.below(12)) {
          case 0 -> WideInt.allOnes(bits);
          case 1 -> WideInt.oneBit(bits, dice.below(bits));
          case 2 -> WideInt.lowBits(bits, dice.between(1, bits));
          case 3 ->
              (dice.chance(50) ? WideInt.signedMin(bits) : WideInt.signedMax(bits))
                  .add(dice.between(-1, 1));
          case 4 -> WideInt.of(bits, dice.bits() >> dice.below(64));
          case 5 -> WideInt.of(bits, -dice.between(2, 16));
          case 6, 7 -> WideInt.of(bits, dice.below(3));
          default -> WideInt.of(bits, dice.between(1, 16));
        });
  }

  /** A constant that leaves an operation with wrap flags defined for some inputs. */
  static Constant small(Dice dice, Type type) {
    return Constants.integer(type, dice.between(1, 7));
  }
}
