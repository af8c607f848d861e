package dev.assay.builtins.cxx;

import static dev.assay.builtins.abi.Routine.action;
import static dev.assay.builtins.cxx.StreamBuffer.END;
import static dev.assay.builtins.cxx.StreamBuffer.GET;
import static dev.assay.builtins.cxx.StreamBuffer.GET_END;
import static dev.assay.builtins.cxx.StreamBuffer.GET_START;
import static dev.assay.builtins.cxx.StreamBuffer.PUT;
import static dev.assay.builtins.cxx.StreamBuffer.PUT_END;
import static dev.assay.builtins.cxx.StreamBuffer.PUT_START;
import static dev.assay.builtins.cxx.StreamBuffers.IN;
import static dev.assay.builtins.cxx.StreamBuffers.OUT;

import dev.assay.builtins.abi.Arguments;
import dev.assay.builtins.abi.Guest;
import dev.assay.builtins.abi.Routine;
import dev.assay.runtime.Pointer;
import org.jspecify.annotations.Nullable;

/**
 * {@code std::stringbuf}. Its areas lie in a string's storage, and may run past that string's
 * length: the text ends at the put position or at the end of the get area, whichever is further.
 */
final class StringBuffers {
  static final String CLASS = "St7__cxx1115basic_stringbufIcSt11char_traitsIcESaIcEE";
  static final int SIZE = 104;
  private static final int MODE = 64;
  private static final int STRING = 72;

  private final Guest guest;
  private final StringStorage strings;

  StringBuffers(Guest guest, StringStorage strings) {
    this.guest = guest;
    this.strings = strings;
  }

  @Nullable Routine find(Member member) {
    return switch (member.name()) {
      case "D" -> Routine.returningFirst(a -> destroy(buffer(a)));
      case "str" -> textMember(member, 0);
      case "view" -> viewMember(0);
      case "_M_stringbuf_init" -> action(a -> open(buffer(a), a.integer(1)));
      case "_M_sync" -> action(a -> setAreas(buffer(a), a.unsigned(2), a.unsigned(3)));
      case "underflow" -> a -> underflow(buffer(a));
      case "showmanyc" ->
          a ->
              (mode(buffer(a)) & IN) == 0
                  ? -1
                  : underflow(buffer(a)) == END ? 0 : buffer(a).distance(GET, GET_END);
      case "overflow" ->
          a ->
              a.integer(1) == END
                  ? 0
                  : write(buffer(a), String.valueOf(a.character(1))) == 1
                      ? a.character(1) + 0
                      : END;
      case "xsputn" -> a -> write(buffer(a), strings.text(a.pointer(1), a.unsigned(2)));
      case "seekoff" ->
          a -> new Object[] {seek(buffer(a), a.signed(1), a.integer(2), a.integer(3)), 0L};
      default -> null;
    };
  }

  /** Either overload of {@code str}, for an object with its buffer at {@code offset}. */
  Routine textMember(Member member, int offset) {
    if (member.parameters().equals("v")) {
      return action(
          a -> {
            StreamBuffer buffer = new StreamBuffer(guest, a.pointer(1).plus(offset));
            strings.construct(a.pointer(0), text(buffer));
            if (member.onRvalue()) {
              setText(buffer, "");
            }
          });
    }
    return action(
        a ->
            setText(
                new StreamBuffer(guest, a.pointer(0).plus(offset)), strings.text(a.pointer(1))));
  }

  private void setText(StreamBuffer buffer, String text) {
    strings.assign(string(buffer), text);
    open(buffer, mode(buffer));
  }

  Routine viewMember(int offset) {
    return a -> {
      StreamBuffer buffer = new StreamBuffer(guest, a.pointer(0).plus(offset));
      return new Object[] {length(buffer), strings.data(string(buffer))};
    };
  }

  /** Takes the text and the positions of another buffer, and leaves that empty. */
  void constructByMove(StreamBuffer buffer, StreamBuffer source) {
    long read = source.distance(GET_START, GET);
    long written = source.distance(PUT_START, PUT);
    strings.setLength(string(source), length(source));
    strings.constructByMove(string(buffer), string(source));
    guest.storeInt(buffer.address().plus(MODE), mode(source));
    setAreas(buffer, read, written);
    setAreas(source, 0, 0);
  }

