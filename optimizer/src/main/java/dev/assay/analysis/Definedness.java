package dev.assay.analysis;

import dev.assay.arith.CastOp;
import dev.assay.arith.Flags;
import dev.assay.arith.WideInt;
import dev.assay.ir.Alloca;
import dev.assay.ir.Argument;
import dev.assay.ir.Attachments;
import dev.assay.ir.Attributes;
import dev.assay.ir.BinaryExpr;
import dev.assay.ir.Branch;
import dev.assay.ir.Call;
import dev.assay.ir.CallSite;
import dev.assay.ir.Cast;
import dev.assay.ir.Constant;
import dev.assay.ir.Constants;
import dev.assay.ir.ExtractElement;
import dev.assay.ir.ExtractValue;
import dev.assay.ir.Fence;
import dev.assay.ir.FloatBinary;
import dev.assay.ir.FloatCompare;
import dev.assay.ir.FloatNegate;
import dev.assay.ir.Freeze;
import dev.assay.ir.FuncletPad;
import dev.assay.ir.GepExpr;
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
import dev.assay.ir.OtherExpr;
import dev.assay.ir.Phi;
import dev.assay.ir.PoisonConstant;
import dev.assay.ir.Return;
import dev.assay.ir.Select;
import dev.assay.ir.ShuffleVector;
import dev.assay.ir.Store;
import dev.assay.ir.Switch;
import dev.assay.ir.Terminator;
import dev.assay.ir.UndefConstant;
import dev.assay.ir.Use;
import dev.assay.ir.VaArg;
import dev.assay.ir.Value;
import dev.assay.ir.VectorType;
import java.util.Arrays;

/** Where poison and undef can come from, and where they go. */
public final class Definedness {
  private static final int MAX_DEPTH = 6;
  private static final int MAX_OPERANDS = 8;

  private Definedness() {}

  /** Whether no part of a value is ever poison or undef, so that all its uses see the same bits. */
  public static boolean isWellDefined(Value value) {
    return isFreeOf(value, true, true, 0);
  }

  public static boolean isNeverPoison(Value value) {
    return isFreeOf(value, true, false, 0);
  }

  public static boolean isNeverUndef(Value value) {
    return isFreeOf(value, false, true, 0);
  }

  /** Whether the result can be poison although no operand is. */
  public static boolean canCreatePoison(Instruction instruction) {
    if (Flags.hasAny(instruction.flags(), Flags.POISON_GENERATING)) {
      return true;
    }
    return switch (instruction) {
      case IntBinary binary ->
          binary.op().isShift()
              && !isBelow(binary.right(), ((IntType) binary.type().scalar()).bits());
      case Cast cast ->
          cast.op() == CastOp.FPTOSI
              || cast.op() == CastOp.FPTOUI
              || cast.op() == CastOp.ADDRSPACECAST;
      case ExtractElement extract -> !isBelow(extract.index(), extract.vector().type().lanes());
      case InsertElement insert -> !isBelow(insert.index(), insert.type().lanes());
      case ShuffleVector shuffle -> Arrays.stream(shuffle.mask()).anyMatch(lane -> lane < 0);
      case Call call ->
          !isMinOrMax(call)
              || !call.attributes().equals(Attributes.NONE)
              || call.metadata().has(Attachments.RANGE);
      case FloatBinary _,
          FloatNegate _,
          IntCompare _,
          FloatCompare _,
          Select _,
          Freeze _,
          Phi _,
          Alloca _,
          GetElementPtr _,
          ExtractValue _,
          InsertValue _ ->
          false;
      case MemoryAccess _, Fence _, VaArg _, LandingPad _, FuncletPad _, Terminator _ -> true;
    };
  }

