package dev.assay.builtins.cxx;

import static dev.assay.builtins.cxx.StreamBuffer.END;
import static dev.assay.builtins.cxx.StreamBuffers.APPEND;
import static dev.assay.builtins.cxx.StreamBuffers.IN;
import static dev.assay.builtins.cxx.StreamBuffers.OUT;
import static dev.assay.builtins.cxx.StreamBuffers.TRUNCATE;

import dev.assay.builtins.abi.Arguments;
import dev.assay.builtins.abi.Guest;
import dev.assay.builtins.abi.Routine;
import dev.assay.builtins.io.FileStream;
import dev.assay.builtins.io.FileTable;
import dev.assay.runtime.Pointer;
import org.jspecify.annotations.Nullable;

/**
 * {@code std::filebuf}, which here also serves the standard streams. It leaves all buffering to a
 * {@code FILE}.
 */
final class FileBuffers {
  static final String CLASS = "St13basic_filebufIcSt11char_traitsIcEE";
  static final int SIZE = 240;
  private static final int FILE = 104;
  private static final int LAST_READ = 120;
  private static final int SEEK_END = 2;

  private final Guest guest;
  private final FileTable streams;

  FileBuffers(Guest guest, FileTable streams) {
    this.guest = guest;
    this.streams = streams;
  }

  @Nullable Routine find(Member member) {
    return switch (member.name()) {
      case "open" -> a -> open(a.pointer(0), a, member, 0) ? a.pointer(0) : Pointer.NULL;
      case "close" -> a -> close(a.pointer(0)) ? a.pointer(0) : Pointer.NULL;
      case "D" -> Routine.returningFirst(a -> close(a.pointer(0)));
      case "is_open" -> a -> isOpen(a.pointer(0));
      case "underflow" -> whenOpen(END, (_, stream) -> stream.at(0));
      case "showmanyc" -> whenOpen(END, (_, stream) -> stream.available());
      case "uflow" -> whenOpen(END, this::take);
      case "pbackfail" -> whenOpen(END, this::putBack);
      case "overflow" ->
          whenOpen(
              END,
              (a, stream) ->
                  a.integer(1) == END
                      ? 0
                      : stream.write(String.valueOf(a.character(1))) ? a.integer(1) : END);
      case "xsputn" ->
          whenOpen(
              0,
              (a, stream) ->
                  stream.write(Guest.text(guest.frozenBytes(a.pointer(1), a.unsigned(2))))
                      ? a.unsigned(2)
                      : 0);

      case "sync" -> whenOpen(0, (_, stream) -> stream.flush() ? 0 : -1);
      case "seekoff" ->
          whenOpen(
              new Object[] {-1L, 0L},
              (a, stream) -> new Object[] {stream.seek(a.signed(1), a.integer(2)), 0L});
      default -> null;
    };
  }

  void attachStandard(Pointer buffer, int descriptor) {
    guest.storePointer(buffer.plus(FILE), streams.standard(descriptor));
  }

  boolean isOpen(Pointer buffer) {
    return !guest.loadPointer(buffer.plus(FILE)).isNull();
  }

  /** The parameters are a name, as a C string or a {@code std::string}, and a mode. */
  boolean open(Pointer buffer, Arguments arguments, Member member, int forcedMode) {
    String path =
        guest.string(
            member.parameters().startsWith("PKc")
                ? arguments.pointer(1)
                : guest.loadPointer(arguments.pointer(1)));
    int mode = arguments.integer(2) | forcedMode;
    String spelled =
        switch (mode & (IN | OUT | TRUNCATE | APPEND)) {
          case IN -> "r";
          case IN | OUT -> "r+";
          case OUT, OUT | TRUNCATE -> "w";
          case IN | OUT | TRUNCATE -> "w+";
          case APPEND, OUT | APPEND -> "a";
          case IN | APPEND, IN | OUT | APPEND -> "a+";
          default -> "";
        };
    Pointer file = isOpen(buffer) ? Pointer.NULL : streams.fileFor(streams.open(path, spelled));
    if (file.isNull()) {
      return false;
    }
    guest.storePointer(buffer.plus(FILE), file);
    return (mode & StreamBuffers.AT_END) == 0 || streams.stream(file).seek(0, SEEK_END) >= 0;
  }

  void constructByMove(Pointer buffer, Pointer source) {
    guest.storePointer(buffer.plus(FILE), guest.loadPointer(source.plus(FILE)));
    guest.storePointer(source.plus(FILE), Pointer.NULL);
  }

  boolean close(Pointer buffer) {
    boolean closed = isOpen(buffer) && streams.detach(guest.loadPointer(buffer.plus(FILE)));
    guest.storePointer(buffer.plus(FILE), Pointer.NULL);
    return closed;
  }

  @FunctionalInterface
  private interface OnStream {
    Object run(Arguments arguments, FileStream stream);
  }

  private Routine whenOpen(Object otherwise, OnStream body) {
    return a ->
        isOpen(a.pointer(0))
            ? body.run(a, streams.stream(guest.loadPointer(a.pointer(0).plus(FILE))))
            : otherwise;
  }

  private int take(Arguments arguments, FileStream stream) {
    int next = stream.next();
    guest.storeInt(arguments.pointer(0).plus(LAST_READ), next);
    return next;
  }

  private int putBack(Arguments arguments, FileStream stream) {
    int c =
        arguments.integer(1) == END
            ? guest.loadInt(arguments.pointer(0).plus(LAST_READ))
            : arguments.character(1);
    guest.storeInt(arguments.pointer(0).plus(LAST_READ), END);
    if (c != END) {
      stream.pushBack((char) c);
    }
    return c;
  }
}
