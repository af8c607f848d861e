package dev.assay.nodes;

import dev.assay.builtins.intrinsic.EmptyAssembly;
import dev.assay.ir.Alloca;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Branch;
import dev.assay.ir.Call;
import dev.assay.ir.CallBranch;
import dev.assay.ir.CallSite;
import dev.assay.ir.CatchSwitch;
import dev.assay.ir.FuncletReturn;
import dev.assay.ir.IndirectBranch;
import dev.assay.ir.InlineAsm;
import dev.assay.ir.Instruction;
import dev.assay.ir.Intrinsic;
import dev.assay.ir.Invoke;
import dev.assay.ir.Jump;
import dev.assay.ir.LandingPad;
import dev.assay.ir.Phi;
import dev.assay.ir.Resume;
import dev.assay.ir.Return;
import dev.assay.ir.Store;
import dev.assay.ir.Switch;
import dev.assay.ir.Terminator;
import dev.assay.ir.Unreachable;
import dev.assay.ir.Value;
import dev.assay.nodes.plan.FunctionPlan;
import dev.assay.nodes.plan.Variables;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Violation;
import dev.assay.semantics.Evaluator;
import dev.assay.semantics.FlaggedValue;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Picks the node for each of a block's statements and for its terminator. */
final class BlockBuilder {
  private final Scope scope;
  private final BasicBlock block;
  private final List<Statement> statements = new ArrayList<>();
  private final List<Instruction> places = new ArrayList<>();

  private BlockBuilder(Scope scope, BasicBlock block) {
    this.scope = scope;
    this.block = block;
  }

  static BlockNode build(Scope scope, BasicBlock block) {
    return new BlockBuilder(scope, block).build();
  }

  /**
   * The block's {@code musttail} call, if it is to leave the stack. Strict runs must see its
   * result, to check it.
   */
  static @Nullable Call tailCall(Scope scope, BasicBlock block) {
    Instruction before = block.last().previous();
    return before instanceof Call call
            && call.tail() == Call.Tail.MUSTTAIL
            && !scope.machine.settings().strict()
        ? call
        : null;
  }

  private BlockNode build() {
    Call tailCall = tailCall(scope, block);
    for (Instruction instruction : block) {
      boolean tracedFirst = instruction instanceof CallSite || instruction.type().isVoid();
      if (tracedFirst) {
        boolean showsOperand =
            instruction.operandCount() > 0
                && (instruction instanceof Store
                    || instruction instanceof Return
                    || instruction instanceof Branch
                    || instruction instanceof Switch);
        trace(
            instruction,
            showsOperand && (tailCall == null || instruction instanceof Store)
                ? instruction.operand(0)
                : null);
      }
      if (instruction instanceof Terminator && scope.hooks.source() != null) {
        add(instruction, new FrameStatements.Marker());
      } else if (!(instruction instanceof Terminator)
          && !instruction.equals(tailCall)
          && !scope.plan.statements().isFolded(instruction)) {
        add(instruction, statement(instruction));
      }
      if (!tracedFirst) {
        trace(instruction, instruction);
      }
    }
    List<BasicBlock> successors = successors();
    places.add(tailCall != null ? tailCall : block.terminator());
    Ending ending = tailCall != null ? new Ending.OfTailCall(scope, tailCall) : ending(successors);
    return new BlockNode(scope, block, statements, places, ending, successors);
  }

  private void trace(Instruction instruction, @Nullable Value shown) {
    Tracer tracer = scope.hooks.tracer();
    if (tracer != null) {
      add(instruction, new FrameStatements.Trace(scope, tracer, instruction, shown));
    }
  }

  private void add(Instruction place, @Nullable Statement statement) {
    if (statement != null) {
      statements.add(statement);
      places.add(place);
    }
  }

