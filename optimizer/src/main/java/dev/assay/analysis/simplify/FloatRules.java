package dev.assay.analysis.simplify;

import dev.assay.arith.CastOp;
import dev.assay.arith.Flags;
import dev.assay.arith.FloatFormat;
import dev.assay.arith.FloatPredicate;
import dev.assay.ir.Cast;
import dev.assay.ir.Constant;
import dev.assay.ir.Constants;
import dev.assay.ir.FloatBinary;
import dev.assay.ir.FloatCompare;
import dev.assay.ir.FloatConstant;
import dev.assay.ir.FloatNegate;
import dev.assay.ir.Instruction;
import dev.assay.ir.Value;
import org.jspecify.annotations.Nullable;

/**
 * The identities of floating point. They hold for zeros and NaNs too, unless flags rule those out.
 */
final class FloatRules {
  private FloatRules() {}

  static @Nullable Value simplify(FloatBinary binary) {
    Value result = ordered(binary, binary.left(), binary.right());
    return result == null && binary.op().isCommutative()
        ? ordered(binary, binary.right(), binary.left())
        : result;
  }

  static @Nullable Value simplify(FloatCompare compare) {
    FloatPredicate predicate = compare.predicate();
    Boolean answer = null;
    if (predicate == FloatPredicate.TRUE
        || predicate == FloatPredicate.FALSE
        || isNaN(compare.left())
        || isNaN(compare.right())) {
      answer = predicate.isTrueWhenUnordered();
    } else {
      boolean ordered =
          compare.hasFlag(Flags.NNAN)
              || (isNeverNaN(compare.left()) && isNeverNaN(compare.right()));
      if (ordered && (predicate == FloatPredicate.ORD || predicate == FloatPredicate.UNO)) {
        answer = predicate == FloatPredicate.ORD;
      } else if (compare.left().equals(compare.right())) {
        FloatFormat format = FloatFormat.FLOAT;
        boolean whenEqual = predicate.apply(format.one(), format.one(), format);
        answer = (ordered || whenEqual == predicate.isTrueWhenUnordered()) ? whenEqual : null;
      }
    }
    return CompareRules.truth(compare.type(), answer);
  }

  private static @Nullable Value ordered(FloatBinary binary, Value x, Value y) {
    boolean anyZero = binary.hasFlag(Flags.NSZ);
    boolean noNaN = binary.hasFlag(Flags.NNAN);
    Constant zero = Constants.zero(x.type());
    return switch (binary.op()) {
      case FADD ->
          is(y, -0.0) || (is(y, 0.0) && (anyZero || isFromInteger(x)))
              ? x
              : noNaN && y instanceof FloatNegate negation && negation.value().equals(x)
                  ? zero
                  : null;
      case FSUB -> is(y, 0.0) || (is(y, -0.0) && anyZero) ? x : noNaN && x.equals(y) ? zero : null;
      case FMUL -> is(y, 1.0) ? x : noNaN && anyZero && (is(y, 0.0) || is(y, -0.0)) ? zero : null;
      case FDIV ->
          is(y, 1.0)
              ? x
              : noNaN && x.equals(y)
                  ? Constants.floating(x.type(), 1)
                  : noNaN && anyZero && is(x, 0.0) ? zero : null;
      case FREM -> noNaN && (is(x, 0.0) || is(x, -0.0)) ? x : null;
    };
  }

  private static boolean is(Value value, double number) {
    return value instanceof Constant constant
        && constant.splatValue() instanceof FloatConstant lane
        && lane.format().isSupported()
        && lane.bits().equals(lane.format().wideFromDouble(number));
  }

  private static boolean isNaN(Value value) {
    return value instanceof Constant constant
        && constant.splatValue() instanceof FloatConstant lane
        && lane.format().isSupported()
        && lane.format().isNaN(lane.bits());
  }

  private static boolean isNeverNaN(Value value) {
    if (value instanceof Constant constant) {
      return constant.splatValue() instanceof FloatConstant lane
          && lane.format().isSupported()
          && !isNaN(lane);
    }
    return isFromInteger(value)
        || (value instanceof Instruction instruction && instruction.hasFlag(Flags.NNAN));
  }

  private static boolean isFromInteger(Value value) {
    return value instanceof Cast cast && (cast.op() == CastOp.SITOFP || cast.op() == CastOp.UITOFP);
  }
}
