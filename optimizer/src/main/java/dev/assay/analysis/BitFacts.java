package dev.assay.analysis;

import dev.assay.arith.CastOp;
import dev.assay.arith.Flags;
import dev.assay.arith.IntOp;
import dev.assay.arith.IntPredicate;
import dev.assay.arith.KnownBits;
import dev.assay.arith.WideInt;
import dev.assay.ir.AggregateConstant;
import dev.assay.ir.Alloca;
import dev.assay.ir.Argument;
import dev.assay.ir.Attachments;
import dev.assay.ir.AttributeKind;
import dev.assay.ir.AttributeSet;
import dev.assay.ir.Call;
import dev.assay.ir.CallSite;
import dev.assay.ir.Cast;
import dev.assay.ir.Constant;
import dev.assay.ir.Constants;
import dev.assay.ir.DataLayout;
import dev.assay.ir.ExtractElement;
import dev.assay.ir.GepExpr;
import dev.assay.ir.GetElementPtr;
import dev.assay.ir.GlobalObject;
import dev.assay.ir.GlobalVariable;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntBinary;
import dev.assay.ir.IntRange;
import dev.assay.ir.IntType;
import dev.assay.ir.Intrinsic;
import dev.assay.ir.Linkage;
import dev.assay.ir.Load;
import dev.assay.ir.LocalValue;
import dev.assay.ir.Phi;
import dev.assay.ir.PointerType;
import dev.assay.ir.Select;
import dev.assay.ir.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is known of the bits of an integer, in every lane of it, unless it is poison. The facts come
 * from a few levels of its definition, and hold wherever the value is available.
 */
public final class BitFacts {
  private static final int MAX_DEPTH = 6;
  private static final int MAX_PHI_ENTRIES = 8;

  private BitFacts() {}

  /** The known bits of an integer or a vector of integers. */
  public static KnownBits of(Value value) {
    return known(value, 0);
  }

  /** How many leading bits are sure to equal the sign bit, itself included. */
  public static int signBits(Value value) {
    return signBits(value, of(value));
  }

  /** Likewise, for a caller that has the value's known bits already. */
  public static int signBits(Value value, KnownBits known) {
    return Math.max(known.minSignBits(), signBits(value, 0));
  }

  /** Whether an integer is never zero, or a pointer never null. */
  public static boolean isNonZero(Value value) {
    return isNonZero(value, 0);
  }

  /** The alignment in bytes that an object is declared with; 1 for any other pointer. */
  public static long declaredAlignment(Value pointer, DataLayout layout) {
    if (pointer instanceof GlobalVariable variable) {
      boolean natural = variable.alignment() == 0 && variable.valueType().isSized();
      return natural
          ? layout.abiAlignment(variable.valueType())
          : Math.max(1, variable.alignment());
    }
    if (pointer instanceof Argument argument) {
      return Math.max(1, argument.attributes().alignment());
    }
    return pointer instanceof Alloca alloca ? alloca.alignment() : 1;
  }

  /** For {@code llvm.smin} and its kin, the order in which the chosen operand comes; else null. */
  public static @Nullable IntPredicate extremumOrder(Call call) {
    Intrinsic intrinsic = call.intrinsic();
    if (intrinsic == Intrinsic.SMIN || intrinsic == Intrinsic.SMAX) {
      return intrinsic == Intrinsic.SMIN ? IntPredicate.SLE : IntPredicate.SGE;
    }
    return intrinsic == Intrinsic.UMIN
        ? IntPredicate.ULE
        : intrinsic == Intrinsic.UMAX ? IntPredicate.UGE : null;
  }

  /** The one range that an attribute or {@code !range} gives a value, or null. */
  public static @Nullable IntRange declaredRange(Value value) {
    if (value instanceof Argument argument) {
      return argument.isPlaceholder() ? null : argument.attributes().range();
    }
    if (value instanceof Instruction instruction && instruction.metadata().has(Attachments.RANGE)) {
      List<IntRange> ranges = instruction.metadata().ranges();
      return ranges.size() == 1 ? ranges.getFirst() : null;
    }
    return value instanceof CallSite call ? call.resultAttributes().range() : null;
  }

  private static int width(Value value) {
    return ((IntType) value.type().scalar()).bits();
  }

