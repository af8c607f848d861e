package dev.assay.analysis.simplify;

import dev.assay.analysis.Address;
import dev.assay.analysis.Analyses;
import dev.assay.analysis.BitFacts;
import dev.assay.analysis.Definedness;
import dev.assay.arith.CastOp;
import dev.assay.arith.Flags;
import dev.assay.arith.IntOp;
import dev.assay.arith.IntPredicate;
import dev.assay.arith.KnownBits;
import dev.assay.ir.Alloca;
import dev.assay.ir.Call;
import dev.assay.ir.Cast;
import dev.assay.ir.Constant;
import dev.assay.ir.Constants;
import dev.assay.ir.DataLayout;
import dev.assay.ir.ExtractElement;
import dev.assay.ir.ExtractValue;
import dev.assay.ir.Fence;
import dev.assay.ir.FloatBinary;
import dev.assay.ir.FloatCompare;
import dev.assay.ir.FloatNegate;
import dev.assay.ir.Freeze;
import dev.assay.ir.FuncletPad;
import dev.assay.ir.GetElementPtr;
import dev.assay.ir.InsertElement;
import dev.assay.ir.InsertValue;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntBinary;
import dev.assay.ir.IntCompare;
import dev.assay.ir.IntType;
import dev.assay.ir.LandingPad;
import dev.assay.ir.Lists;
import dev.assay.ir.MemoryAccess;
import dev.assay.ir.Phi;
import dev.assay.ir.PoisonConstant;
import dev.assay.ir.Select;
import dev.assay.ir.ShuffleVector;
import dev.assay.ir.Terminator;
import dev.assay.ir.UndefConstant;
import dev.assay.ir.VaArg;
import dev.assay.ir.Value;
import dev.assay.ir.flow.DominatorTree;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Finds a constant, or a value that is already computed, that may take an instruction's place. */
public final class Simplifier {
  private static final int EFFORT = 1;

  private final DataLayout layout;
  private final @Nullable DominatorTree dominators;
  private final long cfgVersion;

  /** One that uses dominance too, for as long as no edge changes. */
  public Simplifier(Analyses analyses) {
    layout = analyses.layout();
    dominators = analyses.dominators();
    cfgVersion = analyses.function().cfgModificationCount();
  }

  /** One that looks only at operands, for a pass that keeps changing edges. */
  public Simplifier(DataLayout layout) {
    this.layout = layout;
    dominators = null;
    cfgVersion = -1;
  }

  /** What may replace {@code left op right} with these flags, or null. */
  public static @Nullable Value binary(IntOp op, Value left, Value right, int flags) {
    return IntegerRules.simplify(op, left, right, flags, EFFORT);
  }

  /** What may replace a {@code select} of these operands, or null. */
  public static @Nullable Value select(Value condition, Value ifTrue, Value ifFalse) {
    return SelectRules.simplify(condition, ifTrue, ifFalse);
  }

  /** What may replace an {@code icmp} of these operands, or null. */
  public @Nullable Value compare(IntPredicate predicate, Value left, Value right) {
    return CompareRules.simplify(predicate, left, right, layout, EFFORT);
  }

  /** What may replace an instruction that is in a block, or null. */
  public @Nullable Value simplify(Instruction instruction) {
    if (instruction.type().isVoid() || instruction instanceof Terminator) {
      return null;
    }
    Value result = folded(instruction);
    if (result == null) {
      result = byRules(instruction);
    }
    return result == instruction ? null : result;
  }

  private @Nullable Value folded(Instruction instruction) {
    boolean allConstant = true;
    for (int i = 0; i < instruction.operandCount(); i++) {
      Value operand = instruction.operand(i);
      if (operand instanceof PoisonConstant
          && Definedness.propagatesPoison(instruction.operandUse(i))) {
        return Constants.poison(instruction.type());
      }
      allConstant &= operand instanceof Constant;
    }
    return allConstant
        ? ConstantFolder.fold(
            instruction, Lists.map(instruction.operands(), Constant.class::cast), layout)
        : null;
  }

  private @Nullable Value byRules(Instruction instruction) {
    return switch (instruction) {
      case IntBinary binary -> ofBinary(binary);
      case IntCompare compare -> ofCompare(compare);
      case FloatBinary binary -> FloatRules.simplify(binary);
      case FloatCompare compare -> FloatRules.simplify(compare);
      case FloatNegate negate -> negate.value() instanceof FloatNegate inner ? inner.value() : null;
      case Cast cast -> ofCast(cast);
      case Select select -> select(select.condition(), select.ifTrue(), select.ifFalse());
      case Freeze freeze -> Definedness.isWellDefined(freeze.value()) ? freeze.value() : null;
      case Phi phi -> ofPhi(phi);
      case GetElementPtr gep ->
          gep.type().equals(gep.base().type()) && gep.constantOffset(layout).orElse(1) == 0
              ? gep.base()
              : null;
      case ExtractElement extract -> AggregateRules.simplify(extract);
      case InsertElement insert -> AggregateRules.simplify(insert);
      case ShuffleVector shuffle -> AggregateRules.simplify(shuffle);
      case ExtractValue extract -> AggregateRules.simplify(extract);
      case InsertValue insert -> AggregateRules.simplify(insert);
      case Call call -> IntrinsicRules.simplify(call, layout);
      case Alloca _, MemoryAccess _, Fence _, VaArg _, LandingPad _, FuncletPad _, Terminator _ ->
          null;
    };
  }

