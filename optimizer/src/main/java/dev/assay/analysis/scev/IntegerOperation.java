package dev.assay.analysis.scev;

import dev.assay.arith.IntOp;
import dev.assay.arith.WideInt;
import dev.assay.ir.Call;
import dev.assay.ir.Cast;
import dev.assay.ir.Freeze;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntBinary;
import dev.assay.ir.IntCompare;
import dev.assay.ir.IntType;
import dev.assay.ir.Select;
import dev.assay.ir.Value;
import org.jspecify.annotations.Nullable;

/**
 * Applies an instruction that maps integers to an integer, with the meanings from {@code arith}.
 */
public final class IntegerOperation {
  /** Gives the value of an operand, or null if it is unknown. */
  public interface Operands {
    @Nullable WideInt valueOf(Value operand);
  }

  private IntegerOperation() {}

  /** Whether {@link #apply} knows the instruction. */
  public static boolean isSupported(Instruction instruction) {
    return instruction.type() instanceof IntType
        && switch (instruction) {
          case IntBinary _, IntCompare _, Select _, Freeze _ -> true;
          case Cast cast -> cast.value().type() instanceof IntType;
          case Call call ->
              switch (call.intrinsic()) {
                case SMAX, SMIN, UMAX, UMIN, USUB_SAT, ABS, CTLZ, CTTZ, CTPOP, EXPECT -> true;
                case null, default -> false;
              };
          default -> false;
        };
  }

  /** The result; null if an operand is unknown, or the result is poison or undefined. */
  public static @Nullable WideInt apply(Instruction instruction, Operands operands) {
    WideInt a = isSupported(instruction) ? operands.valueOf(instruction.operand(0)) : null;
    if (a == null) {
      return null;
    }
    int bits = ((IntType) instruction.type()).bits();
    return switch (instruction) {
      case Freeze _ -> a;
      case Select select -> operands.valueOf(a.isZero() ? select.ifFalse() : select.ifTrue());
      case Cast cast -> cast.op().isPoison(a, bits, cast.flags()) ? null : cast.op().apply(a, bits);
      case Call call when call.argumentCount() == 1 -> WideInt.of(bits, a.popCount());
      default -> {
        WideInt b = operands.valueOf(instruction.operand(1));
        yield b == null ? null : applyBinary(instruction, a, b);
      }
    };
  }

  private static @Nullable WideInt applyBinary(Instruction instruction, WideInt a, WideInt b) {
    if (instruction instanceof IntBinary binary) {
      IntOp op = binary.op();
      return op.isUndefined(a, b) || op.isPoison(a, b, binary.flags()) ? null : op.apply(a, b);
    }
    if (instruction instanceof IntCompare test) {
      return test.predicate().isPoison(a, b, test.flags())
          ? null
          : WideInt.ofBoolean(test.predicate().apply(a, b));
    }
    return switch (((Call) instruction).intrinsic()) {
      case SMAX -> a.smax(b);
      case SMIN -> a.smin(b);
      case UMAX -> a.umax(b);
      case UMIN -> a.umin(b);
      case USUB_SAT -> a.umax(b).sub(b);
      case ABS -> a.isSignedMin() && b.isOne() ? null : a.abs();
      case CTLZ -> a.isZero() && b.isOne() ? null : WideInt.of(a.width(), a.leadingZeros());
      case CTTZ -> a.isZero() && b.isOne() ? null : WideInt.of(a.width(), a.trailingZeros());
      case EXPECT -> a;
      case null, default -> null;
    };
  }
}
