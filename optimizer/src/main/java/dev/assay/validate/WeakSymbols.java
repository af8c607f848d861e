package dev.assay.validate;

import dev.assay.ir.Constant;
import dev.assay.ir.Function;
import dev.assay.ir.GlobalValue;
import dev.assay.ir.Instruction;
import dev.assay.ir.Linkage;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The ways in which a linker may leave out the {@code extern_weak} symbols that a function names.
 */
final class WeakSymbols {
  private static final int MAX_SINGLED_OUT = 3;

  private WeakSymbols() {}

  /** All of them, and then each of the first few alone. */
  static List<Set<String>> absences(Function function) {
    Set<String> names = new LinkedHashSet<>();
    for (Instruction instruction : function.instructions()) {
      for (int i = 0; i < instruction.operandCount(); i++) {
        if (instruction.operand(i) instanceof Constant constant) {
          collect(constant, names);
        }
      }
    }
    return names.isEmpty()
        ? List.of()
        : Stream.concat(Stream.of(names), names.stream().limit(MAX_SINGLED_OUT).map(Set::of))
            .distinct()
            .toList();
  }

  private static void collect(Constant constant, Set<String> names) {
    if (constant instanceof GlobalValue global && global.linkage() == Linkage.EXTERN_WEAK) {
      names.add(global.name());
    }
    constant.parts().forEach(part -> collect(part, names));
  }
}
