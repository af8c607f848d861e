package dev.assay.ir;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Spells an instruction from its opcode on, laid out as LLVM does. */
final class InstructionSpelling {
  private static final String CONTINUATION = "\n          ";

  private final IrWriter out;

  InstructionSpelling(IrWriter out) {
    this.out = out;
  }

  void write(Instruction instruction) {
    if (instruction instanceof Call call && call.tail() != Call.Tail.NONE) {
      out.text(call.tail().name().toLowerCase(Locale.ROOT)).text(" ");
    }
    out.text(instruction.opcode().keyword()).text(FlagSpelling.spell(instruction.flags()));
    switch (instruction) {
      case IntBinary _, FloatBinary _ -> pair(instruction);
      case MemoryAccess access -> access(access);
      case GetElementPtr gep ->
          out.text(" ").type(gep.sourceType()).text(", ").typedValues(gep.operands());
      case Call call -> call(call);
      case Terminator terminator -> terminator(terminator);
      case IntCompare compare -> pair(compare.predicate().keyword(), compare);
      case FloatCompare compare -> pair(compare.predicate().keyword(), compare);
      case Cast cast -> operands(cast).text(" to ").type(cast.type());
      case Phi phi -> phi(phi);
      case Alloca alloca -> alloca(alloca);
      case FloatNegate _, Select _, Freeze _, ExtractElement _, InsertElement _ ->
          operands(instruction);
      case ShuffleVector shuffle -> operands(shuffle).text(", ").typedValue(shuffle.maskConstant());
      case ExtractValue extract -> indexed(extract, extract.indices());
      case InsertValue insert -> indexed(insert, insert.indices());
      case Fence fence -> ordering(fence.syncScope(), fence.ordering());
      case VaArg vaArg -> operands(vaArg).text(", ").type(vaArg.type());
      case LandingPad pad -> landingPad(pad);
      case FuncletPad pad ->
          out.text(" within ")
              .value(pad.parent())
              .text(" [")
              .typedValues(pad.arguments())
              .text("]");
    }
  }

  private void terminator(Terminator terminator) {
    switch (terminator) {
      case Jump jump -> label(" ", jump.target());
      case Branch branch -> {
        operands(branch).text(", ");
        labels(branch.successors());
      }
      case Return ret -> operands(ret).text(ret.value() == null ? "void" : "");
      case Switch choice -> cases(choice);
      case IndirectBranch branch -> {
        operands(branch).text(", [");
        labels(branch.successors()).text("]");
      }
      case Invoke invoke -> {
        call(invoke);
        label(CONTINUATION + "to ", invoke.normalTarget());
        label(" unwind ", invoke.unwindTarget());
      }
      case CallBranch branch -> {
        call(branch);
        label(CONTINUATION + "to ", branch.successor(0)).text(" [");
        labels(branch.successors().subList(1, branch.successorCount())).text("]");
      }
      case Resume _ -> operands(terminator);
      case Unreachable _ -> {}
      case CatchSwitch dispatch -> {
        out.text(" within ").value(dispatch.parent()).text(" [");
        labels(dispatch.handlers()).text("]");
        target(" unwind ", dispatch.unwindTarget());
      }
      case FuncletReturn ret -> {
        out.text(" from ").value(ret.pad());
        target(ret.opcode() == Opcode.CATCHRET ? " to " : " unwind ", ret.target());
      }
    }
  }

  private IrWriter operands(Instruction instruction) {
    return out.text(" ").typedValues(instruction.operands());
  }

  private void pair(String predicate, Instruction instruction) {
    out.text(" ").text(predicate);
    pair(instruction);
  }

  private void pair(Instruction instruction) {
    out.text(" ").typedValue(instruction.operand(0)).text(", ").value(instruction.operand(1));
  }

  private void indexed(Instruction instruction, List<Integer> indices) {
    operands(instruction);
    for (int index : indices) {
      out.text(", " + index);
    }
  }

  private void phi(Phi phi) {
    out.text(" ").type(phi.type());
    for (int i = 0; i < phi.incomingCount(); i++) {
      out.text(i == 0 ? " [ " : ", [ ")
          .value(phi.incomingValue(i))
          .text(", ")
          .block(phi.incomingBlock(i))
          .text(" ]");
    }
  }

