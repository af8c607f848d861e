package dev.assay.analysis.simplify;

import dev.assay.analysis.Effects;
import dev.assay.arith.FloatBinaryOp;
import dev.assay.arith.FloatFormat;
import dev.assay.arith.FloatUnaryOp;
import dev.assay.arith.FunnelShift;
import dev.assay.arith.IntBinaryOp;
import dev.assay.arith.IntUnaryOp;
import dev.assay.arith.MultiplyAdd;
import dev.assay.arith.OverflowOp;
import dev.assay.arith.ThreeWayCompare;
import dev.assay.arith.WideInt;
import dev.assay.ir.Call;
import dev.assay.ir.Constant;
import dev.assay.ir.ConstantExpr;
import dev.assay.ir.Constants;
import dev.assay.ir.FloatConstant;
import dev.assay.ir.FloatType;
import dev.assay.ir.IntConstant;
import dev.assay.ir.Intrinsic;
import dev.assay.ir.Lists;
import dev.assay.ir.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Folds the intrinsics whose result is exact. Each shares its name with its operation in {@code
 * arith}.
 */
final class IntrinsicFolder {
  private IntrinsicFolder() {}

  static @Nullable Constant fold(Call call, List<Constant> arguments) {
    Intrinsic intrinsic = call.intrinsic();
    if (intrinsic == null || arguments.isEmpty() || !Effects.of(call).isPure()) {
      return null;
    }
    String name = intrinsic.baseName().substring("llvm.".length());
    for (OverflowOp op : OverflowOp.values()) {
      if (op.keyword().equals(name)
          && arguments.get(0) instanceof IntConstant a
          && arguments.get(1) instanceof IntConstant b) {
        return Constants.aggregate(
            call.type(),
            List.of(
                Constants.integer(op.operation().apply(a.value(), b.value())),
                Constants.bool(op.overflows(a.value(), b.value()))));
      }
    }
    ConstantFolder.LaneRule rule =
        arguments.getFirst().type().isIntOrIntVector()
            ? integerRule(intrinsic, call.type().scalar())
            : floatRule(intrinsic);
    return rule == null
            || Lists.anyMatch(
                arguments,
                argument -> Constants.contains(argument, part -> part instanceof ConstantExpr))
        ? null
        : ConstantFolder.byLane(call.type(), arguments, rule);
  }

  private static ConstantFolder.@Nullable LaneRule integerRule(Intrinsic intrinsic, Type result) {
    Constant poison = Constants.poison(result);
    IntBinaryOp binary = namesake(IntBinaryOp.values(), intrinsic);
    if (binary != null) {
      return lanes ->
          binary.isPoison(bits(lanes, 0), bits(lanes, 1))
              ? poison
              : Constants.integer(binary.apply(bits(lanes, 0), bits(lanes, 1)));
    }
    IntUnaryOp unary = namesake(IntUnaryOp.values(), intrinsic);
    if (unary != null) {
      return lanes ->
          unary.hasPoisonArgument() && bits(lanes, 1).isOne() && unary.isPoison(bits(lanes, 0))
              ? poison
              : Constants.integer(unary.apply(bits(lanes, 0)));
    }
    FunnelShift shift = namesake(FunnelShift.values(), intrinsic);
    if (shift != null) {
      return lanes ->
          Constants.integer(shift.apply(bits(lanes, 0), bits(lanes, 1), bits(lanes, 2)));
    }
    ThreeWayCompare compare = namesake(ThreeWayCompare.values(), intrinsic);
    return compare == null
        ? null
        : lanes -> Constants.integer(result, compare.apply(bits(lanes, 0), bits(lanes, 1)));
  }

  private static ConstantFolder.@Nullable LaneRule floatRule(Intrinsic intrinsic) {
    FloatUnaryOp unary = namesake(FloatUnaryOp.values(), intrinsic);
    FloatBinaryOp binary = namesake(FloatBinaryOp.values(), intrinsic);
    if (unary == null
        && binary == null
        && intrinsic != Intrinsic.FMA
        && intrinsic != Intrinsic.FMULADD) {
      return null;
    }
    return lanes -> {
      FloatType type = (FloatType) lanes.getFirst().type();
      FloatFormat format = type.format();
      if (!format.isSupported()
          || Lists.anyMatch(lanes, lane -> format.isNaN(((FloatConstant) lane).bits()))) {
        return null;
      }
      if (unary != null) {
        return new FloatConstant(type, unary.apply(bits(lanes, 0), format));
      }
      if (binary != null) {
        return new FloatConstant(type, binary.apply(bits(lanes, 0), bits(lanes, 1), format));
      }
      // The target chooses how fmuladd rounds, so it is folded only where that makes no difference.
      WideInt fused =
          MultiplyAdd.FUSED.apply(bits(lanes, 0), bits(lanes, 1), bits(lanes, 2), format);
      WideInt separate =
          MultiplyAdd.SEPARATE.apply(bits(lanes, 0), bits(lanes, 1), bits(lanes, 2), format);
      return intrinsic == Intrinsic.FMA || fused.equals(separate)
          ? new FloatConstant(type, fused)
          : null;
    };
  }

  private static <E extends Enum<E>> @Nullable E namesake(E[] operations, Intrinsic intrinsic) {
    for (E operation : operations) {
      if (operation.name().equals(intrinsic.name())) {
        return operation;
      }
    }
    return null;
  }

  private static WideInt bits(List<Constant> lanes, int index) {
    return lanes.get(index) instanceof FloatConstant number
        ? number.bits()
        : ((IntConstant) lanes.get(index)).value();
  }
}
