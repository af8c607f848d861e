package dev.assay.validate.input;

import dev.assay.arith.NarrowInt;
import dev.assay.ir.Argument;
import dev.assay.ir.Cast;
import dev.assay.ir.IntBinary;
import dev.assay.ir.IntConstant;
import dev.assay.ir.IntType;
import dev.assay.ir.Value;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * What a value has to be so that a comparison of something computed from it gets the operand that
 * is wanted.
 *
 * @param mask the bits of {@code have} and {@code want} that are known and that matter
 */
record Inversion(Value value, long have, long want, long mask) {
  private static final int MAX_STEPS = 8;

  /** Goes back from an operand through the operations with constants that can be undone. */
  static Inversion of(Value operand, long have, long want) {
    Inversion current = new Inversion(operand, have, want, -1);
    for (int i = 0; i < MAX_STEPS; i++) {
      Inversion earlier = current.back();
      if (earlier == null) {
        break;
      }
      current = earlier;
    }
    return current;
  }

  /** Whether the cell may be where the value came from. */
  boolean fits(Cell cell) {
    long relevant =
        cell.width() > 1 ? NarrowInt.truncate(mask, Math.min(cell.width(), Integer.SIZE)) : 0;
    if (value instanceof Argument argument
        && cell.role() == Cell.Role.ARGUMENT
        && cell.place().owner() instanceof Argument own
        && own.function().equals(argument.function())) {
      return own.equals(value) && cell.width() > 0;
    }
    return relevant != 0
        && ((cell.number() ^ have) & relevant) == 0
        && (cell.width() >= Integer.SIZE
            || (((want ^ have) & mask) >>> cell.width()) == 0
            || want < 0
            || have < 0);
  }

  Datum applyTo(Cell cell) {
    return Datum.of(cell.width(), (cell.number() & ~mask) | (want & mask));
  }

  private @Nullable Inversion back() {
    if (!(value.type() instanceof IntType(int bits)) || bits > Long.SIZE) {
      return null;
    }
    long known = NarrowInt.truncate(mask, bits);
    if (value instanceof Cast cast && cast.value().type() instanceof IntType(int from)) {
      return new Inversion(
          cast.value(), have, want, NarrowInt.truncate(known, Math.min(from, Long.SIZE)));
    }
    if (!(value instanceof IntBinary binary && binary.right() instanceof IntConstant constant)) {
      return null;
    }
    long c = constant.unsignedLong();
    Value left = binary.left();
    return switch (binary.op()) {
      case ADD -> new Inversion(left, have - c, want - c, known);
      case SUB -> new Inversion(left, have + c, want + c, known);
      case XOR -> new Inversion(left, have ^ c, want ^ c, known);
      case AND -> new Inversion(left, have, want, known & c);
      case OR -> new Inversion(left, have, want, known & ~c);
      case SHL -> new Inversion(left, have >>> c, want >>> c, known >>> c);
      case LSHR, ASHR -> new Inversion(left, have << c, want << c, known << c);
      case MUL -> c == 0 ? null : divided(left, c, known);
      case UDIV, SDIV ->
          left instanceof Argument ? new Inversion(left, have * c, want * c, known) : null;
      case UREM, SREM -> left instanceof Argument ? new Inversion(left, have, want, known) : null;
    };
  }

  private Inversion divided(Value left, long factor, long known) {
    int shift = Long.numberOfTrailingZeros(factor);
    long inverse =
        BigInteger.valueOf(factor >>> shift)
            .modInverse(BigInteger.ONE.shiftLeft(Long.SIZE))
            .longValue();
    return new Inversion(
        left, (have >>> shift) * inverse, (want >>> shift) * inverse, known >>> shift);
  }
}
