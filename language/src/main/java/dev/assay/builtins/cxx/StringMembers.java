package dev.assay.builtins.cxx;

import static dev.assay.builtins.abi.Routine.action;
import static dev.assay.builtins.abi.Routine.returningFirst;

import dev.assay.builtins.abi.Arguments;
import dev.assay.builtins.abi.Guest;
import dev.assay.builtins.abi.Routine;
import dev.assay.builtins.abi.Routines;
import dev.assay.builtins.abi.Variable;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Values;
import dev.assay.runtime.Violation;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The public members of {@code std::string}, which before C++20 are compiled into libstdc++.
 *
 * <p>Most have many overloads that differ only in how some text is given. The parameters are
 * spelled one letter each: {@code s} string, {@code o} string to move from, {@code p} pointer,
 * {@code i} iterator, {@code m} size, {@code c} character, {@code l} initializer list, {@code w}
 * view.
 */
final class StringMembers implements Routines {
  private static final long NOT_FOUND = -1;

  private final Guest guest;
  private final StringStorage strings;

  StringMembers(Guest guest, StringStorage strings) {
    this.guest = guest;
    this.strings = strings;
  }

  /** The text that the arguments from {@code index} on stand for. */
  @FunctionalInterface
  private interface Source {
    String read(Arguments arguments, int index);
  }

  @Override
  public @Nullable Routine find(String name) {
    Member member = Member.of(name, StringStorage.CLASS);
    return switch (member.name()) {
      case "" -> null;
      case "D" -> returningFirst(a -> strings.dispose(a.pointer(0)));
      case "size", "length" -> a -> strings.length(a.pointer(0));
      case "capacity" -> a -> strings.capacity(a.pointer(0));
      case "max_size" -> _ -> StringStorage.MAX_SIZE;
      case "empty" -> a -> strings.length(a.pointer(0)) == 0;
      case "data", "c_str", "begin", "cbegin", "front" -> a -> strings.data(a.pointer(0));
      case "end", "cend" -> a -> end(a.pointer(0));
      case "back" -> a -> element(a.pointer(0), strings.length(a.pointer(0)) - 1);
      case "rbegin", "crbegin" -> action(a -> guest.storePointer(a.pointer(0), end(a.pointer(1))));
      case "rend", "crend" ->
          action(a -> guest.storePointer(a.pointer(0), strings.data(a.pointer(1))));
      case "ix" -> a -> element(a.pointer(0), a.unsigned(1));
      case "at" -> a -> at(a.pointer(0), a.unsigned(1));
      case "cv" -> a -> new Object[] {strings.length(a.pointer(0)), strings.data(a.pointer(0))};
      case "get_allocator" -> _ -> Values.VOID;
      case "clear" -> action(a -> strings.setLength(a.pointer(0), 0));
      case "pop_back" ->
          action(a -> strings.setLength(a.pointer(0), strings.length(a.pointer(0)) - 1));
      case "resize" ->
          action(a -> resize(a.pointer(0), a.unsigned(1), a.count() > 2 ? a.character(2) : '\0'));
      case "reserve", "shrink_to_fit" -> action(a -> reserve(a));
      case "swap" -> action(a -> swap(a.pointer(0), a.pointer(1)));
      case "substr" ->
          action(
              a ->
                  strings.construct(
                      a.pointer(0),
                      strings.part(
                          a.pointer(1), a.unsigned(2), a.unsigned(3), "basic_string::substr")));
      case "copy" -> this::copyOut;
      default -> overloaded(member.name(), spell(member.parameters()));
    };
  }

  @Override
  public @Nullable Variable variable(String name) {
    return name.equals("_ZN" + StringStorage.CLASS + "4nposE")
        ? new Variable(8, place -> guest.storeWord(place, NOT_FOUND))
        : null;
  }

