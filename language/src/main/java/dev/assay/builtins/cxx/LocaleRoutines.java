package dev.assay.builtins.cxx;

import static dev.assay.builtins.abi.Routine.action;
import static dev.assay.builtins.abi.Routine.returningFirst;

import dev.assay.builtins.abi.Arguments;
import dev.assay.builtins.abi.Guest;
import dev.assay.builtins.abi.Routine;
import dev.assay.builtins.abi.Routines;
import dev.assay.builtins.abi.Variable;
import dev.assay.builtins.format.CharacterClass;
import dev.assay.builtins.libc.CalendarRoutines;
import dev.assay.ir.PointerType;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Values;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** {@code std::locale} and the members of its facets. The only locale is the classic one. */
final class LocaleRoutines implements Routines {
  private final Guest guest;
  private final StringStorage strings;

  LocaleRoutines(Guest guest, StringStorage strings) {
    this.guest = guest;
    this.strings = strings;
  }

  @Override
  public @Nullable Routine find(String name) {
    for (Facet facet : Facet.values()) {
      if (name.startsWith("_ZSt9use_facetI" + facet.typeName() + "E")
          || name.startsWith("_ZSt15__try_use_facetI" + facet.typeName() + "E")) {
        return _ -> facet.object(guest);
      }
      if (name.startsWith("_ZSt9has_facetI" + facet.typeName() + "E")) {
        return _ -> true;
      }
      String member = Member.of(name, facet.mangled).name();
      if (!member.isEmpty()) {
        return facetMember(member.startsWith("do_") ? member.substring(3) : member);
      }
    }
    if (name.equals("_ZNKSt6locale2id5_M_idEv")) {
      return a -> index(a.pointer(0));
    }
    Member member = Member.of(name, "St6locale");
    return switch (member.name()) {
      case "C", "aS" ->
          switch (member.parameters()) {
            case "v", "RKS_" -> returningFirst(a -> Facet.installClassic(guest, a.pointer(0)));
            case "PKc" ->
                returningFirst(a -> constructNamed(a.pointer(0), guest.string(a.pointer(1))));
            default -> null;
          };
      case "D" -> a -> a.pointer(0);
      case "global" -> action(a -> Facet.installClassic(guest, a.pointer(0)));
      case "classic" ->
          _ ->
              guest.object(
                  "std::locale::classic()", 8, place -> Facet.installClassic(guest, place));
      case "eq" -> _ -> true;
      case "name" -> action(a -> strings.construct(a.pointer(0), "C"));
      default -> null;
    };
  }

  @Override
  public @Nullable Variable variable(String symbol) {
    for (Facet facet : Facet.values()) {
      if (symbol.equals(facet.idSymbol())) {
        return new Variable(8, _ -> {});
      }
    }
    return null;
  }

  private int index(Pointer id) {
    for (Facet facet : Facet.values()) {
      if (Member.symbolOf(id).equals(facet.idSymbol())) {
        return facet.install(guest);
      }
    }
    throw Fault.unsupported("a locale facet of the program's own");
  }

  private void constructNamed(Pointer locale, String name) {
    if (!List.of("", "C", "POSIX").contains(name)) {
      throw Fault.unsupported("the locale \"" + name + "\"");
    }
    Facet.installClassic(guest, locale);
  }

  /** The facets' members have different names, so one switch serves them all. */
  private @Nullable Routine facetMember(String name) {
    return switch (name) {
      case "toupper" -> a -> convert(a, CharacterClass::toUpper);
      case "tolower" -> a -> convert(a, CharacterClass::toLower);
      case "widen", "narrow" ->
          a ->
              a.count() > 3
                  ? copy(a.pointer(1), a.pointer(2), a.pointer(a.count() - 1))
                  : (Object) a.unsigned(1);
      case "decimal_point" -> _ -> (int) '.';
      case "thousands_sep" -> _ -> (int) ',';
      case "grouping" -> action(a -> strings.construct(a.pointer(0), ""));
      case "truename" -> action(a -> strings.construct(a.pointer(0), "true"));
      case "falsename" -> action(a -> strings.construct(a.pointer(0), "false"));
      case "compare" -> a -> Integer.signum(range(a, 1).compareTo(range(a, 3)));
      case "transform" -> action(a -> strings.construct(a.pointer(0), range(a, 2)));
      case "put" -> this::putTime;
      default -> null;
    };
  }

  private Object convert(Arguments arguments, IntUnaryOperator conversion) {
    if (arguments.count() == 2) {
      return conversion.applyAsInt(arguments.character(1));
    }
    StringBuilder converted = new StringBuilder();
    range(arguments, 1).chars().map(conversion).forEach(converted::appendCodePoint);
    guest.write(arguments.pointer(1), converted.toString());
    return arguments.pointer(2);
  }

  private Pointer copy(Pointer start, Pointer end, Pointer destination) {
    guest.memory().copy(destination, start, end.address() - start.address(), true);
    return end;
  }

  /**
   * The output iterator is a buffer and a flag for failure; the last arguments are the time and the
   * format.
   */
  private Object putTime(Arguments arguments) {
    if (!(arguments.type(1) instanceof PointerType)) {
      throw Fault.unsupported("std::time_put on this target");
    }
    String text = CalendarRoutines.fields(guest, arguments.pointer(5)).format(range(arguments, 6));
    return new Object[] {
      arguments.pointer(1), Values.of(!new StreamBuffer(guest, arguments.pointer(1)).write(text))
    };
  }

  private String range(Arguments arguments, int first) {
    return guest.bytes(
        arguments.pointer(first),
        arguments.pointer(first + 1).address() - arguments.pointer(first).address());
  }
}
