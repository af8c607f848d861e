package dev.assay.builtins.cxx;

import dev.assay.builtins.abi.Guest;
import dev.assay.builtins.abi.Variable;
import dev.assay.builtins.abi.Variables;
import dev.assay.runtime.Pointer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@code type_info} objects that the runtime defines, and the virtual tables of all such. */
final class TypeDescriptions {
  private static final List<String> FUNDAMENTAL =
      List.of("v b w c a h s t i j l m x y n o f d e g Dn Du Ds Di".split(" ", -1));
  private static final int VIRTUAL_TABLE_WORDS = 11;

  private final Guest guest;
  private final Variables variables;

  TypeDescriptions(Guest guest, Variables variables) {
    this.guest = guest;
    this.variables = variables;
  }

  @Nullable Variable variable(String symbol) {
    int word = guest.platform().wordBytes();
    if (symbol.startsWith("_ZTVN10__cxxabiv1")) {
      return new Variable(VIRTUAL_TABLE_WORDS * word, _ -> {});
    }
    if (symbol.equals("_ZSt7nothrow")) {
      return new Variable(1, _ -> {});
    }
    String type = symbol.startsWith("_ZTI") ? symbol.substring(4) : "";
    String pointee = type.substring(type.startsWith("PK") ? 2 : type.startsWith("P") ? 1 : 0);
    if (FUNDAMENTAL.contains(type)) {
      return new Variable(2 * word, place -> start(place, TypeInfo.FUNDAMENTAL, type));
    }
    if (FUNDAMENTAL.contains(pointee)) {
      return new Variable(
          4 * word,
          place -> {
            start(place, TypeInfo.POINTER, type);
            guest.storeInt(guest.word(place, 2), type.startsWith("PK") ? 1 : 0);
            guest.storePointer(guest.word(place, 3), variables.address("_ZTI" + pointee));
          });
    }
    for (ExceptionClass known : ExceptionClass.values()) {
      if (known.mangled().equals(type)) {
        return new Variable(3 * word, place -> describe(place, known));
      }
    }
    return null;
  }

  private void describe(Pointer place, ExceptionClass type) {
    ExceptionClass base = type.base();
    start(place, base == null ? TypeInfo.CLASS : TypeInfo.SINGLE_BASE, type.mangled());
    if (base != null) {
      guest.storePointer(guest.word(place, 2), variables.address("_ZTI" + base.mangled()));
    }
  }

  private void start(Pointer place, String virtualTable, String name) {
    guest.storePointer(place, guest.word(variables.address(virtualTable), 2));
    guest.storePointer(guest.word(place, 1), guest.literal(name));
  }
}
