package dev.assay.builtins.cxx;

import static dev.assay.builtins.abi.Routine.returningFirst;
import static dev.assay.builtins.cxx.StreamBuffer.END;
import static dev.assay.builtins.cxx.StreamState.ENDED;
import static dev.assay.builtins.cxx.StreamState.FAILED;

import dev.assay.arith.FloatFormat;
import dev.assay.arith.SoftFloat;
import dev.assay.arith.WideInt;
import dev.assay.builtins.abi.Arguments;
import dev.assay.builtins.abi.Guest;
import dev.assay.builtins.abi.Routine;
import dev.assay.builtins.abi.Routines;
import dev.assay.builtins.format.CharacterClass;
import dev.assay.builtins.format.Lookahead;
import dev.assay.builtins.format.ParsedFloat;
import dev.assay.builtins.format.ParsedInteger;
import dev.assay.ir.Type;
import dev.assay.runtime.Pointer;
import java.util.function.BiConsumer;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** The members of {@code std::istream}, and the operators that go with it. */
final class InputMembers implements Routines {
  private static final String ISTREAM = "RSt13basic_istreamIT_T0_E";
  private static final String WITH_STRING =
      "IcSt11char_traitsIcESaIcEE" + ISTREAM + "S7_RNSt7__cxx1112basic_stringIS4_S5_T1_EE";
  private static final String WITH_CHARS = "IcSt11char_traitsIcEE" + ISTREAM + "S6_";

  private final Guest guest;
  private final StringStorage strings;

  InputMembers(Guest guest, StringStorage strings) {
    this.guest = guest;
    this.strings = strings;
  }

  @Override
  public @Nullable Routine find(String name) {
    return switch (name) {
      case "_ZStrs" + WITH_STRING -> formatted((s, a) -> strings.assign(a.pointer(1), word(s, 0)));
      case "_ZStrs" + WITH_CHARS + "PS3_" ->
          formatted((s, a) -> guest.writeString(a.pointer(1), word(s, 1)));
      case "_ZSt17__istream_extractRSiPcl" ->
          formatted((s, a) -> guest.writeString(a.pointer(1), word(s, 1)));
      case "_ZStrs" + WITH_CHARS + "RS3_" ->
          formatted((s, a) -> storeCharacter(a.pointer(1), take(s)));
      case "_ZSt7getline" + WITH_STRING, "_ZSt7getline" + WITH_STRING + "S4_" ->
          unformatted(
              (s, a) ->
                  strings.assign(
                      a.pointer(1),
                      line(s, a.count() > 2 ? a.character(2) : '\n', Long.MAX_VALUE)));
      case "_ZSt2ws" + WITH_CHARS ->
          unformatted((s, _) -> takeWhile(s, CharacterClass.SPACE::contains, Long.MAX_VALUE));
      case "_ZNSi6sentryC1ERSib" ->
          returningFirst(
              a ->
                  guest.store(
                      a.pointer(0),
                      8,
                      begin(StreamState.of(guest, a.pointer(1)), a.unsigned(2) == 0) ? 1 : 0));
      case "_ZStrs" + WITH_CHARS + "St5_Setw" ->
          returningFirst(
              a -> guest.storeWord(state(a).address().plus(StreamState.WIDTH), a.integer(1)));
      default -> member(Member.of(name, "Si"));
    };
  }

  private @Nullable Routine member(Member member) {
    String parameters = member.parameters();
    return switch (member.name()) {
      case "rs" -> extractor(parameters.startsWith("R") ? parameters.substring(1) : parameters);
      case "_M_extract" -> extractor(parameters.substring(1, 2));
      case "peek" -> a -> begin(state(a), false) ? peek(state(a)) : END;
      case "get" ->
          parameters.equals("v")
              ? this::get
              : parameters.equals("Rc")
                  ? returningFirst(a -> storeCharacter(a.pointer(1), get(a)))
                  : parameters.startsWith("Pcl") ? unformatted(this::getIntoArray) : null;
      case "getline" -> unformatted(this::lineIntoArray);
      case "read" -> unformatted(this::read);
      case "ignore" -> unformatted(this::ignore);
      case "unget", "putback" ->
          returningFirst(a -> putBack(state(a), a.count() > 1 ? a.character(1) : END));
      case "gcount" -> a -> guest.loadWord(guest.word(a.pointer(0), 1));
      case "tellg" -> a -> tell(state(a), StreamBuffers.IN);
      case "seekg" -> returningFirst(a -> seek(state(a), a, member, StreamBuffers.IN));
      default -> null;
    };
  }

