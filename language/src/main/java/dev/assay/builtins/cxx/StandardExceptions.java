package dev.assay.builtins.cxx;

import static dev.assay.builtins.abi.Routine.returningFirst;

import dev.assay.builtins.abi.Guest;
import dev.assay.builtins.abi.Routine;
import dev.assay.builtins.abi.Routines;
import dev.assay.builtins.abi.Variable;
import dev.assay.builtins.io.Printer;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Unwind;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The members of the standard exception classes, and the {@code std::__throw_} functions. */
final class StandardExceptions implements Routines {
  private final Guest guest;
  private final Exceptions exceptions;

  StandardExceptions(Guest guest, Exceptions exceptions) {
    this.guest = guest;
    this.exceptions = exceptions;
  }

  @Override
  public @Nullable Routine find(String name) {
    return switch (name) {
      case "__cxa_bad_cast" -> thrower(ExceptionClass.BAD_CAST);
      case "__cxa_bad_typeid" -> thrower(ExceptionClass.BAD_TYPEID);
      case "__cxa_throw_bad_array_new_length" -> thrower(ExceptionClass.BAD_ARRAY_NEW_LENGTH);
      case "_ZSt24__throw_out_of_range_fmtPKcz" ->
          a -> {
            throw raise(
                ExceptionClass.OUT_OF_RANGE, new Printer(guest).print(a.pointer(0), a.from(1)));
          };
      case "_ZSt19__throw_regex_errorNSt15regex_constants10error_typeE" ->
          a -> {
            throw raise(
                ExceptionClass.REGEX_ERROR,
                regexProblem(a.integer(0)),
                error -> guest.storeInt(guest.word(error, 2), a.integer(0)));
          };
      default -> ofSomeClass(name);
    };
  }

  @Override
  public @Nullable Variable variable(String symbol) {
    for (ExceptionClass type : ExceptionClass.values()) {
      if (symbol.equals("_ZTV".concat(type.typeName()))) {
        return VirtualTable.of(guest, type.mangled(), List.of("D1Ev", "D0Ev", "4whatEv"));
      }
    }
    return null;
  }

  /** Makes an exception for the caller to throw. */
  Unwind raise(ExceptionClass type, String message) {
    return raise(type, message, _ -> {});
  }

  /** {@code complete} sets the two words that may follow the message. */
  Unwind raise(ExceptionClass type, String message, Consumer<Pointer> complete) {
    Pointer object = exceptions.allocate(4L * guest.platform().wordBytes());
    construct(type, object, message);
    complete.accept(object);
    return exceptions.raise(object, guest.variable("_ZTI" + type.typeName()), Pointer.NULL);
  }

  private @Nullable Routine ofSomeClass(String symbol) {
    for (ExceptionClass type : ExceptionClass.values()) {
      if (symbol.startsWith("_ZSt")
          && symbol.endsWith(
              "__throw_".concat(type.simpleName()).concat(type.hasMessage() ? "PKc" : "v"))) {
        return thrower(type);
      }
      Member member = Member.of(symbol, type.mangled());
      if (!member.name().isEmpty()) {
        return member(type, member);
      }
    }
    return null;
  }

  /** Programs print these, so they are worded as libstdc++ words them. */
  private static String regexProblem(int code) {
    String where = " in regular expression";
    return switch (code) {
      case 0 -> "Invalid collating element" + where;
      case 1 -> "Invalid character class" + where;
      case 2 -> "Invalid escape" + where;
      case 3 -> "Invalid back reference" + where;
      case 4 -> "Mismatched '[' and ']'" + where;
      case 5 -> "Mismatched '(' and ')'" + where;
      case 6 -> "Mismatched '{' and '}'" + where;
      case 7 -> "Invalid range in '{}'" + where;
      case 8 -> "Invalid character range" + where;
      case 9 -> "Insufficient memory to compile regular expression";
      case 10 -> "Invalid '?', '*', or '+'" + where;
      case 11 -> "Complexity of regex match exceeded implementation limits";
      case 12 -> "Insufficient memory to determine regex match";
      case 13 -> "Unexpected null character" + where;
      case 14 -> "Conflicting regex grammar options";
      default -> "regex error";
    };
  }

  private Routine thrower(ExceptionClass type) {
    return a -> {
      throw raise(type, type.hasMessage() ? guest.string(a.pointer(0)) : "");
    };
  }

  private @Nullable Routine member(ExceptionClass type, Member member) {
    return switch (member.name()) {
      // A failure also has a code, which ErrorCategories knows.
      case "C" ->
          type == ExceptionClass.FAILURE
              ? null
              : returningFirst(a -> construct(type, a.pointer(0), messageIn(member, a.pointer(1))));
      case "aS" ->
          returningFirst(
              a ->
                  guest.storePointer(
                      guest.word(a.pointer(0), 1), guest.literal(messageIn(member, a.pointer(1)))));
      case "D" -> a -> a.pointer(0);
      case "D0" -> Routine.action(a -> guest.machine().heap().free(a.pointer(0)));
      case "what" ->
          a ->
              type.hasMessage()
                  ? guest.loadPointer(guest.word(a.pointer(0), 1))
                  : guest.literal(type.description());
      default -> null;
    };
  }

  /** The text of a C string, of a {@code std::string} or of another exception. */
  String messageIn(Member member, Pointer argument) {
    return guest.string(
        member.parameters().startsWith("PKc")
            ? argument
            : guest.loadPointer(guest.word(argument, member.parameters().endsWith("S_") ? 1 : 0)));
  }

  void construct(ExceptionClass type, Pointer object, String message) {
    guest.storePointer(object, guest.word(guest.variable("_ZTV" + type.typeName()), 2));
    if (type.hasMessage()) {
      guest.storePointer(guest.word(object, 1), guest.literal(message));
    }
  }
}
