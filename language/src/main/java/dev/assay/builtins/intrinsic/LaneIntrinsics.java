package dev.assay.builtins.intrinsic;

import dev.assay.arith.CastOp;
import dev.assay.arith.FixedPointOp;
import dev.assay.arith.Flags;
import dev.assay.arith.FloatBinaryOp;
import dev.assay.arith.FloatFormat;
import dev.assay.arith.FloatUnaryOp;
import dev.assay.arith.FunnelShift;
import dev.assay.arith.IntBinaryOp;
import dev.assay.arith.IntUnaryOp;
import dev.assay.arith.MathFunction;
import dev.assay.arith.MultiplyAdd;
import dev.assay.arith.OverflowOp;
import dev.assay.arith.ThreeWayCompare;
import dev.assay.ir.CallSite;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.ir.Intrinsic;
import dev.assay.ir.Type;
import dev.assay.runtime.Builtin;
import dev.assay.runtime.Machine;
import dev.assay.semantics.FloatPairing;
import dev.assay.semantics.IntArithmetic;
import dev.assay.semantics.LaneOp;
import dev.assay.semantics.Lifting;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds the intrinsics that work lane by lane. */
public final class LaneIntrinsics {
  private LaneIntrinsics() {}

  /** One operation for each field of the result; none if the call is to something else. */
  public static List<LaneOp> find(CallSite call) {
    Site site = new Site(call);
    return call.intrinsic() == null
        ? WrappedOperations.constrained(site)
        : call.argumentCount() == 0 ? List.of() : find(site);
  }

  static List<LaneOp> find(Site site) {
    Type first = site.type(0);
    return first.isFloatOrFloatVector()
        ? onFloats(site, first)
        : first.isIntOrIntVector() ? onIntegers(site, first) : List.of();
  }

  public static Builtin bind(Machine machine, List<LaneOp> ops) {
    return arguments -> {
      Object[] fields = new Object[ops.size()];
      Arrays.setAll(
          fields,
          i ->
              Lifting.apply(
                  machine, ops.get(i), Arrays.copyOf(arguments, ops.get(i).operandTypes().size())));
      return fields.length == 1 ? fields[0] : fields;
    };
  }

  private static List<LaneOp> onIntegers(Site site, Type type) {
    String name = site.name();
    for (IntBinaryOp op : IntBinaryOp.values()) {
      if (op.keyword().equals(name)) {
        return List.of(new IntegerLanes.Binary(op, type));
      }
    }
    for (IntUnaryOp op : IntUnaryOp.values()) {
      if (op.keyword().equals(name)) {
        return List.of(
            new IntegerLanes.Unary(op, op.hasPoisonArgument() && site.immediate(1) != 0, type));
      }
    }
    for (OverflowOp op : OverflowOp.values()) {
      if (op.keyword().equals(name)) {
        return List.of(
            new IntArithmetic(op.operation(), Flags.NONE, type),
            new IntegerLanes.Overflow(op, type));
      }
    }
    for (FixedPointOp op : FixedPointOp.values()) {
      if (op.keyword().equals(name)) {
        return List.of(new IntegerLanes.FixedPoint(op, (int) site.immediate(2), type));
      }
    }
    return switch (name) {
      case "fshl" -> List.of(new IntegerLanes.Funnel(FunnelShift.FSHL, type));
      case "fshr" -> List.of(new IntegerLanes.Funnel(FunnelShift.FSHR, type));
      case "scmp" -> List.of(new IntegerLanes.ThreeWay(ThreeWayCompare.SCMP, site.result(), type));
      case "ucmp" -> List.of(new IntegerLanes.ThreeWay(ThreeWayCompare.UCMP, site.result(), type));
      default -> List.of();
    };
  }

  /**
   * The operation of a function that has this name in {@code math.h} and, if at all, as an
   * intrinsic.
   */
  public static @Nullable LaneOp namesake(String name, int flags, Type type) {
    for (FloatUnaryOp op : FloatUnaryOp.values()) {
      if (op.keyword().equals(name)) {
        return new FloatLanes.Unary(op, flags, type);
      }
    }
    for (MathFunction function : MathFunction.values()) {
      if (function.keyword().equals(name)) {
        return new InexactLanes.Transcendental(function, flags, type);
      }
    }
    return null;
  }

  private static List<LaneOp> onFloats(Site site, Type type) {
    String name = site.name();
    int flags = site.flags();
    LaneOp function = namesake(name, flags, type);
    if (function != null) {
      return List.of(function);
    }
    for (FloatBinaryOp op : FloatBinaryOp.values()) {
      if (op.keyword().equals(name)) {
        return List.of(new FloatPairing(op, flags, type));
      }
    }
    return switch (name) {
      case "fma" -> List.of(new InexactLanes.ProductSum(MultiplyAdd.FUSED, false, flags, type));
      case "fmuladd" ->
          List.of(new InexactLanes.ProductSum(nativeContraction(site, type), true, flags, type));
      case "powi" -> List.of(new InexactLanes.IntegerPower(flags, type, site.type(1)));
      case "sincos" ->
          List.of(
              new InexactLanes.Transcendental(MathFunction.SIN, flags, type),
              new InexactLanes.Transcendental(MathFunction.COS, flags, type));
      case "modf" ->
          List.of(
              new FloatLanes.Fraction(Intrinsic.MODF, flags, type),
              new FloatLanes.Unary(FloatUnaryOp.TRUNC, flags, type));
      case "frexp" ->
          List.of(
              new FloatLanes.Fraction(Intrinsic.FREXP, flags, type),
              new FloatToIntegerLanes.Exponent(site.result().elementType(1), type));
      case "ldexp" -> List.of(new FloatLanes.Scale(flags, type, site.type(1)));
      case "is.fpclass" ->
          List.of(new FloatToIntegerLanes.ClassTest((int) site.immediate(1), type));
      case "fptosi.sat" ->
          List.of(new FloatToIntegerLanes.Saturating(CastOp.FPTOSI, site.result(), type));
      case "fptoui.sat" ->
          List.of(new FloatToIntegerLanes.Saturating(CastOp.FPTOUI, site.result(), type));
      case "lrint", "llrint" ->
          List.of(new FloatToIntegerLanes.Nearest(FloatUnaryOp.RINT, site.result(), type));
      case "lround", "llround" ->
          List.of(new FloatToIntegerLanes.Nearest(FloatUnaryOp.ROUND, site.result(), type));
      default -> List.of();
    };
  }

  /**
   * Fuses where the target's code generator would, so that programs print what they do natively.
   */
  private static MultiplyAdd nativeContraction(Site site, Type type) {
    FloatFormat format = Site.formatOf(type);
    Instruction call = site.call().instruction();
    if ((format != FloatFormat.FLOAT && format != FloatFormat.DOUBLE) || !call.isAttached()) {
      return MultiplyAdd.SEPARATE;
    }
    Function caller = call.block().function();
    String triple = caller.module().triple();
    String features =
        Objects.requireNonNullElse(caller.attributes().function().text("target-features"), "");
    boolean fuses =
        triple.startsWith("aarch64")
            || triple.startsWith("arm64")
            || List.of(features.split(",", -1))
                .contains(triple.startsWith("riscv") ? "+d" : "+fma");
    return fuses ? MultiplyAdd.FUSED : MultiplyAdd.SEPARATE;
  }
}