  private static KnownBits known(Value value, int depth) {
    if (value instanceof Constant constant) {
      return ofConstant(constant);
    }
    KnownBits known =
        depth < MAX_DEPTH && value instanceof Instruction instruction
            ? ofInstruction(instruction, depth + 1)
            : KnownBits.unknown(width(value));
    IntRange range = declaredRange(value);
    if (range != null && range.lower().ule(range.upper().add(-1))) {
      known = known.both(KnownBits.between(range.lower(), range.upper().add(-1)));
    }
    return known.hasConflict() ? KnownBits.unknown(width(value)) : known;
  }

  private static KnownBits ofConstant(Constant constant) {
    WideInt splat = Constants.intValue(constant);
    if (splat != null) {
      return KnownBits.constant(splat);
    }
    return constant instanceof AggregateConstant lanes
        ? either(lanes.elements(), width(constant), 0)
        : KnownBits.unknown(width(constant));
  }

  private static KnownBits ofInstruction(Instruction instruction, int depth) {
    int width = width(instruction);
    if (instruction instanceof IntBinary binary) {
      KnownBits left = known(binary.left(), depth);
      boolean hidesRight =
          (binary.op() == IntOp.ADD || binary.op() == IntOp.SUB || binary.op() == IntOp.XOR)
              && left.isUnknown();
      return hidesRight
          ? left
          : left.apply(binary.op(), known(binary.right(), depth), binary.flags());
    }
    if (instruction instanceof Cast cast && isResize(cast)) {
      return known(cast.value(), depth).cast(cast.op(), width);
    }
    if (instruction instanceof Select select) {
      return either(List.of(select.ifTrue(), select.ifFalse()), width, depth);
    }
    if (instruction instanceof Phi phi && phi.incomingCount() <= MAX_PHI_ENTRIES) {
      return ofPhi(phi, depth);
    }
    if (instruction instanceof ExtractElement extract) {
      return known(extract.vector(), depth);
    }
    if (instruction instanceof Call call) {
      if (extremumOrder(call) != null) {
        return either(call.arguments(), width, depth);
      }
      if (call.intrinsic() == Intrinsic.CTPOP
          || call.intrinsic() == Intrinsic.CTLZ
          || call.intrinsic() == Intrinsic.CTTZ) {
        return KnownBits.between(WideInt.zero(width), WideInt.ofUnsigned(width, width));
      }
    }
    return KnownBits.unknown(width);
  }

  /** A counter keeps the low zeros that its start and step share, and with nsw a positive sign. */
  private static KnownBits ofPhi(Phi phi, int depth) {
    int width = width(phi);
    int shallow = Math.max(depth, MAX_DEPTH - 1);
    for (int i = 0; i < 2 && phi.incomingCount() == 2; i++) {
      if (phi.incomingValue(i) instanceof IntBinary next
          && next.op() == IntOp.ADD
          && next.left() == phi) {
        KnownBits start = known(phi.incomingValue(1 - i), shallow);
        KnownBits step = known(next.right(), shallow);
        WideInt zeros =
            WideInt.lowBits(width, Math.min(start.minTrailingZeros(), step.minTrailingZeros()));
        boolean positive = next.hasFlag(Flags.NSW) && start.isNonNegative() && step.isNonNegative();
        return new KnownBits(positive ? zeros.setBit(width - 1) : zeros, WideInt.zero(width));
      }
    }
    return either(phi.operands(), width, shallow);
  }

  private static KnownBits either(List<? extends Value> values, int width, int depth) {
    KnownBits result = null;
    for (Value value : values) {
      KnownBits known = known(value, depth);
      result = result == null ? known : result.either(known);
      if (result.isUnknown()) {
        break;
      }
    }
    return result == null ? KnownBits.unknown(width) : result;
  }

  private static boolean isResize(Cast cast) {
    return cast.op() == CastOp.TRUNC || cast.op() == CastOp.ZEXT || cast.op() == CastOp.SEXT;
  }

