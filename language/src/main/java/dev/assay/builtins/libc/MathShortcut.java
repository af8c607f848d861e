package dev.assay.builtins.libc;

import dev.assay.arith.Flags;
import dev.assay.arith.FloatFormat;
import dev.assay.arith.FloatUnaryOp;
import dev.assay.arith.MathFunction;
import dev.assay.builtins.intrinsic.LaneIntrinsics;
import dev.assay.ir.FloatType;
import dev.assay.ir.Type;
import dev.assay.runtime.Builtin;
import dev.assay.runtime.ExternalCall;
import dev.assay.runtime.Shortcut;
import dev.assay.runtime.Values;
import dev.assay.semantics.LaneOp;
import org.jspecify.annotations.Nullable;

/**
 * A function of {@code math.h} on {@code float} or {@code double}, for the results that leave
 * {@code errno} alone.
 */
public final class MathShortcut implements Shortcut {
  private final LaneOp op;
  private final FloatFormat format;
  private final boolean binary;
  private final boolean exact;
  private final Builtin routine;

  private MathShortcut(LaneOp op, Builtin routine) {
    this.op = op;
    this.format = ((FloatType) op.resultType()).format();
    this.binary = op.operandTypes().size() == 2;
    this.exact = op.meaning() instanceof FloatUnaryOp;
    this.routine = routine;
  }

  /** The routine, with a shortcut if the call is to such a function. */
  public static Builtin around(Builtin routine, ExternalCall call) {
    Type type = call.type().result();
    if (!(type instanceof FloatType) || !Values.isNarrow(type)) {
      return routine;
    }
    boolean suffixed = type.equals(Type.FLOAT) && call.name().endsWith("f");
    LaneOp op =
        LaneIntrinsics.namesake(
            call.name().substring(0, call.name().length() - (suffixed ? 1 : 0)), Flags.NONE, type);
    boolean setsSigngam = op != null && op.meaning() == MathFunction.LGAMMA;
    return op != null && !setsSigngam && op.operandTypes().equals(call.argumentTypes())
        ? new MathShortcut(op, routine)
        : routine;
  }

  @Override
  public @Nullable Object attempt(Object[] arguments) {
    if (!(arguments[0] instanceof Long x) || !(arguments[binary ? 1 : 0] instanceof Long y)) {
      return null;
    }
    long result = op.apply(x, y, 0);
    boolean mayBeError =
        format.isNaN(result) || format.isInfinite(result) || (!exact && format.isZero(result));
    return mayBeError ? null : result;
  }

  @Override
  public Object call(Object[] arguments) {
    return routine.call(arguments);
  }
}
