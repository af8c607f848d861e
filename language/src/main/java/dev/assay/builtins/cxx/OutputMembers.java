package dev.assay.builtins.cxx;

import static dev.assay.builtins.abi.Routine.returningFirst;

import dev.assay.arith.FloatFormat;
import dev.assay.arith.SoftFloat;
import dev.assay.arith.WideInt;
import dev.assay.builtins.abi.Arguments;
import dev.assay.builtins.abi.Guest;
import dev.assay.builtins.abi.Routine;
import dev.assay.builtins.abi.Routines;
import dev.assay.builtins.format.Field;
import dev.assay.ir.Type;
import dev.assay.runtime.Pointer;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The members of {@code std::ostream}, and the operators that go with it. */
final class OutputMembers implements Routines {
  private static final String OSTREAM = "RSt13basic_ostreamIT_T0_E";
  private static final String TRAITS = "IcSt11char_traitsIcEE";
  private static final String INSERT_CHARS = "_ZStlsISt11char_traitsIcEERSt13basic_ostreamIcT_ES5_";

  private static final String COMPLEX =
      "cSt11char_traitsIcEERSt13basic_ostreamIT0_T1_ES6_RKSt7complexIT_E";
  private static final int MAX_WIDTH = 1 << 24;

  private final Guest guest;

  OutputMembers(Guest guest) {
    this.guest = guest;
  }

  @Override
  public @Nullable Routine find(String name) {
    BiConsumer<StreamState, Arguments> body =
        switch (name) {
          case "_ZSt16__ostream_insert" + TRAITS + OSTREAM + "S6_PKS3_l" ->
              (s, a) -> field(s, "", text(a.pointer(1), a.unsigned(2)));
          case INSERT_CHARS + "PKc", INSERT_CHARS + "PKh", INSERT_CHARS + "PKa" ->
              (s, a) -> field(s, "", guest.string(a.pointer(1)));
          case INSERT_CHARS + "c", INSERT_CHARS + "h", INSERT_CHARS + "a" ->
              (s, a) -> field(s, "", String.valueOf(a.character(1)));
          case "_ZStlsIcSt11char_traitsIcESaIcEE"
                  + OSTREAM
                  + "S7_RKNSt7__cxx1112basic_stringIS4_S5_T1_EE" ->
              (s, a) ->
                  field(
                      s,
                      "",
                      text(
                          guest.loadPointer(a.pointer(1)),
                          guest.loadWord(a.pointer(1).plus(StringStorage.LENGTH))));
          case "_ZSt4endl" + TRAITS + OSTREAM + "S6_" ->
              (s, _) -> {
                write(s, "\n");
                s.flush();
              };
          case "_ZSt4ends" + TRAITS + OSTREAM + "S6_" -> (s, _) -> write(s, "\0");
          case "_ZSt5flush" + TRAITS + OSTREAM + "S6_" -> (s, _) -> s.flush();

          case "_ZStlsIf" + COMPLEX -> (s, a) -> complex(s, a.pointer(1), FloatFormat.FLOAT);
          case "_ZStlsId" + COMPLEX -> (s, a) -> complex(s, a.pointer(1), FloatFormat.DOUBLE);
          default -> member(Member.of(name, "So"));
        };
    if (name.startsWith("_ZNSo6sentryC")) {
      return returningFirst(
          a -> {
            guest.store(a.pointer(0), 8, StreamState.of(guest, a.pointer(1)).begin() ? 1 : 0);
            guest.storePointer(guest.word(a.pointer(0), 1), a.pointer(1));
          });
    }
    if (name.startsWith("_ZNSo6sentryD")) {
      return a -> a.pointer(0);
    }
    if (name.equals("_ZNKSo6sentrycvbEv") || name.equals("_ZNKSi6sentrycvbEv")) {
      return a -> guest.load(a.pointer(0), 8);
    }
    if (name.equals("_ZNSo5tellpEv")) {
      return a -> StreamState.of(guest, a.pointer(0)).position(StreamBuffers.OUT);
    }
    return body == null
        ? null
        : returningFirst(a -> body.accept(StreamState.of(guest, a.pointer(0)), a));
  }

  private @Nullable BiConsumer<StreamState, Arguments> member(Member member) {
    String parameters = member.parameters();
    return switch (member.name()) {
      case "ls" -> inserter(parameters);
      case "_M_insert" -> inserter(parameters.substring(1, Math.max(1, parameters.indexOf('E'))));
      case "put" -> (s, a) -> write(s, String.valueOf(a.character(1)));
      case "write" -> (s, a) -> write(s, text(a.pointer(1), a.unsigned(2)));
      case "flush" -> (s, _) -> s.flush();
      case "seekp" -> (s, a) -> s.seek(a, member, StreamBuffers.OUT);
      default -> null;
    };
  }

