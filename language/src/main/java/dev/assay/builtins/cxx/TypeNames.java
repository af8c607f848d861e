package dev.assay.builtins.cxx;

import dev.assay.builtins.format.CharacterClass;
import dev.assay.builtins.format.Lookahead;
import dev.assay.builtins.format.ParsedInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns the mangled name of a type into C++, spelled as libstdc++ spells it. It knows classes and
 * their templates, built-in types, pointers, arrays and functions, but no local or unnamed type.
 */
final class TypeNames {
  private static final int MAX_LENGTH = 2000;
  private static final int MAX_SPELLED_LENGTH = 1 << 20;
  private static final String CODES = "vwbcahstijlmxynofdegz";
  private static final List<String> BUILT_IN =
      List.of(
          "void",
          "wchar_t",
          "bool",
          "char",
          "signed char",
          "unsigned char",
          "short",
          "unsigned short",
          "int",
          "unsigned int",
          "long",
          "unsigned long",
          "long long",
          "unsigned long long",
          "__int128",
          "unsigned __int128",
          "float",
          "double",
          "long double",
          "__float128",
          "...");
  private static final Map<String, String> ABBREVIATIONS =
      Map.of(
          "Dn",
          "decltype(nullptr)",
          "Du",
          "char8_t",
          "Ds",
          "char16_t",
          "Di",
          "char32_t",
          "Sa",
          "std::allocator",
          "Si",
          "std::istream",
          "So",
          "std::ostream",
          "Sd",
          "std::iostream");
  private static final Map<String, String> LITERAL_SUFFIXES =
      Map.of(
          "int",
          "",
          "unsigned int",
          "u",
          "long",
          "l",
          "unsigned long",
          "ul",
          "long long",
          "ll",
          "unsigned long long",
          "ull");

  /**
   * A type is written around the place where a declarator would stand, as in {@code int (*)[3]}.
   */
  private record Spelling(String left, String right) {
    Spelling(String name) {
      this(name, "");
    }

    Spelling pointedToBy(String symbol) {
      return right.isEmpty() || right.startsWith(")")
          ? new Spelling(left + symbol, right)
          : new Spelling(left + (left.endsWith(" ") ? "(" : " (") + symbol, ")" + right);
    }

    @Override
    public String toString() {
      return left + right;
    }
  }

  private static final class Unknown extends Exception {
    private static final long serialVersionUID = 1L;
  }

  private final String mangled;

  /** What {@code S_}, {@code S0_} and so on stand for. */
  private final List<Spelling> seen = new ArrayList<>();

  private int at;

  private TypeNames(String mangled) {
    this.mangled = mangled;
  }

  /** Null if the name is not that of a type, or has a part that is not known here. */
  static @Nullable String demangle(String mangled) {
    try {
      TypeNames parser = new TypeNames(mangled);
      String name = mangled.length() > MAX_LENGTH ? null : parser.type().toString();
      return parser.at == mangled.length() ? name : null;
    } catch (Unknown _) {
      return null;
    }
  }

  private Spelling type() throws Unknown {
    int code = at < mangled.length() ? CODES.indexOf(mangled.charAt(at)) : -1;
    if (code >= 0) {
      at++;
      return new Spelling(BUILT_IN.get(code));
    }
    if (accept("N")) {
      Spelling name = firstName();
      while (!accept("E")) {
        name = remember(new Spelling(accept("I") ? instance(name) : name + "::" + identifier()));
      }
      return name;
    }
    Spelling compound = compound();
    if (compound != null) {
      return remember(compound);
    }
    Spelling name = firstName();
    return accept("I") ? remember(new Spelling(instance(name))) : name;
  }

  private @Nullable Spelling compound() throws Unknown {
    if (accept("P")) {
      return type().pointedToBy("*");
    }
    if (accept("R")) {
      return type().pointedToBy("&");
    }
    if (accept("O")) {
      return type().pointedToBy("&&");
    }
    if (accept("A")) {
      String length = digits();
      expect("_");
      Spelling element = type();
      return new Spelling(element.left, " [" + length + "]" + element.right.stripLeading());
    }
    if (accept("F")) {
      Spelling result = type();
      if (!result.right.isEmpty()) {
        throw new Unknown();
      }
      return new Spelling(result + " ", "(" + (accept("vE") ? "" : list()) + ")");
    }
    boolean isVolatile = accept("V");
    String qualifiers = (accept("K") ? " const" : "") + (isVolatile ? " volatile" : "");
    if (qualifiers.isEmpty()) {
      return null;
    }
    Spelling plain = type();
    return new Spelling(plain.left + qualifiers, plain.right);
  }

  private Spelling firstName() throws Unknown {
    String abbreviation =
        ABBREVIATIONS.get(mangled.substring(at, Math.min(at + 2, mangled.length())));
    if (abbreviation != null) {
      at += 2;
      return new Spelling(abbreviation);
    }
    if (accept("St")) {
      return remember(new Spelling("std::" + identifier()));
    }
    if (!accept("S")) {
      return remember(new Spelling(identifier()));
    }
    ParsedInteger number = ParsedInteger.parse(Lookahead.of(mangled.substring(at)), 36, false);
    at += number.length();
    expect("_");
    long index = number.length() == 0 ? 0 : number.value(31, false) + 1;
    if (index >= seen.size()) {
      throw new Unknown();
    }
    return seen.get((int) index);
  }

  private String instance(Spelling template) throws Unknown {
    String arguments = list();
    return template + "<" + arguments + (arguments.endsWith(">") ? " >" : ">");
  }

  /** Types, literals and packs of them, up to the closing {@code E}. */
  private String list() throws Unknown {
    List<String> items = new ArrayList<>();
    while (!accept("E")) {
      items.add(accept("J") ? list() : accept("L") ? literal() : type().toString());
    }
    items.removeIf(String::isEmpty);
    return String.join(", ", items);
  }

  private String literal() throws Unknown {
    String type = type().toString();
    String value = (accept("n") ? "-" : "") + digits();
    expect("E");
    if (type.equals("bool")) {
      return String.valueOf(!value.equals("0"));
    }
    return LITERAL_SUFFIXES.containsKey(type)
        ? value + LITERAL_SUFFIXES.get(type)
        : "(" + type + ")" + value;
  }

  private String identifier() throws Unknown {
    long length = ParsedInteger.parse(Lookahead.of(digits()), 10, false).value(31, false);
    if (length == 0 || length > mangled.length() - at) {
      throw new Unknown();
    }
    String name = mangled.substring(at, at + (int) length);
    at += name.length();
    return name.startsWith("_GLOBAL__N")
        ? "(anonymous namespace)"
        : accept("B") ? name + "[abi:" + identifier() + "]" : name;
  }

  private String digits() {
    int start = at;
    while (at < mangled.length() && CharacterClass.DIGIT.contains(mangled.charAt(at))) {
      at++;
    }
    return mangled.substring(start, at);
  }

  /** References to earlier parts can double a name at each step. */
  private Spelling remember(Spelling spelling) throws Unknown {
    if (spelling.left.length() + spelling.right.length() > MAX_SPELLED_LENGTH) {
      throw new Unknown();
    }
    seen.add(spelling);
    return spelling;
  }

  private boolean accept(String text) {
    boolean found = mangled.startsWith(text, at);
    at += found ? text.length() : 0;
    return found;
  }

  private void expect(String text) throws Unknown {
    if (!accept(text)) {
      throw new Unknown();
    }
  }
}
