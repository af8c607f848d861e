package dev.assay.builtins;

import dev.assay.builtins.abi.Routine;

/** The other names under which glibc's headers call a function. */
final class GlibcNames {
  private GlibcNames() {}

  /**
   * The standard name for {@code __isoc99_scanf}, {@code getc_unlocked} or {@code __memcpy_chk}.
   */
  static String plain(String symbol) {
    if (symbol.startsWith("__isoc99_") || symbol.startsWith("__isoc23_")) {
      return symbol.substring("__isoc99_".length());
    }
    String name =
        isFortified(symbol) ? symbol.substring(2, symbol.length() - "_chk".length()) : symbol;
    return name.endsWith("_unlocked")
        ? name.substring(0, name.length() - "_unlocked".length())
        : name;
  }

  /** Drops a fortified function's extra arguments: every access is checked exactly anyway. */
  static Routine adapt(String symbol, Routine routine) {
    if (!isFortified(symbol)) {
      return routine;
    }
    return switch (plain(symbol)) {
      case "printf", "vprintf", "wprintf", "vwprintf" -> a -> routine.run(a.without(0, 1));
      case "fprintf",
          "vfprintf",
          "fwprintf",
          "vfwprintf",
          "dprintf",
          "vdprintf",
          "asprintf",
          "vasprintf",
          "fgets",
          "fread" ->
          a -> routine.run(a.without(1, 1));
      case "sprintf", "vsprintf" -> a -> routine.run(a.without(1, 2));
      case "snprintf", "vsnprintf", "swprintf", "vswprintf" -> a -> routine.run(a.without(2, 2));
      default -> routine;
    };
  }

  private static boolean isFortified(String symbol) {
    return symbol.startsWith("__") && symbol.endsWith("_chk") && symbol.length() > 6;
  }
}
