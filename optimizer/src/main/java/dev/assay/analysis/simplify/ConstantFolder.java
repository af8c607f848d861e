package dev.assay.analysis.simplify;

import dev.assay.analysis.Address;
import dev.assay.analysis.Definedness;
import dev.assay.arith.CastOp;
import dev.assay.arith.Flags;
import dev.assay.arith.FloatOp;
import dev.assay.arith.FloatPredicate;
import dev.assay.arith.IntOp;
import dev.assay.arith.IntPredicate;
import dev.assay.arith.WideInt;
import dev.assay.ir.AggregateConstant;
import dev.assay.ir.Alloca;
import dev.assay.ir.AtomicRmw;
import dev.assay.ir.AttributeSet;
import dev.assay.ir.Call;
import dev.assay.ir.Cast;
import dev.assay.ir.CompareExchange;
import dev.assay.ir.Constant;
import dev.assay.ir.ConstantExpr;
import dev.assay.ir.Constants;
import dev.assay.ir.DataLayout;
import dev.assay.ir.ExtractElement;
import dev.assay.ir.ExtractValue;
import dev.assay.ir.Fence;
import dev.assay.ir.FloatBinary;
import dev.assay.ir.FloatCompare;
import dev.assay.ir.FloatConstant;
import dev.assay.ir.FloatNegate;
import dev.assay.ir.FloatType;
import dev.assay.ir.Freeze;
import dev.assay.ir.FuncletPad;
import dev.assay.ir.GepExpr;
import dev.assay.ir.GetElementPtr;
import dev.assay.ir.GlobalVariable;
import dev.assay.ir.InsertElement;
import dev.assay.ir.InsertValue;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntBinary;
import dev.assay.ir.IntCompare;
import dev.assay.ir.IntConstant;
import dev.assay.ir.IntType;
import dev.assay.ir.LandingPad;
import dev.assay.ir.Lists;
import dev.assay.ir.Load;
import dev.assay.ir.Phi;
import dev.assay.ir.PoisonConstant;
import dev.assay.ir.Select;
import dev.assay.ir.ShuffleVector;
import dev.assay.ir.SpecialType;
import dev.assay.ir.Store;
import dev.assay.ir.TargetType;
import dev.assay.ir.Terminator;
import dev.assay.ir.Type;
import dev.assay.ir.UndefConstant;
import dev.assay.ir.VaArg;
import dev.assay.ir.VectorType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Works out an instruction on constant operands. Where that is undefined behaviour the answer is
 * poison, and an undef operand is given whichever value suits.
 */
public final class ConstantFolder {
  /** Beyond these, working out a constant takes longer than it is worth. */
  private static final int MAX_LANES = 1024;

  private static final int MAX_BITS = 4096;

  /** Folds one lane, or gives null. */
  interface LaneRule {
    @Nullable Constant fold(List<Constant> operands);
  }

  private ConstantFolder() {}

  /**
   * The result of an instruction if it had these operands, or null if that is no simple constant.
   */
  public static @Nullable Constant fold(
      Instruction instruction, List<Constant> operands, DataLayout layout) {
    Type type = instruction.type();
    int flags = instruction.flags();
    if (flushesSubnormals(instruction)) {
      return null;
    }
    return switch (instruction) {
      case IntBinary binary -> binary(binary.op(), operands.get(0), operands.get(1), flags);
      case IntCompare compare ->
          compare(compare.predicate(), operands.get(0), operands.get(1), flags);
      case FloatBinary binary ->
          byLane(type, operands, lanes -> floatLane(binary.op(), lanes, flags));
      case FloatCompare compare ->
          byLane(type, operands, lanes -> floatCompareLane(compare.predicate(), lanes, flags));
      case FloatNegate _ ->
          byLane(
              type,
              operands,
              lanes ->
                  lanes.getFirst() instanceof FloatConstant a && a.format().isSupported()
                      ? new FloatConstant(a.type(), a.format().negate(a.bits()))
                      : null);
      case Cast cast -> cast(cast.op(), operands.getFirst(), type, flags, layout);
      case Select _ -> select(operands.get(0), operands.get(1), operands.get(2));
      case Freeze _ -> freeze(operands.getFirst());
      case GetElementPtr gep -> address(gep, operands, layout);
      case Load load ->
          load.isVolatile() || load.isAtomic()
              ? null
              : ConstantMemory.load(operands.getFirst(), type, layout);
      case ExtractElement _, InsertElement _, ShuffleVector _, ExtractValue _, InsertValue _ ->
          AggregateFolder.fold(instruction, operands);
      case Call call -> IntrinsicFolder.fold(call, operands.subList(0, call.argumentCount()));
      case Phi _,
          Alloca _,
          Store _,
          CompareExchange _,
          AtomicRmw _,
          Fence _,
          VaArg _,
          LandingPad _,
          FuncletPad _,
          Terminator _ ->
          null;
    };
  }