  static Object[] tell(StreamState state, int mode) {
    return new Object[] {(state.errors() & ~ENDED) == 0 ? state.buffer().seek(0, 1, mode) : -1, 0L};
  }

  /** The parameters are a position, or an offset and a direction. */
  static void seek(StreamState state, Arguments arguments, Member member, int mode) {
    state.setErrors(state.errors() & ~ENDED);
    int whence = member.parameters().startsWith("l") ? arguments.integer(2) : 0;
    if (state.errors() == 0 && state.buffer().seek(arguments.signed(1), whence, mode) < 0) {
      state.addErrors(FAILED);
    }
  }

  private @Nullable Routine extractor(String type) {
    return switch (type) {
      case "s", "t" ->
          formatted((s, a) -> guest.store(a.pointer(1), 16, integer(s, 16, type.equals("s"))));
      case "i", "j" ->
          formatted((s, a) -> guest.store(a.pointer(1), 32, integer(s, 32, type.equals("i"))));
      case "l", "x" -> formatted((s, a) -> guest.store(a.pointer(1), 64, integer(s, 64, true)));
      case "m", "y" -> formatted((s, a) -> guest.store(a.pointer(1), 64, integer(s, 64, false)));
      case "b" -> formatted((s, a) -> guest.store(a.pointer(1), 8, truth(s)));
      case "f" -> formatted((s, a) -> floating(s, a.pointer(1), FloatFormat.FLOAT));
      case "d" -> formatted((s, a) -> floating(s, a.pointer(1), FloatFormat.DOUBLE));
      case "e" -> formatted((s, a) -> floating(s, a.pointer(1), guest.platform().longDouble()));
      case "PFRSiS_E" -> a -> guest.call(a.pointer(1), Type.PTR, a.pointer(0));
      case "PFRSt8ios_baseS0_E" ->
          returningFirst(a -> guest.call(a.pointer(1), Type.PTR, state(a).address()));
      default -> null;
    };
  }

  private Routine formatted(BiConsumer<StreamState, Arguments> body) {
    return guarded(true, body);
  }

  private Routine unformatted(BiConsumer<StreamState, Arguments> body) {
    return guarded(false, body);
  }

  private Routine guarded(boolean skipsSpace, BiConsumer<StreamState, Arguments> body) {
    return returningFirst(
        a -> {
          StreamState state = state(a);
          if (!skipsSpace) {
            count(a, 0);
          }
          if (begin(state, skipsSpace)) {
            body.accept(state, a);
          }
        });
  }

  private static boolean begin(StreamState state, boolean skipsSpace) {
    if (state.begin() && skipsSpace && state.has(StreamState.SKIP_SPACE)) {
      takeWhile(state, CharacterClass.SPACE::contains, Long.MAX_VALUE);
    }
    return succeedsIf(state, state.errors() == 0);
  }

  private static long integer(StreamState state, int width, boolean signed) {
    int radix = state.radix();
    String text =
        takeOne(state, "+-")
            + (radix == 16 && peek(state) == '0' ? takeOne(state, "0") + takeOne(state, "xX") : "");
    text += takeWhile(state, c -> c < 128 && Character.digit(c, radix) >= 0, Long.MAX_VALUE);
    ParsedInteger parsed = ParsedInteger.parse(Lookahead.of(text), radix, false);
    succeedsIf(state, parsed.length() > 0 && !parsed.overflows(width, signed));
    return parsed.value(width, signed);
  }

  private static long truth(StreamState state) {
    if (!state.has(StreamState.BOOLALPHA)) {
      return integer(state, 1, false);
    }
    String expected = peek(state) == 't' ? "true" : "false";
    boolean matched =
        expected.chars().allMatch(c -> !takeOne(state, Character.toString(c)).isEmpty());
    return succeedsIf(state, matched) && expected.equals("true") ? 1 : 0;
  }