  private @Nullable BiConsumer<StreamState, Arguments> inserter(String type) {
    return switch (type) {
      case "s", "i", "l", "x" ->
          (s, a) -> integer(s, s.radix() == 10 ? a.signed(1) : a.unsigned(1), 'd');
      case "t", "j", "m", "y" -> (s, a) -> integer(s, a.unsigned(1), 'u');
      case "b" -> (s, a) -> truth(s, a.unsigned(1) != 0);
      case "f", "d", "e" -> (s, a) -> number(s, spell(s, a.floating(1, a.format(1)), a.format(1)));
      case "Dn" -> (s, _) -> field(s, "", "nullptr");
      case "PKv" ->
          (s, a) -> number(s, new Field("#", 0, -1, 'x').integer(guest.expose(a.pointer(1))));
      case "PFRSoS_E" -> (_, a) -> guest.call(a.pointer(1), Type.PTR, a.pointer(0));
      case "PFRSt8ios_baseS0_E" -> (s, a) -> guest.call(a.pointer(1), Type.PTR, s.address());
      case "P" + StreamBuffer.CLASS -> (s, a) -> drain(s, new StreamBuffer(guest, a.pointer(1)));
      default -> null;
    };
  }

  private void truth(StreamState state, boolean value) {
    if (state.has(StreamState.BOOLALPHA)) {
      field(state, "", String.valueOf(value));
    } else {
      integer(state, value ? 1 : 0, 'd');
    }
  }

  private void integer(StreamState state, long value, char decimal) {
    char specifier = state.radix() == 10 ? decimal : state.radix() == 8 ? 'o' : 'x';
    number(state, format(state, StreamState.SHOW_BASE, -1, specifier).integer(value));
  }

  private void complex(StreamState state, Pointer parts, FloatFormat format) {
    String real = spell(state, format.widen(guest.load(parts, format.width())), format);
    String imaginary =
        spell(
            state,
            format.widen(guest.load(parts.plus(format.width() / 8), format.width())),
            format);
    field(state, "", "(" + real + "," + imaginary + ")");
  }

  private String spell(StreamState state, WideInt bits, FloatFormat format) {
    boolean fixed = state.has(StreamState.FIXED);
    char specifier = state.has(StreamState.SCIENTIFIC) ? (fixed ? 'a' : 'e') : fixed ? 'f' : 'g';
    int precision =
        specifier == 'a'
            ? -1
            : Math.clamp(
                guest.loadWord(state.address().plus(StreamState.PRECISION)), -1, MAX_WIDTH);
    FloatFormat promoted = format == FloatFormat.FLOAT ? FloatFormat.DOUBLE : format;
    return format(state, StreamState.SHOW_POINT, precision, specifier)
        .floating(SoftFloat.convert(bits, format, promoted), promoted);
  }

  private static Field format(StreamState state, int alternate, int precision, char specifier) {
    boolean upper = state.has(StreamState.UPPERCASE) && "xaeg".indexOf(specifier) >= 0;
    return new Field(
        (state.has(StreamState.SHOW_PLUS) ? "+" : "") + (state.has(alternate) ? "#" : ""),
        0,
        precision,
        upper ? Character.toUpperCase(specifier) : specifier);
  }

  private void number(StreamState state, String text) {
    int prefix =
        text.startsWith("-") || text.startsWith("+")
            ? 1
            : text.regionMatches(true, 0, "0x", 0, 2) ? 2 : 0;
    field(state, text.substring(0, prefix), text.substring(prefix));
  }

  private void field(StreamState state, String prefix, String body) {
    int missing = Math.clamp(state.takeWidth() - prefix.length() - body.length(), 0, MAX_WIDTH);
    String padding =
        missing == 0 ? "" : guest.bytes(state.address().plus(StreamState.FILL), 1).repeat(missing);
    write(
        state,
        state.has(StreamState.LEFT)
            ? prefix + body + padding
            : state.has(StreamState.INTERNAL) ? prefix + padding + body : padding + prefix + body);
  }

  private static void write(StreamState state, String text) {
    if (state.begin() && !state.attempt(buffer -> buffer.write(text), true)) {
      state.addErrors(StreamState.BAD);
    }
    if (state.has(StreamState.UNBUFFERED)) {
      state.flush();
    }
  }

  private static void drain(StreamState state, StreamBuffer source) {
    StringBuilder text = new StringBuilder();
    for (int next = source.take(); next != StreamBuffer.END; next = source.take()) {
      text.append((char) next);
    }
    write(state, text.toString());
    state.addErrors(text.isEmpty() ? StreamState.FAILED : 0);
  }

  private String text(Pointer start, long count) {
    return Guest.text(guest.frozenBytes(start, count));
  }
}
