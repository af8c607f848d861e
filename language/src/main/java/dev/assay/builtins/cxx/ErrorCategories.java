package dev.assay.builtins.cxx;

import static dev.assay.builtins.abi.Routine.action;

import dev.assay.builtins.abi.Arguments;
import dev.assay.builtins.abi.Errno;
import dev.assay.builtins.abi.Guest;
import dev.assay.builtins.abi.Routine;
import dev.assay.builtins.abi.Routines;
import dev.assay.ir.FunctionType;
import dev.assay.ir.StructType;
import dev.assay.ir.Type;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Unwind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code std::error_category}, its three standard objects, and the throwing of their errors. */
final class ErrorCategories implements Routines {
  static final String CLASS = "St3_V214error_category";
  private static final String STREAMS = "iostream";
  private static final int DEFAULT_CONDITION = 5;
  private static final List<String> VIRTUALS =
      List.of(
          "D1Ev",
          "D0Ev",
          "4nameEv",
          "10_M_messageB5cxx11Ei",
          "7messageB5cxx11Ei",
          "23default_error_conditionEi",
          "10equivalentEiRKSt15error_condition",
          "10equivalentERKSt10error_codei");

  // Where a std::system_error has its code and the code's category.
  private static final int CODE = 16;
  private static final int CATEGORY = 24;

  private final Guest guest;
  private final StringStorage strings;
  private final StandardExceptions standard;

  ErrorCategories(Guest guest, StringStorage strings, StandardExceptions standard) {
    this.guest = guest;
    this.strings = strings;
    this.standard = standard;
  }

  @Override
  public @Nullable Routine find(String name) {
    return switch (name) {
      case "_ZNSt3_V216generic_categoryEv" -> _ -> category("generic");
      case "_ZNSt3_V215system_categoryEv" -> _ -> category("system");
      case "_ZSt17iostream_categoryv" -> _ -> category(STREAMS);
      case "_ZSt20__throw_system_errori" ->
          a -> {
            throw raise(ExceptionClass.SYSTEM_ERROR, "", category("generic"), a.integer(0));
          };
      case "_ZSt19__throw_ios_failurePKc" ->
          a -> {
            throw raise(
                ExceptionClass.FAILURE, guest.string(a.pointer(0)) + ": ", category(STREAMS), 1);
          };
      case "_ZNKSt10error_code23default_error_conditionEv" ->
          a ->
              conditionOf(
                  guest.loadPointer(guest.word(a.pointer(0), 1)), guest.load(a.pointer(0), 32));
      default -> {
        Member failure = Member.of(name, ExceptionClass.FAILURE.mangled());
        yield failure.name().equals("C")
            ? Routine.returningFirst(a -> constructFailure(a, failure))
            : member(Member.of(name, CLASS));
      }
    };
  }

  private @Nullable Routine member(Member member) {
    return switch (member.name()) {
      case "D" -> a -> a.pointer(0);
      case "name" -> a -> guest.literal(nameOf(a.pointer(0)));
      case "message" ->
          action(a -> strings.construct(a.pointer(0), message(a.pointer(1), a.integer(2))));
      case "default_error_condition" ->
          a ->
              new Object[] {
                a.unsigned(1),
                nameOf(a.pointer(0)).equals("system") ? category("generic") : a.pointer(0)
              };
      case "equivalent" ->
          member.parameters().startsWith("i")
              ? a -> hasCondition(a.pointer(0), a.unsigned(1), a.pointer(2))
              : a -> isPair(a.pointer(1), a.unsigned(2), a.pointer(0));
      default -> null;
    };
  }

  /** The parameters are a message, and perhaps a code. */
  private void constructFailure(Arguments arguments, Member constructor) {
    boolean coded = arguments.count() > 2;
    Pointer category =
        coded ? guest.loadPointer(guest.word(arguments.pointer(2), 1)) : category(STREAMS);
    if (!Member.symbolOf(category).endsWith("_category")) {
      throw Fault.unsupported("std::ios_base::failure with a category of the program's own");
    }
    int code = coded ? guest.loadInt(arguments.pointer(2)) : 1;
    Pointer error = arguments.pointer(0);
    standard.construct(
        ExceptionClass.FAILURE,
        error,
        standard.messageIn(constructor, arguments.pointer(1)) + ": " + message(category, code));
    storeCode(error, category, code);
  }

  private void storeCode(Pointer error, Pointer category, int code) {
    guest.storeInt(error.plus(CODE), code);
    guest.storePointer(error.plus(CATEGORY), category);
  }

  private Object conditionOf(Pointer category, long code) {
    Pointer function =
        guest.loadPointer(guest.word(guest.loadPointer(category), DEFAULT_CONDITION));
    FunctionType type = FunctionType.of(StructType.of(Type.I32, Type.PTR), Type.PTR, Type.I32);
    return guest.call(function, type, category, code);
  }

  private boolean hasCondition(Pointer category, long code, Pointer condition) {
    return conditionOf(category, code) instanceof Object[] found
        && found[0] instanceof Long value
        && found[1] instanceof Pointer owner
        && isPair(condition, value, owner);
  }

  /** A code or a condition is a number and then a category. */
  private boolean isPair(Pointer pair, long value, Pointer category) {
    return guest.load(pair, 32) == value
        && guest.loadPointer(guest.word(pair, 1)).address() == category.address();
  }

  private Unwind raise(ExceptionClass type, String prefix, Pointer category, int code) {
    return standard.raise(
        type, prefix + message(category, code), error -> storeCode(error, category, code));
  }

  private static String message(Pointer category, int code) {
    return nameOf(category).equals(STREAMS) ? "iostream error" : Errno.describe(code);
  }

  private static String nameOf(Pointer category) {
    return Member.symbolOf(category).replace("_category", "");
  }

  private Pointer category(String name) {
    return guest.object(
        name + "_category",
        8,
        place -> guest.storePointer(place, VirtualTable.create(guest, CLASS, VIRTUALS)));
  }
}