  /**
   * Known bits are asked for only where the structure says nothing, since each question walks the
   * same operands.
   */
  private static int signBits(Value value, int depth) {
    if (depth < MAX_DEPTH
        && value instanceof Cast cast
        && (cast.op() == CastOp.SEXT || cast.op() == CastOp.TRUNC)) {
      return Math.max(1, signBits(cast.value(), depth + 1) + width(value) - width(cast.value()));
    }
    if (depth < MAX_DEPTH && value instanceof Select select) {
      return Math.min(signBits(select.ifTrue(), depth + 1), signBits(select.ifFalse(), depth + 1));
    }
    int bits =
        depth < MAX_DEPTH && value instanceof IntBinary binary ? signBitsOf(binary, depth + 1) : 1;
    boolean mayClearBits =
        !(value instanceof IntBinary binary)
            || binary.op() == IntOp.AND
            || binary.op() == IntOp.LSHR
            || binary.op().isDivision();
    return Math.max(bits, depth > 0 && mayClearBits ? known(value, depth).minSignBits() : 1);
  }

  private static int signBitsOf(IntBinary binary, int depth) {
    int width = width(binary);
    int left = signBits(binary.left(), depth);
    WideInt constant = Constants.intValue(binary.right());
    int count = constant == null ? -1 : (int) constant.limited(width);
    return switch (binary.op()) {
      case ASHR -> Math.min(width, left + Math.max(0, count));
      case SHL -> count < 0 ? 1 : left - count;
      case AND, OR, XOR -> Math.min(left, signBits(binary.right(), depth));
      case ADD, SUB -> Math.min(left, signBits(binary.right(), depth)) - 1;
      case MUL -> left + signBits(binary.right(), depth) - width - 1;
      case SREM -> left;
      case UDIV, SDIV, UREM, LSHR -> 1;
    };
  }

  private static boolean isNonZero(Value value, int depth) {
    if (value.type() instanceof PointerType pointer) {
      return isNonNull(value, pointer, depth);
    }
    if (!value.type().isIntOrIntVector()) {
      return false;
    }
    IntRange range = declaredRange(value);
    if (known(value, depth).isNonZero()
        || (range != null && !range.contains(WideInt.zero(width(value))))) {
      return true;
    }
    if (depth >= MAX_DEPTH) {
      return false;
    }
    if (value instanceof Cast cast) {
      return (cast.op() == CastOp.ZEXT || cast.op() == CastOp.SEXT)
          && isNonZero(cast.value(), depth + 1);
    }
    if (value instanceof Select select) {
      return isNonZero(select.ifTrue(), depth + 1) && isNonZero(select.ifFalse(), depth + 1);
    }
    if (!(value instanceof IntBinary binary)) {
      return false;
    }
    boolean exact = Flags.hasAny(binary.flags(), Flags.NUW | Flags.NSW | Flags.EXACT);
    return switch (binary.op()) {
      case OR, ADD ->
          (binary.op() == IntOp.OR || binary.hasFlag(Flags.NUW))
              && (isNonZero(binary.left(), depth + 1) || isNonZero(binary.right(), depth + 1));
      case MUL ->
          exact && isNonZero(binary.left(), depth + 1) && isNonZero(binary.right(), depth + 1);
      case SHL, LSHR, ASHR, UDIV, SDIV -> exact && isNonZero(binary.left(), depth + 1);
      case SUB, UREM, SREM, AND, XOR -> false;
    };
  }

  private static boolean isNonNull(Value value, PointerType type, int depth) {
    if (value instanceof GlobalObject global) {
      return type.addressSpace() == 0 && global.linkage() != Linkage.EXTERN_WEAK;
    }
    if (value instanceof GepExpr gep) {
      return Flags.has(gep.flags(), Flags.INBOUNDS) && isNonNull(gep.base(), type, depth);
    }
    if (!(value instanceof LocalValue local)) {
      return false;
    }
    boolean nullIsInvalid =
        type.addressSpace() == 0 && !local.function().has(AttributeKind.NULL_POINTER_IS_VALID);
    AttributeSet attributes =
        local instanceof Argument argument
            ? argument.attributes()
            : local instanceof CallSite call ? call.resultAttributes() : AttributeSet.EMPTY;
    if (attributes.isNonNull()
        || (local instanceof Load load && load.metadata().has(Attachments.NONNULL))) {
      return true;
    }
    if (local instanceof GetElementPtr gep && depth < MAX_DEPTH) {
      return (gep.hasFlag(Flags.NUW) || (nullIsInvalid && gep.hasFlag(Flags.INBOUNDS)))
          && isNonZero(gep.base(), depth + 1);
    }
    return nullIsInvalid && (local instanceof Alloca || attributes.dereferenceable() > 0);
  }
}