  private void alloca(Alloca alloca) {
    out.text(alloca.isInAlloca() ? " inalloca" : "")
        .text(alloca.isSwiftError() ? " swifterror " : " ")
        .type(alloca.allocatedType());
    if (!(alloca.count() instanceof IntConstant count
        && count.isOne()
        && count.type().bits() == 32)) {
      out.text(", ").typedValue(alloca.count());
    }
    out.text(", align ").text(Long.toString(alloca.alignment()));
    if (alloca.addressSpace() != 0) {
      out.text(", addrspace(" + alloca.addressSpace() + ")");
    }
  }

  private void access(MemoryAccess access) {
    if (access.isAtomic() && (access instanceof Load || access instanceof Store)) {
      out.text(" atomic");
    }
    out.text(access instanceof CompareExchange exchange && exchange.isWeak() ? " weak" : "")
        .text(access.isVolatile() ? " volatile" : "");
    if (access instanceof AtomicRmw update) {
      out.text(" ").text(update.operation().keyword());
    } else if (access instanceof Load) {
      out.text(" ").type(access.type()).text(",");
    }
    operands(access);
    if (access.isAtomic()) {
      ordering(access.access().syncScope(), access.ordering());
    }
    if (access instanceof CompareExchange exchange) {
      ordering("", exchange.failureOrdering());
    }
    out.text(", align ").text(Long.toString(access.alignment()));
  }

  private void ordering(String syncScope, AtomicOrdering ordering) {
    out.text(syncScope.isEmpty() ? " " : " syncscope(" + Names.quoted(syncScope) + ") ")
        .text(ordering.keyword());
  }

  private void landingPad(LandingPad pad) {
    out.text(" ").type(pad.type()).text(pad.isCleanup() ? CONTINUATION + "cleanup" : "");
    for (int i = 0; i < pad.operandCount(); i++) {
      out.text(CONTINUATION)
          .text(pad.isFilter(i) ? "filter " : "catch ")
          .typedValue(pad.operand(i));
    }
  }

  private void cases(Switch choice) {
    operands(choice);
    label(", ", choice.defaultTarget()).text(" [");
    for (int i = 0; i < choice.caseCount(); i++) {
      out.text("\n    ").typedValue(choice.caseValue(i));
      label(", ", choice.caseTarget(i));
    }
    out.text("\n  ]");
  }

  private void call(CallSite call) {
    FunctionType type = call.functionType();
    Attributes attributes = call.attributes();
    if (!call.callingConvention().isEmpty()) {
      out.text(" ").text(call.callingConvention());
    }
    out.attributes(attributes.result());
    addressSpace(call);
    out.text(" ")
        .type(type.variadic() ? type : type.result())
        .text(" ")
        .value(call.callee())
        .text("(");
    List<Value> arguments = call.arguments();
    for (int i = 0; i < arguments.size(); i++) {
      Value argument = arguments.get(i);
      out.text(i == 0 ? "" : ", ");
      if (i < type.parameters().size()
          && type.parameters().get(i) == SpecialType.METADATA
          && !(argument instanceof MetadataValue)) {
        out.text("metadata ");
      }
      out.type(argument.type()).attributes(attributes.parameter(i)).text(" ").value(argument);
    }
    if (call instanceof Call plain
        && plain.tail() == Call.Tail.MUSTTAIL
        && plain.isAttached()
        && plain.function().functionType().variadic()) {
      out.text(arguments.isEmpty() ? "..." : ", ...");
    }
    out.text(")");
    if (!attributes.function().isEmpty()) {
      out.text(" ").functionAttributes(attributes.function());
    }
    String separator = " [ ";
    for (CallSite.OperandBundle bundle : call.bundles()) {
      out.text(separator)
          .text(Names.quoted(bundle.tag()))
          .text("(")
          .typedValues(bundle.inputs())
          .text(")");
      separator = ", ";
    }
    out.text(call.details().bundles().isEmpty() ? "" : " ]");
  }

  private void addressSpace(CallSite call) {
    Function function = call.instruction().functionOrNull();
    int usual =
        function == null || function.module == null
            ? 0
            : function.module.layout().programAddressSpace();
    if (call.callee().type() instanceof PointerType(int space)
        && (space != 0 || usual != 0)
        && !(call instanceof CallBranch)) {
      out.text(" addrspace(" + space + ")");
    }
  }

  private void target(String before, @Nullable BasicBlock target) {
    if (target == null) {
      out.text(before).text("to caller");
    } else {
      label(before, target);
    }
  }

  private IrWriter label(String before, BasicBlock block) {
    return out.text(before).text("label ").block(block);
  }

  private IrWriter labels(List<BasicBlock> blocks) {
    for (int i = 0; i < blocks.size(); i++) {
      label(i == 0 ? "" : ", ", blocks.get(i));
    }
    return out;
  }
}
