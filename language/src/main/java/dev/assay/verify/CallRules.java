package dev.assay.verify;

import dev.assay.arith.CastOp;
import dev.assay.ir.Alloca;
import dev.assay.ir.AttributeKind;
import dev.assay.ir.Call;
import dev.assay.ir.CallSite;
import dev.assay.ir.Cast;
import dev.assay.ir.FloatConstant;
import dev.assay.ir.Function;
import dev.assay.ir.FunctionType;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntConstant;
import dev.assay.ir.IntType;
import dev.assay.ir.Intrinsic;
import dev.assay.ir.LocalValue;
import dev.assay.ir.PointerType;
import dev.assay.ir.PoisonConstant;
import dev.assay.ir.Return;
import dev.assay.ir.SpecialType;
import dev.assay.ir.Type;
import dev.assay.ir.UndefConstant;
import dev.assay.ir.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rules for the arguments and attributes of a call. */
final class CallRules {
  private CallRules() {}

  static void check(CallSite call) {
    String problem = signatureProblem(call);
    if (problem == null && call.callee() instanceof Function callee && callee.isIntrinsic()) {
      problem = intrinsicProblem(call, callee);
    }
    if (problem == null && call instanceof Call plain && plain.tail() == Call.Tail.MUSTTAIL) {
      problem = mustTailProblem(plain);
    }
    if (problem != null) {
      throw InvalidIrException.at(call.instruction(), problem);
    }
  }

  private static @Nullable String signatureProblem(CallSite call) {
    if (!(call.callee().type() instanceof PointerType)) {
      return "the callee must be a pointer";
    }
    FunctionType type = call.functionType();
    int expected = type.parameters().size();
    int count = call.argumentCount();
    if (count < expected || (count > expected && !type.variadic())) {
      return "this passes " + count + " arguments, but the type " + type + " takes " + expected;
    }
    List<Type> passed = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      Value argument = call.argument(i);
      Type parameter = i < expected ? type.parameters().get(i) : argument.type();
      if (!argument.type().equals(parameter)
          && !(parameter == SpecialType.METADATA && argument instanceof LocalValue)) {
        return "argument "
            + (i + 1)
            + " has type "
            + argument.type()
            + ", but "
            + parameter
            + " is expected";
      }
      passed.add(parameter);
    }
    return SignatureRules.attributeProblem(call.attributes(), type.result(), passed);
  }

  private static @Nullable String intrinsicProblem(CallSite call, Function callee) {
    if (call.calledFunction() == null) {
      return callee
          + " has type "
          + callee.functionType()
          + ", but is called as "
          + call.functionType();
    }
    for (int i = 0; i < call.argumentCount(); i++) {
      boolean literal =
          call.argument(i) instanceof IntConstant || call.argument(i) instanceof FloatConstant;
      if (!literal && callee.attributes().parameter(i).has(AttributeKind.IMMARG)) {
        return "argument " + (i + 1) + " of " + callee + " must be a literal constant";
      }
    }
    Intrinsic intrinsic = callee.intrinsic();
    if (intrinsic != null && !callee.hasIntrinsicSignature()) {
      return intrinsic.baseName() + " cannot have the type " + callee.functionType();
    }
    boolean marker = intrinsic == Intrinsic.LIFETIME_START || intrinsic == Intrinsic.LIFETIME_END;
    if (marker
        && !(call.argument(0) instanceof Alloca || call.argument(0) instanceof PoisonConstant)) {
      return callee + " takes only an alloca or poison";
    }
    if (intrinsic == Intrinsic.BSWAP
        && call.instruction().type().scalar() instanceof IntType(int bits)
        && bits % 16 != 0) {
      return callee + " needs an even number of bytes";
    }
    return null;
  }

  private static @Nullable String mustTailProblem(Call call) {
    Instruction last =
        call.next() instanceof Cast cast && cast.op() == CastOp.BITCAST && cast.value().equals(call)
            ? cast
            : call;
    if (last.next() instanceof Return ret) {
      Value value = ret.value();
      if (value == null
          || value.equals(last)
          || value instanceof UndefConstant
          || value instanceof PoisonConstant) {
        return null;
      }
    }
    return "a musttail call must be followed by a return of its result";
  }
}
