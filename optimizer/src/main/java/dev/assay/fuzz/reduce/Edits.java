package dev.assay.fuzz.reduce;

import dev.assay.arith.Flags;
import dev.assay.ir.Argument;
import dev.assay.ir.Attachments;
import dev.assay.ir.AttributeKind;
import dev.assay.ir.AttributeSet;
import dev.assay.ir.Attributes;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Branch;
import dev.assay.ir.CallSite;
import dev.assay.ir.Constant;
import dev.assay.ir.Constants;
import dev.assay.ir.DataLayout;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntConstant;
import dev.assay.ir.IrModule;
import dev.assay.ir.Jump;
import dev.assay.ir.Linkage;
import dev.assay.ir.PointerType;
import dev.assay.ir.PoisonConstant;
import dev.assay.ir.Switch;
import dev.assay.ir.Terminator;
import dev.assay.ir.Type;
import dev.assay.ir.UndefConstant;
import dev.assay.ir.Use;
import dev.assay.ir.Value;
import dev.assay.ir.edit.AllocaPromotion;
import dev.assay.ir.flow.DominatorTree;
import dev.assay.transform.edit.DeadCode;
import dev.assay.transform.edit.Edges;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The simplifications, those that remove the most first. None brings in undef or poison. */
final class Edits {
  private interface AtInstruction {
    @Nullable Runnable action(Instruction instruction);
  }

  private Edits() {}

  /**
   * @param suspect the function that must keep its body, if any
   */
  static List<Edit> all(@Nullable String suspect) {
    return List.of(
        new Edit(
            module ->
                module.definitions().stream()
                    .filter(function -> !function.name().equals(suspect))
                    .<Runnable>map(function -> () -> declare(function))
                    .toList(),
            true),
        inFunctions(
            function ->
                List.of(() -> AllocaPromotion.promoteAll(function, new DominatorTree(function)))),
        atInstructions(instruction -> keepSuccessor(instruction, 1)),
        atInstructions(instruction -> keepSuccessor(instruction, 0)),
        atInstructions(
            instruction ->
                instruction.hasUses() || instruction instanceof Terminator
                    ? null
                    : () -> DeadCode.erase(instruction)),
        inFunctions(
            function ->
                function.blocks().stream().<Runnable>map(block -> () -> bypass(block)).toList()),
        new Edit(atInstructions(Signatures::returnInstead).places(), false),
        inFunctions(Signatures::returnNothing),
        atInstructions(Signatures::passAsArgument),
        atInstructions(instruction -> forwardOperand(instruction, 0)),
        atInstructions(instruction -> forwardOperand(instruction, 1)),
        atInstructions(
            instruction ->
                replace(
                    instruction,
                    isPlainData(instruction.type()) ? Constants.zero(instruction.type()) : null)),
        inFunctions(Edits::dropCases),
        inFunctions(Signatures::dropArguments),
        inFunctions(Edits::dropAnnotations),
        inFunctions(function -> plainConstants(function, 0)),
        inFunctions(function -> plainConstants(function, 1)),
        new Edit(Edits::plainModule, true));
  }

  static boolean isPlainData(Type type) {
    return type.isSized() && !(type instanceof PointerType);
  }

  private static Edit inFunctions(java.util.function.Function<Function, List<Runnable>> places) {
    return new Edit(
        module ->
            module.definitions().stream()
                .flatMap(function -> places.apply(function).stream())
                .toList(),
        true);
  }

  /** Last instruction first, so that an edit takes with it the operands that it leaves dead. */
  private static Edit atInstructions(AtInstruction edit) {
    return inFunctions(
        function -> {
          List<Runnable> actions = new ArrayList<>();
          for (Instruction instruction : function.instructions().reversed()) {
            Runnable action = edit.action(instruction);
            if (action != null) {
              actions.add(
                  () -> {
                    if (instruction.isAttached()) {
                      action.run();
                    }
                  });
            }
          }
          return actions;
        });
  }

  private static void declare(Function function) {
    if (function.blocks().stream().noneMatch(BasicBlock::isAddressTaken)) {
      function.deleteBody();
      function.setLinkage(Linkage.EXTERNAL);
      function.setComdat(null);
      function.setPersonality(null);
      function.setMetadata(Attachments.NONE);
    }
  }

  private static @Nullable Runnable keepSuccessor(Instruction instruction, int index) {
    return (instruction instanceof Branch || instruction instanceof Switch)
            && index < ((Terminator) instruction).successorCount()
        ? () -> Edges.jumpTo(instruction.block(), ((Terminator) instruction).successor(index))
        : null;
  }

