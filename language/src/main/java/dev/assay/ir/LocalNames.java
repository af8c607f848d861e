package dev.assay.ir;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The names in use in one function, shared by its arguments, blocks and instructions. */
final class LocalNames {
  private final Function function;

  /** Null in a copy until a name is needed: most copies are only read. */
  private @Nullable Map<String, Object> owners = new HashMap<>();

  private int lastSuffix;

  LocalNames(Function function) {
    this.function = function;
  }

  /** Gives {@code owner} the wanted name, or that with a number added, and returns it. */
  String rename(Object owner, String current, String wanted) {
    if (current.equals(wanted)) {
      return current;
    }
    Map<String, Object> table = table();
    release(current);
    String name = wanted;
    while (!name.isEmpty() && table.putIfAbsent(name, owner) != null) {
      name = wanted + ++lastSuffix;
    }
    return name;
  }

  void release(String name) {
    if (owners != null && !name.isEmpty()) {
      owners.remove(name);
    }
  }

  @Nullable Object find(String name) {
    return table().get(name);
  }

  /** Forgets the table, to rebuild it on demand from a body whose names are already unique. */
  void invalidate() {
    owners = null;
  }

  private Map<String, Object> table() {
    Map<String, Object> table = owners;
    if (table == null) {
      table = new HashMap<>();
      for (Argument argument : function.arguments()) {
        table.put(argument.name, argument);
      }
      for (BasicBlock block : function.blocks()) {
        table.put(block.name, block);
        for (Instruction instruction : block) {
          table.put(instruction.name, instruction);
        }
      }
      table.remove("");
      owners = table;
    }
    return table;
  }
}
