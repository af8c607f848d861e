package dev.assay.fuzz.generate;

import dev.assay.arith.IntOp;
import dev.assay.ir.FloatType;
import dev.assay.ir.IntType;
import dev.assay.ir.Type;
import dev.assay.ir.VectorType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The few types and operations that one function is made of. Optimizations match patterns, and
 * those arise far more often from a small alphabet than from the whole language.
 *
 * @param types the first is a scalar integer of 8 to 64 bits
 * @param flagPercent how often an integer operation gets flags that can make it poison
 * @param fastPercent how often a floating-point operation gets fast-math flags
 */
record Style(List<Type> types, List<IntOp> operations, int flagPercent, int fastPercent) {
  private static final List<IntOp> OPERATIONS =
      Stream.concat(
              Stream.of(IntOp.values()),
              Stream.of(
                  IntOp.ADD, IntOp.ADD, IntOp.ADD, IntOp.SUB, IntOp.MUL, IntOp.AND, IntOp.XOR))
          .toList();

  static Style random(Dice dice) {
    List<Type> types = new ArrayList<>();
    Type main = dice.oneOf(Type.I8, Type.I16, Type.I32, Type.I32, Type.I32, Type.I64);
    types.add(main);
    if (dice.chance(45)) {
      types.add(dice.oneOf(Type.I1, Type.I8, Type.I16, Type.I32, Type.I64));
    }
    if (dice.chance(5)) {
      types.add(new IntType(dice.oneOf(3, 7, 24, 33, 65, 128)));
    }
    if (dice.chance(15)) {
      types.add(dice.oneOf(Type.FLOAT, Type.DOUBLE));
    }
    if (dice.chance(12)) {
      types.add(new VectorType(dice.pick(types), dice.oneOf(2, 2, 3, 4, 4)));
    }
    return new Style(
        List.copyOf(types),
        dice.several(dice.between(2, 6), OPERATIONS),
        dice.oneOf(0, 10, 25, 60),
        dice.oneOf(0, 0, 50, 100));
  }

  IntType main() {
    return (IntType) types.getFirst();
  }

  static int bits(Type type) {
    return type.scalar() instanceof FloatType floating
        ? floating.bits()
        : ((IntType) type.scalar()).bits();
  }

  /**
   * Whether this is an integer or floating-point type, or a vector of one, that expressions can
   * have.
   */
  static boolean isNumber(Type type) {
    return !type.isScalable()
        && type.lanes() <= 64
        && ((type.isIntOrIntVector() && bits(type) <= 128)
            || type.scalar().equals(Type.FLOAT)
            || type.scalar().equals(Type.DOUBLE));
  }

  /** Whether an array of the type has no padding on any target. */
  static boolean isStorable(Type type) {
    return bits(type) >= 8 && bits(type) <= 64 && Integer.bitCount(bits(type)) == 1;
  }
}