  public static @Nullable Constant binary(IntOp op, Constant left, Constant right, int flags) {
    return byLane(
        left.type(),
        List.of(left, right),
        lanes -> {
          if (!(lanes.get(0) instanceof IntConstant a && lanes.get(1) instanceof IntConstant b)) {
            return null;
          }
          boolean poison =
              op.isUndefined(a.value(), b.value()) || op.isPoison(a.value(), b.value(), flags);
          return poison
              ? Constants.poison(a.type())
              : Constants.integer(op.apply(a.value(), b.value()));
        });
  }

  public static @Nullable Constant compare(
      IntPredicate predicate, Constant left, Constant right, int flags) {
    return byLane(
        left.type().withScalar(Type.I1),
        List.of(left, right),
        lanes -> {
          if (lanes.get(0) instanceof IntConstant a && lanes.get(1) instanceof IntConstant b) {
            return predicate.isPoison(a.value(), b.value(), flags)
                ? Constants.poison(Type.I1)
                : Constants.bool(predicate.apply(a.value(), b.value()));
          }
          return lanes.get(0).equals(lanes.get(1))
              ? Constants.bool(predicate.isTrueWhenEqual())
              : null;
        });
  }

  public static @Nullable Constant cast(
      CastOp op, Constant value, Type type, int flags, DataLayout layout) {
    if (value instanceof PoisonConstant) {
      return Constants.poison(type);
    }
    if (value instanceof UndefConstant && (op == CastOp.BITCAST || op == CastOp.TRUNC)) {
      return Constants.undef(type);
    }
    if (op == CastOp.BITCAST) {
      return value.type().equals(type) ? value : ConstantMemory.reinterpret(value, type, layout);
    }
    return byLane(
        type, List.of(value), lanes -> castLane(op, lanes.getFirst(), type.scalar(), flags));
  }

  /**
   * Whether the function's arithmetic may treat subnormal numbers as zero, which {@code arith} does
   * not.
   */
  static boolean flushesSubnormals(Instruction instruction) {
    if (!instruction.isAttached()
        || instruction.operandCount() == 0
        || !instruction.operand(0).type().isFloatOrFloatVector()) {
      return false;
    }
    AttributeSet attributes = instruction.function().attributes().function();
    return Stream.of("denormal-fp-math", "denormal-fp-math-f32")
        .map(attributes::text)
        .anyMatch(mode -> mode != null && !mode.equals("ieee") && !mode.equals("ieee,ieee"));
  }

  /**
   * Applies a rule to each lane. Poison in a lane gives poison there, and undef is taken as zero.
   */
  static @Nullable Constant byLane(Type result, List<Constant> operands, LaneRule rule) {
    if (result.scalar() instanceof IntType integer && integer.bits() > MAX_BITS) {
      return null;
    }
    if (result instanceof VectorType
        && Lists.anyMatch(operands, operand -> operand.splatValue() == null)) {
      return result.isScalable()
          ? null
          : build(
              result,
              lane ->
                  foldLane(
                      result.scalar(),
                      operands,
                      operand ->
                          operand.type() instanceof VectorType ? operand.element(lane) : operand,
                      rule));
    }
    Constant uniform = foldLane(result.scalar(), operands, Constant::splatValue, rule);
    return uniform == null ? null : Constants.splat(result, uniform);
  }

  /** An aggregate or fixed vector of the given elements; null if one is, or there are too many. */
  static @Nullable Constant build(Type type, IntFunction<@Nullable Constant> elementAt) {
    if (type.elementCount() > MAX_LANES || type.isScalable()) {
      return null;
    }
    List<Constant> elements = new ArrayList<>();
    for (int i = 0; i < type.elementCount(); i++) {
      Constant element = elementAt.apply(i);
      if (element == null) {
        return null;
      }
      elements.add(element);
    }
    return Constants.aggregate(type, elements);
  }

  private interface LanePicker {
    @Nullable Constant pick(Constant operand);
  }

  private static @Nullable Constant foldLane(
      Type type, List<Constant> operands, LanePicker picker, LaneRule rule) {
    List<Constant> lanes = new ArrayList<>(operands.size());
    for (Constant operand : operands) {
      Constant lane = picker.pick(operand);
      if (lane == null || lane instanceof PoisonConstant) {
        return lane == null ? null : Constants.poison(type);
      }
      lanes.add(lane instanceof UndefConstant ? Constants.zero(lane.type()) : lane);
    }
    return rule.fold(lanes);
  }

