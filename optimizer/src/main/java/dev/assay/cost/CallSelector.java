package dev.assay.cost;

import dev.assay.arith.Flags;
import dev.assay.ir.Argument;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Call;
import dev.assay.ir.CallSite;
import dev.assay.ir.Constant;
import dev.assay.ir.FloatType;
import dev.assay.ir.Function;
import dev.assay.ir.InlineAsm;
import dev.assay.ir.Instruction;
import dev.assay.ir.Intrinsic;
import dev.assay.ir.Jump;
import dev.assay.ir.Opcode;
import dev.assay.ir.Phi;
import dev.assay.ir.PointerType;
import dev.assay.ir.Return;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import dev.assay.ir.VectorType;
import dev.assay.target.ContextRule;
import dev.assay.target.Operation;
import dev.assay.target.RegisterClass;
import dev.assay.target.Setting;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Selects calls, with what it takes to bring each argument to its place, and intrinsics. */
final class CallSelector {
  private final Selection selection;
  private final OperationPrices prices;
  private final MemorySelector memory;
  private final IntrinsicPrices intrinsics;

  CallSelector(Selection selection, MemorySelector memory) {
    this.selection = selection;
    this.prices = selection.prices;
    this.memory = memory;
    this.intrinsics = new IntrinsicPrices(prices, selection.lanes);
  }

  static boolean isRealCall(Instruction instruction) {
    return instruction instanceof CallSite call && call.intrinsic() == null;
  }

  static boolean vanishes(@Nullable Instruction instruction) {
    Intrinsic intrinsic = instruction instanceof Call call ? call.intrinsic() : null;
    return intrinsic != null && IntrinsicPrices.vanishes(intrinsic);
  }

  /** Whether the callee returns straight to this function's caller. */
  static boolean isTailCall(@Nullable Instruction instruction) {
    if (!(instruction instanceof Call call)
        || (call.tail() != Call.Tail.TAIL && call.tail() != Call.Tail.MUSTTAIL)
        || call.intrinsic() != null) {
      return false;
    }
    Instruction next = call.next();
    if (next instanceof Jump jump
        && jump.target().size() <= 2
        && jump.target().firstNonPhi() instanceof Return exit) {
      return exit.value() == null || (exit.value() instanceof Phi phi && call.onlyUser() == phi);
    }
    return next instanceof Return exit && (exit.value() == null || exit.value() == call);
  }

  void select(CallSite call) {
    Intrinsic intrinsic = call.intrinsic();
    Function callee = call.calledFunction();
    if (MemorySelector.isInlineCopy(call, selection.machine)) {
      memory.inlineCopy(call);
    } else if (MemorySelector.isCopyOrFill(call)) {
      call(call, 3);
    } else if (intrinsic != null) {
      intrinsic(call, intrinsic);
    } else if (call.callee() instanceof InlineAsm || (callee != null && callee.isIntrinsic())) {
      // A target's own intrinsic, like most inline assembly, is one instruction.
      selection.chargeOne(ContextRule.ARITHMETIC_INTRINSIC);
    } else {
      call(call, call.argumentCount());
    }
  }

  private void call(CallSite call, int argumentCount) {
    Instruction instruction = call.instruction();
    int registers = selection.machine.target().get(Setting.ARGUMENT_REGISTERS);
    boolean tail = isTailCall(instruction) && argumentCount <= registers;
    selection.charge(
        tail ? ContextRule.CALL_TAIL : ContextRule.CALL_PLAIN, prices.of(Operation.CALL));
    if (!tail) {
      selection.bill.callsOut();
    }
    if (call.calledFunction() == null) {
      selection.chargeOne(ContextRule.CALL_INDIRECT);
    }
    if (call.functionType().variadic()) {
      selection.chargeOne(ContextRule.CALL_VARIADIC);
    }
    int used = 0;
    for (int i = 0; i < argumentCount; i++) {
      Value argument = call.argument(i);
      Legalization legal = selection.machine.legalize(argument.type());
      used += legal.part().registerClass() == RegisterClass.INTEGER ? legal.parts() : 0;
      if (used > registers) {
        selection.charge(ContextRule.ARGUMENT_STACK, prices.of(Operation.STORE, argument.type()));
        selection.operand(Opcode.STORE, argument);
      } else {
        argument(instruction, argument, i);
      }
    }
  }

