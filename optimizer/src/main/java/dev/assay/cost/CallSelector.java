package dev.assay.cost;

import dev.assay.arith.Flags;
import dev.assay.ir.Argument;
import dev.assay.ir.AttributeKind;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Call;
import dev.assay.ir.CallSite;
import dev.assay.ir.Constant;
import dev.assay.ir.FloatType;
import dev.assay.ir.Function;
import dev.assay.ir.InlineAsm;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntConstant;
import dev.assay.ir.Intrinsic;
import dev.assay.ir.Jump;
import dev.assay.ir.Lists;
import dev.assay.ir.Opcode;
import dev.assay.ir.Phi;
import dev.assay.ir.PointerType;
import dev.assay.ir.Return;
import dev.assay.ir.Terminator;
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

  /** Whether the instruction before a terminator is a call that takes the terminator's place. */
  static boolean followsTailCall(Terminator terminator, Machine machine) {
    return isTailCall(terminator.previous(), machine);
  }

  /** Whether the callee returns straight to this function's caller. */
  private static boolean isTailCall(@Nullable Instruction instruction, Machine machine) {
    if (!(instruction instanceof Call call)
        || (call.tail() != Call.Tail.TAIL && call.tail() != Call.Tail.MUSTTAIL)
        || (call.intrinsic() != null
            && (!call.isCopyOrFill() || MemorySelector.isInlineCopy(call, machine)))
        || (call.isAttached()
            && machine.stackArguments(call.arguments())
                > machine.stackArguments(call.function().arguments()))) {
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
    } else if (call.isCopyOrFill()) {
      call(call, 3);
    } else if (intrinsic != null) {
      intrinsic(call, intrinsic);
    } else if (call.callee() instanceof InlineAsm || (callee != null && callee.isIntrinsic())) {
      // A target's own intrinsic, like most inline assembly, is one instruction.
      selection.chargeOne(ContextRule.ARITHMETIC_INTRINSIC);
    } else if (!expandsInline(call)) {
      call(call, call.argumentCount());
    }
  }

  /** Selects the C library functions that a back end knows, where they need no call. */
  private boolean expandsInline(CallSite call) {
    Function callee = call.calledFunction();
    String name = callee == null || call.has(AttributeKind.NOBUILTIN) ? "" : callee.name();
    if ((name.equals("sqrt") || name.equals("sqrtf"))
        && call.argumentCount() == 1
        && call.argument(0).type() instanceof FloatType type) {
      List<Charge> root = prices.of(Operation.SQRT, type);
      if (Lists.noneMatch(root, Charge::isLibraryCall)) {
        // The call remains, for the arguments that set errno.
        selection.charge(
            ContextRule.FLOAT_CHECKED_ROOT,
            Charge.both(root, Charge.both(prices.compare(type), prices.of(Operation.BRANCH))));
      }
      return false;
    }
    if ((name.equals("bcmp") || name.equals("memcmp"))
        && call.argumentCount() == 3
        && selection.machine.target().get(Setting.MISALIGNED_ACCESS) == 1
        && selection.machine.registerBits() >= Long.SIZE
        && call.argument(2) instanceof IntConstant length
        && length.value().limited(Integer.MAX_VALUE) <= 2 * Long.BYTES) {
      selection.charge(
          ContextRule.MEMORY_INLINE_COMPARE,
          Charge.times(
              Charge.both(prices.onWord(Operation.LOAD), prices.onWord(Operation.XOR)),
              Long.bitCount(length.value().low()) == 1 ? 2 : 3,
              "expanded"));
      return true;
    }
    return false;
  }

  private void call(CallSite call, int argumentCount) {
    Instruction instruction = call.instruction();
    int registers = selection.machine.target().get(Setting.ARGUMENT_REGISTERS);
    boolean tail = isTailCall(instruction, selection.machine);
    selection.charge(
        selection.sharesTail(instruction, call.callee())
            ? ContextRule.CALL_SHARED_TAIL
            : tail ? ContextRule.CALL_TAIL : ContextRule.CALL_PLAIN,
        prices.of(Operation.CALL));
    if (!tail) {
      selection.bill.callsOut();
    }
    if (selection.machine.stackArguments(call.arguments()) > 0) {
      selection.chargeOne(ContextRule.CALL_STACK);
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
      if (used > registers && legal.part().registerClass() == RegisterClass.INTEGER) {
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
              && !selection.outlives(source, call)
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
