package dev.assay.nodes;

import dev.assay.ir.Constant;
import dev.assay.ir.GlobalVariable;
import dev.assay.ir.IntConstant;
import dev.assay.ir.IrModule;
import dev.assay.ir.PointerType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/** Reads a module's tables of constructors and destructors. */
final class Structors {
  private static final long DEFAULT_PRIORITY = 65535;

  private record Entry(long priority, Constant function) {}

  private Structors() {}

  /** In the order in which they run. */
  static List<Constant> constructors(IrModule module) {
    return read(module, "llvm.global_ctors", ".init_array");
  }

  static List<Constant> destructors(IrModule module) {
    return read(module, "llvm.global_dtors", ".fini_array").reversed();
  }

  private static List<Constant> read(IrModule module, String table, String section) {
    List<Entry> entries = new ArrayList<>();
    for (GlobalVariable variable : module.variables()) {
      Constant initializer = variable.initializer();
      String place = Objects.requireNonNullElse(variable.section(), "");
      if (initializer != null && variable.name().equals(table)) {
        for (Constant row : initializer.parts()) {
          if (row.parts().size() > 1 && row.parts().getFirst() instanceof IntConstant priority) {
            entries.add(new Entry(priority.unsignedLong(), row.parts().get(1)));
          }
        }
      } else if (initializer != null && place.startsWith(section)) {
        String suffix = place.substring(section.length());
        long priority =
            suffix.matches("\\.\\d{1,9}") ? Long.parseLong(suffix.substring(1)) : DEFAULT_PRIORITY;
        (initializer.type().isAggregate() ? initializer.parts() : List.of(initializer))
            .forEach(function -> entries.add(new Entry(priority, function)));
      }
    }
    return entries.stream()
        .sorted(Comparator.comparingLong(Entry::priority))
        .map(Entry::function)
        .filter(function -> function.type() instanceof PointerType && !function.isZero())
        .toList();
  }
}
