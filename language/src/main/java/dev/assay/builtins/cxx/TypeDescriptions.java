package dev.assay.builtins.cxx;

import dev.assay.builtins.abi.Allocator;
import dev.assay.builtins.abi.Arguments;
import dev.assay.builtins.abi.Guest;
import dev.assay.builtins.abi.Routine;
import dev.assay.builtins.abi.Routines;
import dev.assay.builtins.abi.Variable;
import dev.assay.ir.Names;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Pointer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The {@code type_info} objects that the runtime defines, the virtual tables of all such, and their
 * names in C++.
 */
final class TypeDescriptions implements Routines {
  private static final List<String> FUNDAMENTAL =
      List.of("v b w c a h s t i j l m x y n o f d e g Dn Du Ds Di".split(" ", -1));
  private static final int VIRTUAL_TABLE_WORDS = 11;
  private static final String STREAM_STATE = "St9basic_iosIcSt11char_traitsIcEE";
  private static final String FACET = "NSt6locale5facetE";

  // The word after a base: its offset above eight bits of flags. A virtual base has the place of
  // its offset.
  private static final long PUBLIC_BASE = 2;
  private static final long VIRTUAL_STREAM_STATE = -24 << 8 | 3;

  private final Guest guest;

  TypeDescriptions(Guest guest) {
    this.guest = guest;
  }

  @Override
  public @Nullable Routine find(String name) {
    return name.equals("__cxa_demangle") ? this::demangle : null;
  }

  /** The parameters are the name, a block that may be reused, that block's size, and a status. */
  private Pointer demangle(Arguments arguments) {
    String mangled = guest.string(arguments.pointer(0));
    String name = TypeNames.demangle(mangled);
    if (name == null) {
      throw Fault.unsupported("demangling " + Names.quoted(mangled));
    }
    Pointer block = arguments.pointer(1);
    if (!block.isNull() && guest.loadWord(arguments.pointer(2)) > name.length()) {
      guest.writeString(block, name);
    } else {
      Allocator.MALLOC.free(guest.machine().heap(), block);
      block = guest.duplicate(name);
      if (!arguments.pointer(2).isNull()) {
        guest.storeWord(arguments.pointer(2), name.length() + 1L);
      }
    }
    if (!arguments.pointer(3).isNull()) {
      guest.storeInt(arguments.pointer(3), block.isNull() ? -1 : 0);
    }
    return block;
  }

  @Override
  public @Nullable Variable variable(String symbol) {
    int word = guest.platform().wordBytes();
    if (symbol.startsWith("_ZTVN10__cxxabiv1")) {
      return new Variable(VIRTUAL_TABLE_WORDS * word, _ -> {});
    }
    if (!symbol.startsWith("_ZTI")) {
      return null;
    }
    String type = symbol.substring(4);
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
            guest.storePointer(guest.word(place, 3), guest.variable("_ZTI" + pointee));
          });
    }
    List<String> bases = basesOf(type);
    return bases == null ? null : new Variable(8 * word, place -> describe(place, type, bases));
  }

  /** Null for a class that is not the library's. */
  private static @Nullable List<String> basesOf(String type) {
    for (ExceptionClass known : ExceptionClass.values()) {
      if (known.typeName().equals(type)) {
        ExceptionClass base = known.base();
        return base == null ? List.of() : List.of(base.typeName());
      }
    }
    for (StreamClass known : StreamClass.values()) {
      if (known.typeName().equals(type) && !known.buffer.isEmpty()) {
        return List.of(known.isBoth() ? "Sd" : known.mode == StreamBuffers.IN ? "Si" : "So");
      }
    }
    for (Facet known : Facet.values()) {
      if (known.typeName().equals(type)) {
        return List.of(FACET);
      }
    }
    return switch (type) {
      case "Sd" -> List.of("Si", "So");
      case "Si", "So" -> List.of(STREAM_STATE);
      case STREAM_STATE -> List.of("St8ios_base");
      case "N" + StringBuffers.CLASS + "E", FileBuffers.CLASS -> List.of(StreamBuffer.CLASS);
      case "St8ios_base",
          StreamBuffer.CLASS,
          FACET,
          "N" + ErrorCategories.CLASS + "E",
          "St16nested_exception",
          "N10__cxxabiv115__forced_unwindE" ->
          List.of();
      default -> null;
    };
  }

  private void describe(Pointer place, String type, List<String> bases) {
    if (bases.size() < 2 && !bases.contains(STREAM_STATE)) {
      start(place, bases.isEmpty() ? TypeInfo.CLASS : TypeInfo.SINGLE_BASE, type);
      bases.forEach(
          base -> guest.storePointer(guest.word(place, 2), guest.variable("_ZTI" + base)));
      return;
    }
    start(place, TypeInfo.MANY_BASES, type);
    guest.storeInt(guest.word(place, 2).plus(4), bases.size());
    for (int i = 0; i < bases.size(); i++) {
      Pointer entry = guest.word(guest.word(place, 2).plus(8), 2L * i);
      guest.storePointer(entry, guest.variable("_ZTI" + bases.get(i)));
      guest.storeWord(
          guest.word(entry, 1),
          bases.contains(STREAM_STATE)
              ? VIRTUAL_STREAM_STATE
              : ((long) i * StreamClass.INPUT_SIZE) << 8 | PUBLIC_BASE);
    }
  }

  private void start(Pointer place, String virtualTable, String name) {
    guest.storePointer(place, guest.word(guest.variable(virtualTable), 2));
    guest.storePointer(guest.word(place, 1), guest.literal(name));
  }
}