  private @Nullable Statement statement(Instruction instruction) {
    Alloca variable = scope.plan.variables().accessedBy(instruction);
    return switch (instruction) {
      case Phi phi -> FlaggedValue.matters(phi) ? new Computation(scope, phi) : null;
      case Alloca alloca when variable != null ->
          Evaluator.startsDead(alloca) ? null : new FrameStatements.Forget(scope, alloca);
      case Alloca alloca when scope.plan.lazyObjects().contains(alloca) -> null;
      case Alloca alloca when scope.plan.isFixedObject(alloca) ->
          new FrameStatements.Allocate(scope, alloca);
      case Call call when variable != null ->
          call.intrinsic() == Intrinsic.LIFETIME_START
              ? new FrameStatements.Forget(scope, variable)
              : null;
      case Call call -> call(call);
      case LandingPad pad -> new FrameStatements.Land(scope, pad);
      default -> new Computation(scope, instruction);
    };
  }

  private @Nullable Statement call(Call call) {
    if (Variables.isMarker(call)) {
      return new FrameStatements.Lifetime(scope, call);
    }
    if (call.intrinsic() == Intrinsic.VA_START) {
      return new FrameStatements.StartVarArgs(scope, call);
    }
    if ((call.intrinsic() == Intrinsic.EXPERIMENTAL_NOALIAS_SCOPE_DECL
            || call.intrinsic() == Intrinsic.PREFETCH)
        && !scope.machine.settings().strict()) {
      return null;
    }
    if (call.callee() instanceof InlineAsm assembly
        && call.argumentCount() == 0
        && call.type().isVoid()
        && EmptyAssembly.bind(assembly, call.functionType()) != null
        && !scope.machine.settings().strict()) {
      return null;
    }
    if (FunctionPlan.isSetJump(call)) {
      return new SetJump(scope, call);
    }
    return scope.plan.statements().takesExpressions(call)
        ? new Computation(scope, call)
        : new CallStatement(scope, call);
  }

  /** In the order in which the ending numbers them. */
  private List<BasicBlock> successors() {
    return switch (block.terminator()) {
      case Branch branch -> List.of(branch.ifFalse(), branch.ifTrue());
      case Invoke invoke -> List.of(invoke.normalTarget(), invoke.unwindTarget());
      case Switch choice ->
          Stream.concat(Stream.of(choice.defaultTarget()), choice.successors().stream())
              .distinct()
              .toList();
      case Jump _, IndirectBranch _ -> block.successors().stream().distinct().toList();
      case Return _, Resume _, Unreachable _, CallBranch _, CatchSwitch _, FuncletReturn _ ->
          List.of();
    };
  }

  private Ending ending(List<BasicBlock> successors) {
    Terminator terminator = block.terminator();
    return switch (terminator) {
      case Jump _ -> new Ending.OfJump();
      case Branch branch -> new Ending.OfBranch(scope, branch);
      case Switch choice -> new Ending.OfSwitch(scope, choice, numbered(successors));
      case IndirectBranch branch when !successors.isEmpty() ->
          new Ending.OfIndirectBranch(scope, branch, numbered(successors));
      case Invoke invoke -> new Ending.OfInvoke(scope, invoke);
      case Return result -> new Ending.OfReturn(scope, result.value());
      case Resume resume -> new Ending.OfResume(scope, resume);
      case Unreachable _, IndirectBranch _ ->
          new Ending.OfFault(
              () -> Fault.undefined(Violation.UNREACHABLE, "unreachable code was reached"));
      case CallBranch _ -> new Ending.OfFault(() -> Fault.unsupported("inline assembly"));
      case CatchSwitch _, FuncletReturn _ ->
          new Ending.OfFault(
              () -> Fault.unsupported("the " + terminator.opcode().keyword() + " instruction"));
    };
  }

  private static Map<BasicBlock, Integer> numbered(List<BasicBlock> blocks) {
    Map<BasicBlock, Integer> numbers = new LinkedHashMap<>();
    blocks.forEach(successor -> numbers.put(successor, numbers.size()));
    return numbers;
  }
}