  /**
   * A constructor's parameters are a string, a mode and an allocator, each of which may be left
   * out.
   */
  void construct(
      StreamBuffer buffer,
      Arguments arguments,
      Member constructor,
      int forcedMode,
      int defaultMode) {
    boolean hasText = constructor.parameters().contains("basic_string");
    strings.construct(string(buffer), hasText ? strings.text(arguments.pointer(1)) : "");
    open(
        buffer,
        forcedMode
            | (constructor.parameters().contains("Openmode")
                ? arguments.integer(hasText ? 2 : 1)
                : defaultMode));
  }

  void destroy(StreamBuffer buffer) {
    strings.dispose(string(buffer));
  }

  private void open(StreamBuffer buffer, int mode) {
    guest.storeInt(buffer.address().plus(MODE), mode);
    boolean atEnd = (mode & (StreamBuffers.APPEND | StreamBuffers.AT_END)) != 0;
    setAreas(buffer, 0, atEnd ? strings.length(string(buffer)) : 0);
  }

  private void setAreas(StreamBuffer buffer, long read, long written) {
    Pointer start = strings.data(string(buffer));
    Pointer end = start.plus(strings.length(string(buffer)));
    boolean readable = (mode(buffer) & IN) != 0;
    buffer.setArea(GET_START, readable ? start : end, readable ? start.plus(read) : end, end);
    if ((mode(buffer) & OUT) != 0) {
      buffer.setArea(
          PUT_START, start, start.plus(written), start.plus(strings.capacity(string(buffer))));
    } else {
      buffer.setArea(PUT_START, Pointer.NULL, Pointer.NULL, Pointer.NULL);
    }
  }

  private long length(StreamBuffer buffer) {
    return buffer.field(PUT).isNull()
        ? strings.length(string(buffer))
        : Math.max(buffer.distance(PUT_START, PUT), buffer.distance(PUT_START, GET_END));
  }

  private String text(StreamBuffer buffer) {
    return strings.text(strings.data(string(buffer)), length(buffer));
  }

  private int write(StreamBuffer buffer, String text) {
    if ((mode(buffer) & OUT) == 0) {
      return 0;
    }
    if (buffer.distance(PUT, PUT_END) < text.length()) {
      long read = buffer.distance(GET_START, GET);
      long written = buffer.distance(PUT_START, PUT);
      strings.setLength(string(buffer), length(buffer));
      strings.reserve(string(buffer), written + text.length());
      setAreas(buffer, read, written);
    }
    guest.write(buffer.field(PUT), text);
    buffer.setField(PUT, buffer.field(PUT).plus(text.length()));
    return text.length();
  }

  private int underflow(StreamBuffer buffer) {
    if ((mode(buffer) & IN) == 0) {
      return END;
    }
    buffer.setField(GET_END, strings.data(string(buffer)).plus(length(buffer)));
    return buffer.distance(GET, GET_END) > 0 ? buffer.peek() : END;
  }

  private long seek(StreamBuffer buffer, long offset, int whence, int which) {
    long length = length(buffer);
    Pointer start = strings.data(string(buffer));
    long read = buffer.distance(GET_START, GET);
    long written = buffer.field(PUT).isNull() ? 0 : buffer.field(PUT).address() - start.address();
    long position =
        offset + (whence == 0 ? 0 : whence == 2 ? length : which == IN ? read : written);
    if ((mode(buffer) & which) == 0 || position < 0 || position > length) {
      return -1;
    }
    strings.setLength(string(buffer), length);
    setAreas(buffer, (which & IN) != 0 ? position : read, (which & OUT) != 0 ? position : written);
    return position;
  }

  private StreamBuffer buffer(Arguments arguments) {
    return new StreamBuffer(guest, arguments.pointer(0));
  }

  private static Pointer string(StreamBuffer buffer) {
    return buffer.address().plus(STRING);
  }

  private int mode(StreamBuffer buffer) {
    return guest.loadInt(buffer.address().plus(MODE));
  }
}