  private @Nullable Value ofBinary(IntBinary binary) {
    Value result = binary(binary.op(), binary.left(), binary.right(), binary.flags());
    if (result == null
        && binary.op() == IntOp.SUB
        && binary.left() instanceof Cast end
        && binary.right() instanceof Cast start) {
      result = pointerDifference(end, start);
    }
    return result != null ? result : IntegerRules.byKnownBits(binary);
  }

  private @Nullable Value pointerDifference(Cast end, Cast start) {
    if (end.op() != CastOp.PTRTOINT
        || start.op() != CastOp.PTRTOINT
        || !(end.type() instanceof IntType type)
        || type.bits() > layout.indexType(end.value().type()).bits()) {
      return null;
    }
    OptionalLong distance =
        Address.of(start.value(), layout).distanceTo(Address.of(end.value(), layout));
    return distance.isPresent() ? Constants.integer(type, distance.getAsLong()) : null;
  }

  private @Nullable Value ofCompare(IntCompare compare) {
    Value result = compare(compare.predicate(), compare.left(), compare.right());
    DominatorTree tree = currentDominators(compare);
    return result != null || tree == null
        ? result
        : CompareRules.truth(compare.type(), Conditions.onEntry(compare.block(), compare, tree));
  }

  private @Nullable Value ofCast(Cast cast) {
    if (cast.op() == CastOp.BITCAST && cast.value().type().equals(cast.type())) {
      return cast.value();
    }
    if (cast.value() instanceof Cast inner
        && inner.value().type().equals(cast.type())
        && undoes(cast, inner)) {
      return inner.value();
    }
    KnownBits known = cast.op() == CastOp.TRUNC ? BitFacts.of(cast) : null;
    return known != null && known.isConstant() ? Constants.integer(cast.type(), known.one()) : null;
  }

  /**
   * An {@code inttoptr} never undoes a {@code ptrtoint}: its result may have another provenance.
   */
  private boolean undoes(Cast outer, Cast inner) {
    Value original = inner.value();
    if (inner.op() == CastOp.TRUNC
        && outer.type().scalar() instanceof IntType wide
        && inner.type().scalar() instanceof IntType narrow) {
      int dropped = wide.bits() - narrow.bits();
      return outer.op() == CastOp.ZEXT
          ? inner.hasFlag(Flags.NUW) || BitFacts.of(original).minLeadingZeros() >= dropped
          : inner.hasFlag(Flags.NSW) || BitFacts.signBits(original) > dropped;
    }
    return (outer.op() == CastOp.TRUNC && (inner.op() == CastOp.ZEXT || inner.op() == CastOp.SEXT))
        || (outer.op() == CastOp.BITCAST && inner.op() == CastOp.BITCAST)
        || (outer.op() == CastOp.PTRTOINT
            && inner.op() == CastOp.INTTOPTR
            && layout.sizeInBits(original.type()) <= layout.sizeInBits(inner.type()));
  }

  private @Nullable Value ofPhi(Phi phi) {
    Value common = null;
    boolean hasUndef = false;
    boolean hasPoison = false;
    for (Value value : phi.operands()) {
      if (value instanceof UndefConstant || value instanceof PoisonConstant) {
        hasUndef |= value instanceof UndefConstant;
        hasPoison |= value instanceof PoisonConstant;
      } else if (value != phi) {
        if (common != null && !common.equals(value)) {
          return null;
        }
        common = value;
      }
    }
    if (common == null) {
      return hasUndef ? Constants.undef(phi.type()) : Constants.poison(phi.type());
    }
    if (hasUndef && !Definedness.isNeverPoison(common)) {
      return null;
    }
    if (!(common instanceof Instruction definition) || !(hasUndef || hasPoison)) {
      return common;
    }
    DominatorTree tree = currentDominators(phi);
    return tree != null && definition.block() != phi.block() && tree.dominates(definition, phi)
        ? common
        : null;
  }

  private @Nullable DominatorTree currentDominators(Instruction instruction) {
    return instruction.isAttached() && instruction.function().cfgModificationCount() == cfgVersion
        ? dominators
        : null;
  }
}