  private void floating(StreamState state, Pointer place, FloatFormat format) {
    String text = takeOne(state, "+-") + digits(state) + takeOne(state, ".") + digits(state);
    if (text.chars().anyMatch(CharacterClass.DIGIT::contains) && !takeOne(state, "eE").isEmpty()) {
      text += "e" + takeOne(state, "+-") + digits(state);
    }
    ParsedFloat parsed = ParsedFloat.parse(Lookahead.of(text), format);
    WideInt value =
        succeedsIf(state, parsed.length() > 0 && parsed.length() == text.length())
            ? parsed.bits()
            : format.zero(false);
    guest.storeFloat(
        place,
        format,
        succeedsIf(state, !format.isInfinite(value))
            ? value
            : SoftFloat.nextAfter(value, format.zero(false), format));
  }

  private static String word(StreamState state, int reserved) {
    long width = state.takeWidth();
    String word =
        takeWhile(
            state,
            c -> !CharacterClass.SPACE.contains(c),
            width > 0 ? width - reserved : Long.MAX_VALUE);
    succeedsIf(state, !word.isEmpty());
    return word;
  }

  private static String line(StreamState state, char delimiter, long limit) {
    String line = takeWhile(state, c -> c != delimiter, limit);
    boolean delimited = !takeOne(state, String.valueOf(delimiter)).isEmpty();
    succeedsIf(state, delimited || (!line.isEmpty() && (state.errors() & ENDED) != 0));
    return line;
  }

  private void lineIntoArray(StreamState state, Arguments arguments) {
    String line =
        line(state, arguments.count() > 3 ? arguments.character(3) : '\n', arguments.signed(2) - 1);
    guest.writeString(arguments.pointer(1), line);
    count(arguments, line.length() + (state.errors() == 0 ? 1L : 0L));
  }

  private void getIntoArray(StreamState state, Arguments arguments) {
    char delimiter = arguments.count() > 3 ? arguments.character(3) : '\n';
    String text = takeWhile(state, c -> c != delimiter, arguments.signed(2) - 1);
    guest.writeString(arguments.pointer(1), text);
    count(arguments, text.length());
    succeedsIf(state, !text.isEmpty());
  }

  private void read(StreamState state, Arguments arguments) {
    long count = StreamBuffers.takeEach(state.buffer(), arguments.pointer(1), arguments.signed(2));
    count(arguments, count);
    state.addErrors(count < arguments.signed(2) ? ENDED | FAILED : 0);
  }

  private void ignore(StreamState state, Arguments arguments) {
    long limit = arguments.count() > 1 ? arguments.signed(1) : 1;
    int delimiter = arguments.count() > 2 ? arguments.integer(2) : END;
    long count = takeWhile(state, c -> c != delimiter, limit).length();
    count(
        arguments,
        count
            + (count < limit && peek(state) != END
                ? takeOne(state, Character.toString(delimiter)).length()
                : 0));
  }

  private int get(Arguments arguments) {
    int next = begin(state(arguments), false) ? take(state(arguments)) : END;
    count(arguments, next == END ? 0 : 1);
    return next;
  }

  private static void putBack(StreamState state, int c) {
    state.setErrors(state.errors() & ~ENDED);
    if (begin(state, false) && state.buffer().putBack(c) == END) {
      state.addErrors(StreamState.BAD);
    }
  }

  private void storeCharacter(Pointer place, int c) {
    if (c != END) {
      guest.store(place, 8, c);
    }
  }

  private void count(Arguments arguments, long count) {
    guest.storeWord(guest.word(arguments.pointer(0), 1), count);
  }

  private StreamState state(Arguments arguments) {
    return StreamState.of(guest, arguments.pointer(0));
  }

  private static boolean succeedsIf(StreamState state, boolean condition) {
    if (!condition) {
      state.addErrors(FAILED);
    }
    return condition;
  }

  private static int peek(StreamState state) {
    int next = state.buffer().peek();
    if (next == END) {
      state.addErrors(ENDED);
    }
    return next;
  }

  private static int take(StreamState state) {
    return succeedsIf(state, peek(state) != END) ? state.buffer().take() : END;
  }

  private static String takeOne(StreamState state, String choices) {
    return takeWhile(state, c -> choices.indexOf(c) >= 0, 1);
  }

  private static String digits(StreamState state) {
    return takeWhile(state, CharacterClass.DIGIT::contains, Long.MAX_VALUE);
  }

  private static String takeWhile(StreamState state, IntPredicate accepted, long limit) {
    StringBuilder text = new StringBuilder();
    for (int next; text.length() < limit && (next = peek(state)) != END && accepted.test(next); ) {
      text.append((char) state.buffer().take());
    }
    return text.toString();
  }
}