  /** Whether poison in an operand, or in a lane of it, makes the result or that lane poison. */
  public static boolean propagatesPoison(Use use) {
    Instruction user = use.user();
    return user instanceof IntBinary
        || user instanceof FloatBinary
        || user instanceof FloatNegate
        || user instanceof IntCompare
        || user instanceof FloatCompare
        || user instanceof GetElementPtr
        || (user instanceof Cast cast && cast.type().lanes() == cast.value().type().lanes())
        || (user instanceof Select && use.index() == 0)
        || (user instanceof Call call && isMinOrMax(call) && use.index() < 2);
  }

  /** Whether poison in an operand is undefined behaviour. */
  public static boolean trapsOnPoison(Use use) {
    Instruction user = use.user();
    if (user instanceof CallSite call) {
      return use.index() == user.operandCount() - 1
          || (use.index() < call.argumentCount()
              && call.argumentAttributes(use.index()).isNoUndef());
    }
    return user instanceof Branch
        || user instanceof Switch
        || (user instanceof MemoryAccess && use.index() == (user instanceof Store ? 1 : 0))
        || (user instanceof IntBinary binary && binary.op().isDivision() && use.index() == 1)
        || (user instanceof Return && user.function().attributes().result().isNoUndef());
  }

  /** Whether {@code other} is poison whenever {@code value} is. */
  public static boolean impliesPoison(Value value, Value other) {
    return impliesPoison(value, other, 0);
  }

  private static boolean impliesPoison(Value value, Value other, int depth) {
    if (isNeverPoison(value) || flowsInto(value, other, 0)) {
      return true;
    }
    return depth < 2
        && !(other.type() instanceof VectorType)
        && value instanceof Instruction instruction
        && !(instruction instanceof Phi)
        && !canCreatePoison(instruction)
        && Lists.allMatch(
            instruction.operands(), operand -> impliesPoison(operand, other, depth + 1));
  }

  private static boolean flowsInto(Value value, Value other, int depth) {
    if (value.equals(other)) {
      return true;
    }
    if (depth < 3 && other instanceof Instruction instruction && !(instruction instanceof Phi)) {
      for (int i = 0; i < instruction.operandCount(); i++) {
        if (propagatesPoison(instruction.operandUse(i))
            && flowsInto(value, instruction.operand(i), depth + 1)) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean isFreeOf(Value value, boolean poison, boolean undef, int depth) {
    if (value instanceof Constant constant) {
      return !Constants.contains(
          constant,
          part -> (undef && part instanceof UndefConstant) || (poison && mayBePoison(part)));
    }
    if (value instanceof Argument argument) {
      return !argument.isPlaceholder()
          && (argument.attributes().isNoUndef() || argument.attributes().dereferenceable() > 0);
    }
    if (!(value instanceof Instruction instruction)) {
      return false;
    }
    if (instruction instanceof Freeze
        || instruction instanceof Alloca
        || instruction.metadata().has(Attachments.NOUNDEF)
        || (instruction instanceof CallSite call && call.resultAttributes().isNoUndef())) {
      return true;
    }
    boolean hasOtherInputs =
        instruction instanceof Call call
            ? !isMinOrMax(call)
            : !(instruction instanceof Phi) && !Effects.of(instruction).isPure();
    if (depth >= MAX_DEPTH
        || instruction.operandCount() > MAX_OPERANDS
        || hasOtherInputs
        || (poison && canCreatePoison(instruction))) {
      return false;
    }
    int next = depth + (instruction instanceof Phi ? 3 : 1);
    return Lists.allMatch(
        instruction.operands(),
        operand -> operand == instruction || isFreeOf(operand, poison, undef, next));
  }

  private static boolean mayBePoison(Constant part) {
    return part instanceof PoisonConstant
        || part instanceof OtherExpr
        || (part instanceof GepExpr gep && gep.flags() != Flags.NONE)
        || (part instanceof BinaryExpr binary && binary.flags() != Flags.NONE);
  }

  private static boolean isMinOrMax(Call call) {
    return BitFacts.extremumOrder(call) != null;
  }

  private static boolean isBelow(Value value, int limit) {
    WideInt constant = Constants.intValue(value);
    return constant != null && constant.limited(limit) < limit;
  }
}
