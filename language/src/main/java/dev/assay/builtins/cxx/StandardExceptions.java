package dev.assay.builtins.cxx;

import static dev.assay.builtins.abi.Routine.returningFirst;

import dev.assay.builtins.abi.Guest;
import dev.assay.builtins.abi.Routine;
import dev.assay.builtins.abi.Routines;
import dev.assay.builtins.abi.Variable;
import dev.assay.builtins.abi.Variables;
import dev.assay.builtins.io.Printer;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Unwind;
import org.jspecify.annotations.Nullable;

/** The members of the standard exception classes, and the {@code std::__throw_} functions. */
final class StandardExceptions implements Routines {
  private final Guest guest;
  private final Variables variables;
  private final Exceptions exceptions;

  StandardExceptions(Guest guest, Variables variables, Exceptions exceptions) {
    this.guest = guest;
    this.variables = variables;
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
      default -> ofSomeClass(name);
    };
  }

  @Nullable Variable variable(String symbol) {
    for (ExceptionClass type : ExceptionClass.values()) {
      if (symbol.equals("_ZTV".concat(type.mangled()))) {
        return new Variable(
            5 * guest.platform().wordBytes(),
            table -> {
              guest.storePointer(guest.word(table, 1), variables.address("_ZTI" + type.mangled()));
              guest.storePointer(
                  guest.word(table, 2), guest.function("_ZN" + type.mangled() + "D1Ev"));
              guest.storePointer(
                  guest.word(table, 3), guest.function("_ZN" + type.mangled() + "D0Ev"));
              guest.storePointer(
                  guest.word(table, 4), guest.function("_ZNK" + type.mangled() + "4whatEv"));
            });
      }
    }
    return null;
  }

  /** Makes an exception for the caller to throw. */
  Unwind raise(ExceptionClass type, String message) {
    Pointer object = exceptions.allocate(2L * guest.platform().wordBytes());
    construct(type, object, message);
    return exceptions.raise(object, variables.address("_ZTI" + type.mangled()), Pointer.NULL);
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

  private Routine thrower(ExceptionClass type) {
    return a -> {
      throw raise(type, type.hasMessage() ? guest.string(a.pointer(0)) : "");
    };
  }

  private @Nullable Routine member(ExceptionClass type, Member member) {
    return switch (member.name()) {
      case "C" ->
          returningFirst(
              a -> construct(type, a.pointer(0), guest.string(messageIn(member, a.pointer(1)))));
      case "aS" ->
          returningFirst(
              a ->
                  guest.storePointer(guest.word(a.pointer(0), 1), messageIn(member, a.pointer(1))));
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
  private Pointer messageIn(Member member, Pointer argument) {
    return member.parameters().equals("PKc")
        ? argument
        : guest.loadPointer(guest.word(argument, member.parameters().endsWith("S_") ? 1 : 0));
  }

  private void construct(ExceptionClass type, Pointer object, String message) {
    guest.storePointer(object, guest.word(variables.address("_ZTV" + type.mangled()), 2));
    if (type.hasMessage()) {
      guest.storePointer(guest.word(object, 1), guest.literal(message));
    }
  }
}
