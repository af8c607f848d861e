package dev.assay.builtins.cxx;

import static dev.assay.builtins.abi.Routine.action;
import static dev.assay.builtins.abi.Routine.returningFirst;

import dev.assay.builtins.abi.Arguments;
import dev.assay.builtins.abi.Guest;
import dev.assay.builtins.abi.Routine;
import dev.assay.builtins.abi.Routines;
import dev.assay.ir.Type;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Values;
import org.jspecify.annotations.Nullable;

/** The members of {@code std::ios} and {@code std::ios_base}. */
final class StreamStateMembers implements Routines {
  private final Guest guest;

  /** The next index for {@code iword} and {@code pword}. libstdc++ keeps the first four. */
  private int nextWord = 4;

  StreamStateMembers(Guest guest) {
    this.guest = guest;
  }

  @Override
  public @Nullable Routine find(String name) {
    return switch (name) {
      case "_ZNSt8ios_base4InitC1Ev", "_ZNSt8ios_base4InitD1Ev", "_ZNSt8ios_baseD2Ev" ->
          a -> a.pointer(0);
      case "_ZNSt8ios_base7_M_swapERS_" -> swapping(StreamState.TIE);
      case "_ZNSt8ios_base6xallocEv" -> _ -> nextWord++;
      case "_ZNSt8ios_base13_M_grow_wordsEib" -> a -> state(a).growWords(a.integer(1));
      case "_ZSt21ios_base_library_initv" -> _ -> Values.VOID;
      case "_ZNSt8ios_base15sync_with_stdioEb" -> _ -> true;
      case "_ZNSt8ios_baseC2Ev" -> returningFirst(a -> guest.clear(a.pointer(0), StreamState.TIE));
      case "_ZNSt8ios_base5imbueERKSt6locale" ->
          action(a -> Facet.installClassic(guest, a.pointer(0)));
      default -> member(Member.of(name, "St9basic_iosIcSt11char_traitsIcEE"));
    };
  }

  private @Nullable Routine member(Member member) {
    return switch (member.name()) {
      case "C" ->
          returningFirst(a -> state(a).initialize(a.count() > 1 ? a.pointer(1) : Pointer.NULL));
      case "D" -> a -> a.pointer(0);
      case "init" -> action(a -> state(a).initialize(a.pointer(1)));
      case "imbue" -> action(a -> Facet.installClassic(guest, a.pointer(0)));
      case "copyfmt" ->
          returningFirst(a -> state(a).copyFormat(new StreamState(guest, a.pointer(1))));
      case "swap" -> swapping(StreamState.BUFFER);
      case "_M_cache_locale" ->
          action(
              a ->
                  guest.storePointer(
                      a.pointer(0).plus(StreamState.CTYPE), Facet.CHARACTERS.object(guest)));
      case "rdstate" -> a -> state(a).errors();
      case "good" -> a -> state(a).errors() == 0;
      case "eof" -> a -> (state(a).errors() & StreamState.ENDED) != 0;
      case "bad" -> a -> (state(a).errors() & StreamState.BAD) != 0;
      case "fail", "nt" -> a -> hasFailed(state(a));
      case "cv" ->
          member.parameters().startsWith("b")
              ? a -> !hasFailed(state(a))
              : a -> hasFailed(state(a)) ? Pointer.NULL : a.pointer(0);
      case "clear" -> action(a -> state(a).setErrors(a.integer(1)));
      case "setstate", "_M_setstate" -> action(a -> state(a).addErrors(a.integer(1)));
      case "widen", "narrow" -> a -> a.unsigned(1);
      case "fill" -> a -> exchange(a, StreamState.FILL, Type.I8);
      case "tie" -> a -> exchange(a, StreamState.TIE, Type.PTR);
      case "exceptions" ->
          a -> exchangeAndCheck(a, StreamState.EXCEPTIONS, Type.I32, state(a).errors());
      case "rdbuf" ->
          a ->
              exchangeAndCheck(
                  a, StreamState.BUFFER, Type.PTR, a.count() > 1 ? 0 : state(a).errors());
      default -> null;
    };
  }

  private Routine swapping(int end) {
    return action(a -> state(a).swap(new StreamState(guest, a.pointer(1)), end));
  }

  private StreamState state(Arguments arguments) {
    return new StreamState(guest, arguments.pointer(0));
  }

  private static boolean hasFailed(StreamState state) {
    return (state.errors() & (StreamState.BAD | StreamState.FAILED)) != 0;
  }

  /** Gives a field's value, and sets it if there is an argument. */
  private Object exchange(Arguments arguments, int field, Type type) {
    Pointer place = arguments.pointer(0).plus(field);
    Object old =
        guest
            .machine()
            .choices()
            .require(guest.memory().load(place, type, 1), "a field of the stream");
    if (arguments.count() > 1) {
      guest.memory().store(place, type, arguments.from(1).next(type), 1);
    }
    return old;
  }

  private Object exchangeAndCheck(Arguments arguments, int field, Type type, int errors) {
    Object old = exchange(arguments, field, type);
    state(arguments).setErrors(errors);
    return old;
  }
}
