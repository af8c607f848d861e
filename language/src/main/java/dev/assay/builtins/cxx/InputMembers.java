package dev.assay.builtins.cxx;

import static dev.assay.builtins.abi.Routine.returningFirst;
import static dev.assay.builtins.cxx.StreamBuffer.END;
import static dev.assay.builtins.cxx.StreamState.ENDED;
import static dev.assay.builtins.cxx.StreamState.FAILED;

import dev.assay.arith.FloatFormat;
import dev.assay.arith.WideInt;
import dev.assay.builtins.abi.Arguments;
import dev.assay.builtins.abi.Guest;
import dev.assay.builtins.abi.Routine;
import dev.assay.builtins.abi.Routines;
import dev.assay.ir.Type;
import dev.assay.runtime.Pointer;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The members of {@code std::istream}, and the operators that go with it. */
final class InputMembers implements Routines {
  private static final String ISTREAM = "RSt13basic_istreamIT_T0_E";
  private static final String WITH_STRING =
      "IcSt11char_traitsIcESaIcEE" + ISTREAM + "S7_RNSt7__cxx1112basic_stringIS4_S5_T1_EE";
  private static final String WITH_CHARS = "IcSt11char_traitsIcEE" + ISTREAM + "S6_";
  private static final String WITH_BYTES = "_ZStrsISt11char_traitsIcEERSt13basic_istreamIcT_ES5_";
  private static final String COMPLEX =
      "cSt11char_traitsIcEERSt13basic_istreamIT0_T1_ES6_RSt7complexIT_E";

  private final Guest guest;
  private final StringStorage strings;

  InputMembers(Guest guest, StringStorage strings) {
    this.guest = guest;
    this.strings = strings;
  }

  @Override
  public @Nullable Routine find(String name) {
    return switch (name) {
      case "_ZStrs" + WITH_STRING -> formatted((in, a) -> strings.assign(a.pointer(1), in.word(0)));
      case "_ZStrs" + WITH_CHARS + "PS3_", "_ZSt17__istream_extractRSiPcl" ->
          formatted((in, a) -> guest.writeString(a.pointer(1), in.word(1)));
      case "_ZStrs" + WITH_CHARS + "RS3_", WITH_BYTES + "Rh", WITH_BYTES + "Ra" ->
          formatted((in, a) -> storeCharacter(a.pointer(1), in.take()));
      case "_ZStrsIf" + COMPLEX ->
          formatted((in, a) -> complex(in, a.pointer(1), FloatFormat.FLOAT));
      case "_ZStrsId" + COMPLEX ->
          formatted((in, a) -> complex(in, a.pointer(1), FloatFormat.DOUBLE));
      case "_ZSt7getline" + WITH_STRING, "_ZSt7getline" + WITH_STRING + "S4_" ->
          guarded(
              false,
              (in, a) -> strings.assign(a.pointer(1), in.line(delimiter(a, 2), Long.MAX_VALUE)));
      case "_ZSt2ws" + WITH_CHARS -> guarded(false, (in, _) -> in.skipSpace());
      case "_ZNSi6sentryC1ERSib" ->
          returningFirst(
              a ->
                  guest.store(
                      a.pointer(0), 8, reader(a.pointer(1)).begin(a.unsigned(2) == 0) ? 1 : 0));
      default -> member(Member.of(name, "Si"));
    };
  }

  private @Nullable Routine member(Member member) {
    String parameters = member.parameters();
    return switch (member.name()) {
      case "rs" -> extractor(parameters.startsWith("R") ? parameters.substring(1) : parameters);
      case "_M_extract" -> extractor(parameters.substring(1, Math.max(1, parameters.indexOf('E'))));
      case "peek" -> counting(END, (in, _) -> in.peek());
      case "get" ->
          switch (parameters) {
            case "v" -> counting(END, this::get);
            case "Rc" -> unformatted((in, a) -> storeCharacter(a.pointer(1), get(in, a)));
            case "Pcl", "Pclc" -> intoArray(this::textBeforeDelimiter);
            default -> null;
          };
      case "getline" -> intoArray(this::line);
      case "read" -> unformatted(this::read);
      case "readsome" -> counting(0, this::readAvailable);
      case "ignore" -> unformatted(this::ignore);
      case "unget", "putback" -> returningFirst(this::putBack);
      case "gcount" -> a -> guest.loadWord(guest.word(a.pointer(0), 1));
      case "sync" -> a -> reader(a.pointer(0)).begin(false) ? state(a).buffer().sync() : -1;
      case "tellg" ->
          a -> {
            reader(a.pointer(0)).begin(false);
            return state(a).position(StreamBuffers.IN);
          };
      case "seekg" -> returningFirst(a -> state(a).seek(a, member, StreamBuffers.IN));
      default -> null;
    };
  }

  private @Nullable Routine extractor(String type) {
    return switch (type) {
      case "s", "t" -> integer(16, type.equals("s"));
      case "i", "j" -> integer(32, type.equals("i"));
      case "l", "x" -> integer(64, true);
      case "m", "y" -> integer(64, false);
      case "b" -> formatted((in, a) -> guest.store(a.pointer(1), 8, in.truth()));
      case "f" -> floating(FloatFormat.FLOAT);
      case "d" -> floating(FloatFormat.DOUBLE);
      case "e" -> floating(guest.platform().longDouble());
      case "Pv" -> formatted((in, a) -> guest.storeWord(a.pointer(1), in.integer(64, false, 16)));
      case "P" + StreamBuffer.CLASS ->
          guarded(
              false,
              (in, a) -> {
                String rest = in.takeWhile(_ -> true, Long.MAX_VALUE);
                in.succeedsIf(!rest.isEmpty() && new StreamBuffer(guest, a.pointer(1)).write(rest));
              });
      case "PFRSiS_E" -> a -> guest.call(a.pointer(1), Type.PTR, a.pointer(0));
      case "PFRSt8ios_baseS0_E" ->
          returningFirst(a -> guest.call(a.pointer(1), Type.PTR, state(a).address()));
      default -> null;
    };
  }

