package dev.assay.builtins.cxx;

import dev.assay.builtins.format.Lookahead;
import dev.assay.builtins.format.ParsedInteger;
import dev.assay.ir.GlobalValue;
import dev.assay.runtime.Pointer;
import java.util.List;

/**
 * The mangled name of a member function, taken apart.
 *
 * @param name an identifier, or a two-letter code such as {@code ix} for {@code operator[]}; all
 *     constructors are {@code C} and all destructors but the deleting one {@code D}
 * @param parameters the rest of the symbol
 * @param onRvalue whether it is qualified with {@code &&}
 */
record Member(String name, String parameters, boolean onRvalue) {
  private static final Member NONE = new Member("", "", false);

  /** A member with an empty name, unless the symbol belongs to the class that is mangled so. */
  static Member of(String symbol, String owner) {
    int start =
        symbol.startsWith("_ZNKR")
            ? 5
            : symbol.startsWith("_ZNK") || symbol.startsWith("_ZNO") ? 4 : 3;
    if (!symbol.startsWith("_ZN") || !symbol.startsWith(owner, start)) {
      return NONE;
    }
    String rest = symbol.substring(start + owner.length());
    ParsedInteger length = ParsedInteger.parse(Lookahead.of(rest), 10, false);
    long end = length.length() + (length.length() == 0 ? 2 : length.value(32, false));
    if (end >= rest.length()) {
      return NONE;
    }
    String name = rest.substring(length.length(), (int) end);
    boolean special = List.of("C1", "C2", "D1", "D2").contains(name);
    return new Member(
        special ? name.substring(0, 1) : name,
        rest.substring((int) end + (rest.startsWith("E", (int) end) ? 1 : 0)),
        symbol.startsWith("_ZNO"));
  }

  /** A class's name as it stands alone, where one in a nested scope needs brackets. */
  static String typeName(String mangled) {
    boolean nested =
        mangled.startsWith("St7__cxx11")
            || mangled.startsWith("St3_V2")
            || mangled.startsWith("St8ios_base7");
    return nested ? "N".concat(mangled).concat("E") : mangled;
  }

  /** The symbol that an object was made for, whether by the module or by the library. */
  static String symbolOf(Pointer pointer) {
    Object origin = pointer.object().origin();
    return origin instanceof GlobalValue global
        ? global.name()
        : origin instanceof String name ? name : "";
  }
}
