package dev.assay.validate.input;

import dev.assay.arith.WideInt;
import dev.assay.ir.CallSite;
import dev.assay.ir.Constant;
import dev.assay.ir.FloatConstant;
import dev.assay.ir.Function;
import dev.assay.ir.GlobalVariable;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntConstant;
import dev.assay.ir.Switch;
import dev.assay.ir.Value;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * What the two functions mention, and so may treat specially.
 *
 * @param symbols the globals that a caller could pass a pointer to
 */
public record Dictionary(List<WideInt> integers, List<Double> floats, List<String> symbols) {
  private static final int MAX_ENTRIES = 256;

  public static Dictionary of(List<Function> functions) {
    Set<WideInt> integers = new LinkedHashSet<>();
    Set<Double> floats = new LinkedHashSet<>();
    Set<String> symbols = new LinkedHashSet<>();
    Consumer<Constant> note =
        constant -> {
          switch (constant) {
            case IntConstant integer when integer.type().bits() > 1 ->
                integers.add(integer.value());
            case FloatConstant real when real.format().isSupported() -> floats.add(real.toDouble());
            case GlobalVariable variable when !variable.linkage().isLocal() ->
                symbols.add(variable.name());
            default -> {}
          }
        };
    for (Function function : functions) {
      for (Instruction instruction : function.instructions()) {
        for (int i = 0; i < instruction.operandCount(); i++) {
          Value operand = instruction.operand(i);
          if (operand instanceof Function named) {
            boolean called = instruction instanceof CallSite call && call.callee().equals(named);
            if (!called && named.isDeclaration()) {
              symbols.add(named.name());
            }
          } else if (operand instanceof Constant constant) {
            visit(constant, note);
          }
        }
        if (instruction instanceof Switch choice) {
          IntStream.range(0, choice.caseCount()).mapToObj(choice::caseValue).forEach(note);
        }
      }
    }
    return new Dictionary(first(integers), first(floats), first(symbols));
  }

  private static void visit(Constant constant, Consumer<Constant> note) {
    note.accept(constant);
    for (Constant part : constant.parts()) {
      visit(part, note);
    }
  }

  private static <T> List<T> first(Set<T> entries) {
    return List.copyOf(entries).subList(0, Math.min(entries.size(), MAX_ENTRIES));
  }
}