  /** Joins a block to its predecessor, or leads its predecessors round it if it only jumps on. */
  private static void bypass(BasicBlock block) {
    if (block.isErased()
        || Edges.mergeIntoPredecessor(block)
        || block.isEntry()
        || !(block.first() instanceof Jump jump)
        || jump.target().equals(block)) {
      return;
    }
    for (BasicBlock predecessor : List.copyOf(block.predecessors())) {
      Edges.addPhiEntries(jump.target(), predecessor, block);
    }
    block.redirectPredecessorsTo(jump.target());
  }

  private static @Nullable Runnable forwardOperand(Instruction instruction, int rank) {
    int[] fitting =
        IntStream.range(0, instruction.operandCount())
            .filter(i -> instruction.operand(i).type().equals(instruction.type()))
            .toArray();
    return rank >= fitting.length
        ? null
        : () -> replaceNow(instruction, instruction.operand(fitting[rank]));
  }

  private static @Nullable Runnable replace(Instruction instruction, @Nullable Value value) {
    return value == null ? null : () -> replaceNow(instruction, value);
  }

  static void replaceNow(Instruction instruction, Value value) {
    if (!value.equals(instruction)
        && !(instruction instanceof Terminator)
        && !(value instanceof PoisonConstant || value instanceof UndefConstant)) {
      instruction.replaceAllUsesWith(value);
      DeadCode.erase(instruction);
    }
  }

  private static List<Runnable> dropCases(Function function) {
    List<Runnable> actions = new ArrayList<>();
    for (BasicBlock block : function.blocks()) {
      if (block.terminator() instanceof Switch choice) {
        IntStream.range(0, choice.caseCount())
            .mapToObj(choice::caseValue)
            .forEach(value -> actions.add(() -> dropCase(block, value)));
      }
    }
    return actions;
  }

  private static void dropCase(BasicBlock block, IntConstant value) {
    Switch old = (Switch) block.terminator();
    Switch smaller = new Switch(old.condition(), old.defaultTarget());
    IntStream.range(0, old.caseCount())
        .filter(i -> !old.caseValue(i).equals(value))
        .forEach(i -> smaller.addCase(old.caseValue(i), old.caseTarget(i)));
    Edges.replaceTerminator(block, smaller);
  }

  /**
   * The source's {@code noundef} stays, so that a reduction does not drift to a fault that needs
   * undef.
   */
  private static List<Runnable> dropAnnotations(Function function) {
    List<Runnable> actions = new ArrayList<>();
    UnaryOperator<AttributeSet> bare =
        set -> set.filter(attribute -> attribute.kind() == AttributeKind.NOUNDEF);
    if (!function.attributes().function().isEmpty() || !function.attributes().result().isEmpty()) {
      actions.add(
          () ->
              function.setAttributes(
                  function
                      .attributes()
                      .withFunction(AttributeSet.EMPTY)
                      .withResult(AttributeSet.EMPTY)));
    }
    for (Argument argument : function.arguments()) {
      actions.add(
          () ->
              function.setAttributes(
                  function
                      .attributes()
                      .withParameter(argument.index(), bare.apply(argument.attributes()))));
    }
    for (Instruction instruction : function.instructions()) {
      if (instruction.flags() != Flags.NONE) {
        actions.add(() -> instruction.setFlags(Flags.NONE));
      }
      if (!instruction.metadata().isEmpty()) {
        actions.add(() -> instruction.setMetadata(Attachments.NONE));
      }
      if (instruction instanceof CallSite call && !call.attributes().equals(Attributes.NONE)) {
        actions.add(() -> call.setAttributes(Attributes.NONE));
      }
    }
    return actions;
  }

  private static List<Runnable> plainConstants(Function function, int value) {
    List<Runnable> actions = new ArrayList<>();
    for (Instruction instruction : function.instructions()) {
      for (int i = 0; i < instruction.operandCount(); i++) {
        Use use = instruction.operandUse(i);
        Type type = use.value().type();
        if (use.value() instanceof Constant constant
            && !Size.isPlain(constant)
            && (value == 0 ? isPlainData(type) : type.isIntOrIntVector())) {
          actions.add(
              () -> use.set(value == 0 ? Constants.zero(type) : Constants.integer(type, value)));
        }
      }
    }
    return actions;
  }

  private static List<Runnable> plainModule(IrModule module) {
    List<Runnable> actions = new ArrayList<>();
    actions.add(
        () -> {
          module.setTriple("");
          if (module.layout().isImplied()) {
            module.setLayout(DataLayout.parse(""));
          }
        });
    module.variables().stream()
        .filter(variable -> !variable.isDeclaration())
        .forEach(
            variable ->
                actions.add(() -> variable.setInitializer(Constants.zero(variable.valueType()))));
    return actions;
  }
}
