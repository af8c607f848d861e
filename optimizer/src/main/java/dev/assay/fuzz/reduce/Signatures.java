package dev.assay.fuzz.reduce;

import dev.assay.ir.Argument;
import dev.assay.ir.AttributeKind;
import dev.assay.ir.AttributeSet;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Builder;
import dev.assay.ir.CallSite;
import dev.assay.ir.Constant;
import dev.assay.ir.Constants;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.ir.Phi;
import dev.assay.ir.Return;
import dev.assay.ir.Terminator;
import dev.assay.ir.Type;
import dev.assay.transform.edit.DeadCode;
import dev.assay.transform.edit.Edges;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The simplifications that change a function's type: a computation becomes an argument, or an
 * intermediate value the result. They apply to functions that nothing calls.
 */
final class Signatures {
  private Signatures() {}

  static @Nullable Runnable passAsArgument(Instruction instruction) {
    Function function = instruction.function();
    if (!instruction.hasUses() || !instruction.type().isSized()) {
      return null;
    }
    return unlessCalled(
        function,
        () -> {
          Argument argument = function.addArgument(instruction.type());
          argument.setName(instruction.name().isEmpty() ? "x" : instruction.name() + ".in");
          function.setAttributes(
              function
                  .attributes()
                  .withParameter(argument.index(), AttributeSet.EMPTY.with(AttributeKind.NOUNDEF)));
          Edits.replaceNow(instruction, argument);
        });
  }

  /** Returns a value right after it is computed, and zero on the paths that do not get there. */
  static @Nullable Runnable returnInstead(Instruction instruction) {
    Function function = instruction.function();
    if (!Edits.isPlainData(instruction.type()) || instruction instanceof Terminator) {
      return null;
    }
    return unlessCalled(
        function,
        () -> {
          returnEverywhere(function, Constants.zero(instruction.type()));
          if (instruction.isAttached()) {
            BasicBlock block = instruction.block();
            block.splitBefore(
                instruction instanceof Phi
                    ? block.firstNonPhi()
                    : Objects.requireNonNull(instruction.next()),
                "");
            Edges.replaceTerminator(block, new Return(instruction));
            DeadCode.removeUnreachableBlocks(function);
          }
          DeadCode.sweep(function);
        });
  }

  static List<Runnable> returnNothing(Function function) {
    return function.returnType().isVoid()
        ? List.of()
        : List.of(
            unlessCalled(
                function,
                () -> {
                  returnEverywhere(function, null);
                  DeadCode.sweep(function);
                }));
  }

  /** An argument that is used gives way to an earlier one of its type. */
  static List<Runnable> dropArguments(Function function) {
    List<Argument> unusedFirst =
        function.arguments().reversed().stream()
            .sorted(Comparator.comparing(Argument::hasUses))
            .toList();
    return unusedFirst.stream()
        .map(
            argument ->
                unlessCalled(
                    function,
                    () -> {
                      function.arguments().stream()
                          .filter(
                              other ->
                                  other != argument
                                      && other.hasUses()
                                      && other.type().equals(argument.type()))
                          .findFirst()
                          .ifPresent(argument::replaceAllUsesWith);
                      if (!argument.hasUses()) {
                        function.removeArgument(argument);
                      }
                    }))
        .toList();
  }

  private static void returnEverywhere(Function function, @Nullable Constant value) {
    function.setReturnType(value == null ? Type.VOID : value.type());
    for (BasicBlock block : function.blocks()) {
      if (block.terminator() instanceof Return old) {
        Builder.before(old).ret(value);
        old.erase();
      }
    }
  }

  private static Runnable unlessCalled(Function function, Runnable action) {
    return () -> {
      if (function.module().definitions().stream()
          .flatMap(caller -> caller.instructions().stream())
          .noneMatch(
              instruction ->
                  instruction instanceof CallSite call && call.callee().equals(function))) {
        action.run();
      }
    };
  }
}