  private void argument(Instruction call, Value argument, int index) {
    if (argument instanceof Constant constant) {
      selection.charge(
          constant.type() instanceof PointerType && !constant.isZero()
              ? ContextRule.ARGUMENT_GLOBAL
              : ContextRule.ARGUMENT_CONSTANT,
          prices.constant(constant));
    } else if (AddressSelector.isFrameAddress(argument)) {
      selection.chargeOne(ContextRule.ARGUMENT_FRAME);
    } else if (argument instanceof Argument parameter
        && parameter.index() == index
        && call.isAttached()
        && isFirstCall(call)) {
      selection.charge(ContextRule.ARGUMENT_IN_PLACE, prices.copy(argument.type()));
    } else {
      boolean computed =
          argument instanceof Instruction source
              && !(source instanceof Phi)
              && Selection.inSameBlock(source, call)
              && !Selection.outlives(source, call)
              && !hasCallBetween(source, call);
      selection.charge(
          computed ? ContextRule.ARGUMENT_COMPUTED : ContextRule.ARGUMENT_LIVE,
          prices.copy(argument.type()));
    }
  }

  /** Whether the way from the entry is short, unique and free of other calls. */
  private static boolean isFirstCall(Instruction call) {
    Instruction point = call;
    for (int steps = 0; steps < 4 * Selection.WINDOW; steps++) {
      Instruction earlier = point.previous();
      if (earlier == null) {
        BasicBlock predecessor = point.block().uniquePredecessor();
        if (predecessor == null) {
          return point.block().isEntry();
        }
        earlier = predecessor.last();
      }
      if (isRealCall(earlier)) {
        return false;
      }
      point = earlier;
    }
    return false;
  }

  private static boolean hasCallBetween(Instruction first, Instruction last) {
    Instruction between = first.next();
    for (int i = 0;
        between != null && between != last && i < 2 * Selection.WINDOW;
        i++, between = between.next()) {
      if (isRealCall(between)) {
        return true;
      }
    }
    return false;
  }

  private void intrinsic(CallSite call, Intrinsic intrinsic) {
    if (IntrinsicPrices.vanishes(intrinsic)) {
      return;
    }
    Type result = call.functionType().result();
    Type type =
        call.arguments().stream()
            .map(Value::type)
            .filter(VectorType.class::isInstance)
            .findFirst()
            .orElse(call.argumentCount() > 0 ? call.argument(0).type() : result);
    boolean rotates =
        (intrinsic == Intrinsic.FSHL || intrinsic == Intrinsic.FSHR)
            && call.argument(2) instanceof Constant;
    boolean ordered =
        (intrinsic == Intrinsic.VECTOR_REDUCE_FADD || intrinsic == Intrinsic.VECTOR_REDUCE_FMUL)
            && !call.instruction().hasFlag(Flags.REASSOC);
    List<Charge> work;
    if (ordered && type instanceof VectorType vector) {
      work =
          selection.lanes.reduction(
              intrinsic == Intrinsic.VECTOR_REDUCE_FADD ? Operation.FADD : Operation.FMUL,
              vector,
              true);
    } else {
      work = rotates ? prices.of(Operation.ROTATE_CONST, type) : intrinsics.of(intrinsic, type);
    }
    boolean minMax =
        intrinsic == Intrinsic.SMIN
            || intrinsic == Intrinsic.SMAX
            || intrinsic == Intrinsic.UMIN
            || intrinsic == Intrinsic.UMAX;
    if (type instanceof VectorType) {
      selection.charge(
          result instanceof VectorType ? ContextRule.VECTOR_PLAIN : ContextRule.VECTOR_REDUCE,
          work);
    } else {
      selection.charge(
          minMax
              ? ContextRule.SELECT_MINMAX
              : type instanceof FloatType
                  ? ContextRule.FLOAT_FUSED
                  : ContextRule.ARITHMETIC_INTRINSIC,
          work);
    }
    if (minMax || type.isFloatOrFloatVector()) {
      call.arguments().forEach(selection.bill::needsRegister);
    }
  }
}