  private static @Nullable Constant floatLane(FloatOp op, List<Constant> lanes, int flags) {
    if (!(lanes.get(0) instanceof FloatConstant a
        && lanes.get(1) instanceof FloatConstant b
        && a.format().isSupported())) {
      return null;
    }
    WideInt result = op.apply(a.bits(), b.bits(), a.format());
    return op.isPoison(a.bits(), b.bits(), result, a.format(), flags)
        ? Constants.poison(a.type())
        : new FloatConstant(a.type(), result);
  }

  private static @Nullable Constant floatCompareLane(
      FloatPredicate predicate, List<Constant> lanes, int flags) {
    if (!(lanes.get(0) instanceof FloatConstant a
        && lanes.get(1) instanceof FloatConstant b
        && a.format().isSupported())) {
      return null;
    }
    return predicate.isPoison(a.bits(), b.bits(), a.format(), flags)
        ? Constants.poison(Type.I1)
        : Constants.bool(predicate.apply(a.bits(), b.bits(), a.format()));
  }

  private static @Nullable Constant castLane(CastOp op, Constant value, Type type, int flags) {
    if (op == CastOp.INTTOPTR || op == CastOp.PTRTOINT || op == CastOp.PTRTOADDR) {
      return value.isZero() ? Constants.zero(type) : null;
    }
    if ((type instanceof FloatType to && !to.format().isSupported())
        || (value instanceof FloatConstant from && !from.format().isSupported())) {
      return null;
    }
    Constant poison = Constants.poison(type);
    if (value instanceof IntConstant a && type instanceof IntType to) {
      return op.isPoison(a.value(), to.bits(), flags)
          ? poison
          : Constants.integer(op.apply(a.value(), to.bits()));
    }
    if (value instanceof IntConstant a && type instanceof FloatType to) {
      return op.isPoison(a.value(), flags)
          ? poison
          : new FloatConstant(to, op.apply(a.value(), to.format()));
    }
    if (value instanceof FloatConstant a && type instanceof IntType to) {
      return op.isPoison(a.bits(), a.format(), to.bits())
          ? poison
          : Constants.integer(op.apply(a.bits(), a.format(), to.bits()));
    }
    if (value instanceof FloatConstant a && type instanceof FloatType to) {
      return op.isPoison(a.bits(), a.format(), to.format(), flags)
          ? poison
          : new FloatConstant(to, op.apply(a.bits(), a.format(), to.format()));
    }
    return null;
  }

  private static @Nullable Constant select(
      @Nullable Constant condition, @Nullable Constant ifTrue, @Nullable Constant ifFalse) {
    if (condition == null || ifTrue == null || ifFalse == null) {
      return null;
    }
    Constant uniform = condition.splatValue();
    if (uniform == null) {
      return build(
          ifTrue.type(),
          lane -> select(condition.element(lane), ifTrue.element(lane), ifFalse.element(lane)));
    }
    if (uniform instanceof PoisonConstant) {
      return Constants.poison(ifTrue.type());
    }
    return uniform instanceof ConstantExpr
        ? null
        : uniform.equals(Constants.TRUE) ? ifTrue : ifFalse;
  }

  private static @Nullable Constant freeze(@Nullable Constant value) {
    if (value == null || Definedness.isWellDefined(value)) {
      return value;
    }
    if (value instanceof UndefConstant || value instanceof PoisonConstant) {
      return value.type() instanceof TargetType || value.type() instanceof SpecialType
          ? null
          : Constants.zero(value.type());
    }
    return value instanceof AggregateConstant
        ? build(value.type(), index -> freeze(value.element(index)))
        : null;
  }

  /** An address within a global becomes that global and an offset in bytes. */
  private static @Nullable Constant address(
      GetElementPtr gep, List<Constant> operands, DataLayout layout) {
    if (gep.type() instanceof VectorType) {
      return null;
    }
    Address address =
        Address.of(
            new GepExpr(
                gep.sourceType(),
                operands.getFirst(),
                operands.subList(1, operands.size()),
                Flags.NONE),
            layout);
    if (!(address.base() instanceof GlobalVariable global)
        || !address.terms().isEmpty()
        || global.isThreadLocal()) {
      return null;
    }
    boolean inBounds =
        global.valueType().isSized()
            && global.hasDefinitiveInitializer()
            && address.offset() > 0
            && address.offset() <= layout.storeSize(global.valueType());
    Constant offset = Constants.integer(layout.indexType(gep.type()), address.offset());
    return address.offset() == 0
        ? global
        : new GepExpr(
            Type.I8,
            global,
            List.of(offset),
            inBounds ? Flags.INBOUNDS | Flags.NUSW | Flags.NUW : Flags.NONE);
  }
}