  private Routine integer(int width, boolean signed) {
    return formatted((in, a) -> guest.store(a.pointer(1), width, in.integer(width, signed)));
  }

  private Routine floating(FloatFormat format) {
    return formatted((in, a) -> guest.storeFloat(a.pointer(1), format, in.floating(format)));
  }

  /** {@code x}, {@code (x)} or {@code (x,y)}. */
  private void complex(StreamReader in, Pointer parts, FloatFormat format) {
    boolean bracketed = !in.takeOne("(").isEmpty();
    WideInt real = in.begin(true) ? in.floating(format) : format.zero(false);
    boolean paired = bracketed && in.begin(true) && !in.takeOne(",").isEmpty();
    WideInt imaginary = paired && in.begin(true) ? in.floating(format) : format.zero(false);
    if (bracketed && in.begin(true)) {
      in.succeedsIf(!in.takeOne(")").isEmpty());
    }
    if ((in.state().errors() & FAILED) == 0) {
      guest.storeFloat(parts, format, real);
      guest.storeFloat(parts.plus(format.width() / 8), format, imaginary);
    }
  }

  private Routine formatted(BiConsumer<StreamReader, Arguments> body) {
    return guarded(true, body);
  }

  private Routine guarded(boolean skipsSpace, BiConsumer<StreamReader, Arguments> body) {
    return returningFirst(
        a -> {
          StreamReader in = reader(a.pointer(0));
          if (in.begin(skipsSpace)) {
            body.accept(in, a);
          }
        });
  }

  /**
   * An operation that {@code gcount} speaks of. On a stream that has failed it gives {@code
   * otherwise}.
   */
  private Routine counting(Object otherwise, BiFunction<StreamReader, Arguments, Object> body) {
    return a -> {
      StreamReader in = reader(a.pointer(0));
      setCount(a, 0);
      return in.begin(false) ? body.apply(in, a) : otherwise;
    };
  }

  private Routine unformatted(BiConsumer<StreamReader, Arguments> body) {
    Routine guarded = guarded(false, body);
    return a -> {
      setCount(a, 0);
      return guarded.run(a);
    };
  }

  /** The array gets a terminator even if nothing could be read. */
  private Routine intoArray(BiFunction<StreamReader, Arguments, Object> text) {
    Routine read = counting("", text);
    return returningFirst(
        a -> {
          String taken = (String) read.run(a);
          if (a.signed(2) > 0) {
            guest.writeString(a.pointer(1), taken);
          }
        });
  }

  private String line(StreamReader in, Arguments arguments) {
    String line = in.line(delimiter(arguments, 3), arguments.signed(2) - 1);
    setCount(arguments, line.length() + (in.state().errors() == 0 ? 1L : 0L));
    return line;
  }

  private String textBeforeDelimiter(StreamReader in, Arguments arguments) {
    char delimiter = delimiter(arguments, 3);
    String text = in.takeWhile(c -> c != delimiter, arguments.signed(2) - 1);
    setCount(arguments, text.length());
    in.succeedsIf(!text.isEmpty());
    return text;
  }

  private static char delimiter(Arguments arguments, int index) {
    return arguments.count() > index ? arguments.character(index) : '\n';
  }

  private void read(StreamReader in, Arguments arguments) {
    long count =
        in.state()
            .attempt(
                buffer -> StreamBuffers.takeEach(buffer, arguments.pointer(1), arguments.signed(2)),
                0L);
    setCount(arguments, count);
    in.state().addErrors(count < arguments.signed(2) ? ENDED | FAILED : 0);
  }

  private long readAvailable(StreamReader in, Arguments arguments) {
    StreamBuffer buffer = in.state().buffer();
    long available = buffer.available();
    long count =
        StreamBuffers.takeEach(
            buffer, arguments.pointer(1), Math.min(available, arguments.signed(2)));
    setCount(arguments, count);
    in.state().addErrors(available < 0 ? ENDED : 0);
    return count;
  }

  private void ignore(StreamReader in, Arguments arguments) {
    long limit = arguments.count() > 1 ? arguments.signed(1) : 1;
    int delimiter = arguments.count() > 2 ? arguments.integer(2) : END;
    long count = in.takeWhile(c -> c != delimiter, limit).length();
    if (count < limit && in.peek() != END) {
      in.take();
      count++;
    }
    setCount(arguments, count);
  }

  private int get(StreamReader in, Arguments arguments) {
    int next = in.take();
    setCount(arguments, next == END ? 0 : 1);
    return next;
  }

  private void putBack(Arguments arguments) {
    StreamState state = state(arguments);
    state.setErrors(state.errors() & ~ENDED);
    setCount(arguments, 0);
    if (new StreamReader(state).begin(false)
        && state.buffer().putBack(arguments.count() > 1 ? arguments.character(1) : END) == END) {
      state.addErrors(StreamState.BAD);
    }
  }

  private void storeCharacter(Pointer place, int c) {
    if (c != END) {
      guest.store(place, 8, c);
    }
  }

  private void setCount(Arguments arguments, long count) {
    guest.storeWord(guest.word(arguments.pointer(0), 1), count);
  }

  private StreamState state(Arguments arguments) {
    return StreamState.of(guest, arguments.pointer(0));
  }

  private StreamReader reader(Pointer stream) {
    return new StreamReader(StreamState.of(guest, stream));
  }
}