  private static String spell(String parameters) {
    return parameters
        .replaceAll("N9__gnu_cxx17__normal_iteratorIPK?cS4_EE", "i")
        .replace("St16initializer_listIcE", "l")
        .replace("NS4_12__sv_wrapperE", "w")
        .replace("RKS3_", "")
        .replace("RKS4_", "s")
        .replace("OS4_", "o")
        .replaceAll("PK?c", "p")
        // What is left of the back references repeats a pointer or an iterator.
        .replaceAll("S[5-9A-F]_", "i")
        .replace("v", "");
  }

  private @Nullable Routine overloaded(String name, String shape) {
    return switch (name) {
      case "C" ->
          shape.equals("o")
              ? returningFirst(a -> strings.constructByMove(a.pointer(0), a.pointer(1)))
              : taking(shape, "basic_string::basic_string", strings::construct);
      case "aS", "assign" ->
          shape.equals("o")
              ? returningFirst(a -> moveInto(a.pointer(0), a.pointer(1)))
              : taking(shape, "basic_string::assign", strings::assign);
      case "pL", "append", "push_back" -> taking(shape, "basic_string::append", strings::append);
      case "insert" -> editing(shape, 1, "basic_string::insert");
      case "replace" -> editing(shape, 2, "basic_string::replace");
      case "erase" ->
          shape.equals("i")
              ? a -> eraseOne(a.pointer(0), a.pointer(1))
              : editing(shape, 2, "basic_string::erase");
      case "compare" -> comparing(shape);
      case "find",
          "rfind",
          "find_first_of",
          "find_last_of",
          "find_first_not_of",
          "find_last_not_of" ->
          a -> search(name, a, shape);
      default -> null;
    };
  }

  private @Nullable Source source(String shape, String function) {
    return switch (shape) {
      case "" -> (_, _) -> "";
      case "s" -> (a, i) -> strings.text(a.pointer(i));
      case "sm" -> (a, i) -> strings.part(a.pointer(i), a.unsigned(i + 1), -1, function);
      case "smm" ->
          (a, i) -> strings.part(a.pointer(i), a.unsigned(i + 1), a.unsigned(i + 2), function);
      case "p" -> (a, i) -> guest.string(a.pointer(i));
      case "pm", "im", "l" -> (a, i) -> strings.text(a.pointer(i), a.unsigned(i + 1));
      case "w" -> (a, i) -> strings.text(a.pointer(i + 1), a.unsigned(i));
      case "ii", "pi" ->
          (a, i) -> strings.text(a.pointer(i), a.pointer(i + 1).address() - a.pointer(i).address());
      case "i" -> (a, i) -> guest.string(a.pointer(i));
      case "c" -> (a, i) -> String.valueOf(a.character(i));
      case "mc" -> (a, i) -> strings.repeat(a.character(i + 1), a.unsigned(i));
      default -> null;
    };
  }

  private @Nullable Routine taking(
      String shape, String function, BiConsumer<Pointer, String> body) {
    Source source = source(shape, function);
    return source == null
        ? null
        : returningFirst(a -> body.accept(a.pointer(0), source.read(a, 1)));
  }

  /** The first {@code bounds} parameters give a place or a range, by index or by iterator. */
  private @Nullable Routine editing(String shape, int bounds, String function) {
    Source source = shape.length() < bounds ? null : source(shape.substring(bounds), function);
    if (source == null) {
      return null;
    }
    boolean byIterator = shape.startsWith("i");
    return a -> {
      Pointer string = a.pointer(0);
      long position =
          strings.checked(
              string,
              byIterator ? a.pointer(1).address() - strings.data(string).address() : a.unsigned(1),
              function);
      long count =
          bounds == 1
              ? 0
              : byIterator ? a.pointer(2).address() - a.pointer(1).address() : a.unsigned(2);
      strings.splice(
          string, position, strings.limit(string, position, count), source.read(a, 1 + bounds));
      return byIterator && !function.endsWith("replace")
          ? strings.data(string).plus(position)
          : string;
    };
  }

  private Pointer eraseOne(Pointer string, Pointer iterator) {
    strings.splice(string, iterator.address() - strings.data(string).address(), 1, "");
    return iterator;
  }

