package dev.assay.builtins.cxx;

import dev.assay.builtins.abi.Guest;
import dev.assay.builtins.abi.Routine;
import dev.assay.builtins.abi.Routines;
import dev.assay.runtime.Pointer;
import java.util.function.ObjIntConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The manipulators of {@code <iomanip>} that take a value. They act alike on input and on output.
 */
final class Manipulators implements Routines {
  private static final Pattern OPERATOR =
      Pattern.compile("_ZSt[lr]sIcSt11char_traitsIcEERSt13basic_[io]streamIT_T0_ES6_St\\d+_(\\w+)");

  private final Guest guest;

  Manipulators(Guest guest) {
    this.guest = guest;
  }

  @Override
  public @Nullable Routine find(String name) {
    Matcher operator = OPERATOR.matcher(name);
    return switch (operator.matches() ? operator.group(1) : "") {
      case "Setw" ->
          setting((s, width) -> guest.storeWord(s.address().plus(StreamState.WIDTH), width));
      case "Setprecision" ->
          setting((s, digits) -> guest.storeWord(s.address().plus(StreamState.PRECISION), digits));
      case "SetfillIS3_E" ->
          setting((s, fill) -> guest.store(s.address().plus(StreamState.FILL), 8, fill));
      case "Setiosflags" -> setting((s, flags) -> changeFlags(s, 0, flags));
      case "Resetiosflags" -> setting((s, flags) -> changeFlags(s, flags, 0));
      case "Setbase" -> setting((s, base) -> changeFlags(s, StreamState.BASES, flagOf(base)));
      default -> null;
    };
  }

  private Routine setting(ObjIntConsumer<StreamState> change) {
    return Routine.returningFirst(
        a -> change.accept(StreamState.of(guest, a.pointer(0)), a.integer(1)));
  }

  private void changeFlags(StreamState state, int cleared, int set) {
    Pointer flags = state.address().plus(StreamState.FLAGS);
    guest.storeInt(flags, (guest.loadInt(flags) & ~cleared) | set);
  }

  private static int flagOf(int base) {
    return switch (base) {
      case 8 -> StreamState.OCTAL;
      case 10 -> StreamState.DECIMAL;
      case 16 -> StreamState.HEX;
      default -> 0;
    };
  }
}
