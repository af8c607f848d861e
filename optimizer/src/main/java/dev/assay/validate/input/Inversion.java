package dev.assay.validate.input;

import dev.assay.arith.FloatFormat;
import dev.assay.arith.FloatOp;
import dev.assay.arith.NarrowInt;
import dev.assay.ir.Argument;
import dev.assay.ir.Call;
import dev.assay.ir.Cast;
import dev.assay.ir.FloatBinary;
import dev.assay.ir.FloatConstant;
import dev.assay.ir.FloatType;
import dev.assay.ir.IntBinary;
import dev.assay.ir.IntConstant;
import dev.assay.ir.IntType;
import dev.assay.ir.Intrinsic;
import dev.assay.ir.Value;
import java.math.BigInteger;
import java.util.function.LongUnaryOperator;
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
    if (value.type() instanceof FloatType real && real.format().isNarrow()) {
      return backFromFloat(real.format());
    }
    if (!(value.type() instanceof IntType(int bits)) || bits > Long.SIZE) {
      return null;
    }
    long known = NarrowInt.truncate(mask, bits);
    if (value instanceof Cast cast && cast.value().type() instanceof IntType(int from)) {
      return new Inversion(
          cast.value(), have, want, NarrowInt.truncate(known, Math.min(from, Long.SIZE)));
    }
    if (value instanceof Call call) {
      return backFromIntrinsic(call, bits, known);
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

  /** Byte swaps, bit reversals and rotations only move bits. */
  private @Nullable Inversion backFromIntrinsic(Call call, int bits, long known) {
    Intrinsic intrinsic = call.intrinsic();
    LongUnaryOperator undo;
    if (intrinsic == Intrinsic.BSWAP) {
      undo = number -> Long.reverseBytes(number) >>> (Long.SIZE - bits);
    } else if (intrinsic == Intrinsic.BITREVERSE) {
      undo = number -> Long.reverse(number) >>> (Long.SIZE - bits);
    } else if ((intrinsic == Intrinsic.FSHL || intrinsic == Intrinsic.FSHR)
        && call.argument(0).equals(call.argument(1))
        && call.argument(2) instanceof IntConstant amount) {
      long turn = Long.remainderUnsigned(amount.unsignedLong(), bits);
      long right = intrinsic == Intrinsic.FSHL ? turn : bits - turn;
      undo = number -> (NarrowInt.truncate(number, bits) >>> right) | (number << (bits - right));
    } else {
      return null;
    }
    return new Inversion(
        call.argument(0),
        undo.applyAsLong(have),
        undo.applyAsLong(want),
        NarrowInt.truncate(undo.applyAsLong(known), bits));
  }

  /** Rounding may spoil the result, which then only makes an input that is near. */
  private @Nullable Inversion backFromFloat(FloatFormat format) {
    if (!(value instanceof FloatBinary binary
        && binary.right() instanceof FloatConstant constant)) {
      return null;
    }
    FloatOp undo =
        switch (binary.op()) {
          case FADD -> FloatOp.FSUB;
          case FSUB -> FloatOp.FADD;
          case FMUL -> FloatOp.FDIV;
          case FDIV -> FloatOp.FMUL;
          case FREM -> null;
        };
    long c = constant.bits().low();
    return undo == null
        ? null
        : new Inversion(
            binary.left(),
            undo.apply(NarrowInt.truncate(have, format.width()), c, format),
            undo.apply(NarrowInt.truncate(want, format.width()), c, format),
            mask);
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