  private @Nullable Routine comparing(String shape) {
    String function = "basic_string::compare";
    boolean partial = shape.startsWith("mm");
    Source source = source(partial ? shape.substring(2) : shape, function);
    if (source == null) {
      return null;
    }
    return a ->
        partial
            ? strings
                .part(a.pointer(0), a.unsigned(1), a.unsigned(2), function)
                .compareTo(source.read(a, 3))
            : strings.text(a.pointer(0)).compareTo(source.read(a, 1));
  }

  /** Here the position comes between a pointer and its count. */
  private long search(String name, Arguments arguments, String shape) {
    String wanted =
        switch (shape) {
          case "sm" -> strings.text(arguments.pointer(1));
          case "pm" -> guest.string(arguments.pointer(1));
          case "pmm" -> strings.text(arguments.pointer(1), arguments.unsigned(3));
          default -> String.valueOf(arguments.character(1));
        };
    boolean backward = name.equals("rfind") || name.contains("last");
    boolean anyOf = name.endsWith("of");
    boolean inside = !name.contains("not");
    Pointer data = strings.data(arguments.pointer(0));
    long last = strings.length(arguments.pointer(0)) - (anyOf ? 1 : wanted.length());
    long start = arguments.unsigned(2) < 0 ? Long.MAX_VALUE : arguments.unsigned(2);
    for (long i = backward ? Math.min(start, last) : start;
        i >= 0 && i <= last;
        i += backward ? -1 : 1) {
      if (anyOf
          ? (wanted.indexOf(guest.memory().readByte(data, i)) >= 0) == inside
          : occursAt(data, i, wanted)) {
        return i;
      }
    }
    return NOT_FOUND;
  }

  private boolean occursAt(Pointer data, long position, String wanted) {
    for (int i = 0; i < wanted.length(); i++) {
      if (guest.memory().readByte(data, position + i) != wanted.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  private Pointer end(Pointer string) {
    return strings.data(string).plus(strings.length(string));
  }

  private Pointer element(Pointer string, long index) {
    if (index < 0 || index > strings.length(string)) {
      throw Fault.undefined(
          Violation.OUT_OF_BOUNDS,
          "index " + index + " of a std::string of length " + strings.length(string));
    }
    return strings.data(string).plus(index);
  }

  private Pointer at(Pointer string, long index) {
    if (index < 0 || index >= strings.length(string)) {
      throw strings.outOfRange(string, "basic_string::at: __n", index, ">=");
    }
    return element(string, index);
  }

  private void resize(Pointer string, long length, char filler) {
    if (length >= 0 && length <= strings.length(string)) {
      strings.setLength(string, length);
    } else {
      strings.append(
          string, strings.repeat(filler, length < 0 ? length : length - strings.length(string)));
    }
  }

  private void reserve(Arguments arguments) {
    Pointer string = arguments.pointer(0);
    if (arguments.count() > 1) {
      strings.reserve(string, arguments.unsigned(1));
    } else if (strings.length(string) < strings.capacity(string)) {
      String text = strings.text(string);
      strings.dispose(string);
      strings.construct(string, text);
    }
  }

  private void moveInto(Pointer string, Pointer source) {
    if (strings.isLocal(source) || string.address() == source.address()) {
      strings.assign(string, strings.text(source));
      strings.setLength(source, 0);
    } else {
      strings.dispose(string);
      strings.constructByMove(string, source);
    }
  }

  private void swap(Pointer a, Pointer b) {
    Pointer spare = guest.object("used to swap strings", 32);
    if (a.address() != b.address()) {
      strings.constructByMove(spare, a);
      strings.constructByMove(a, b);
      strings.constructByMove(b, spare);
    }
  }

  private int copyOut(Arguments arguments) {
    String text =
        strings.part(
            arguments.pointer(0),
            arguments.unsigned(3),
            arguments.unsigned(2),
            "basic_string::copy");
    guest.write(arguments.pointer(1), text);
    return text.length();
  }
}
