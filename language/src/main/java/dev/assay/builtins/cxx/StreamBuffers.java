package dev.assay.builtins.cxx;

import static dev.assay.builtins.abi.Routine.action;
import static dev.assay.builtins.abi.Routine.returningFirst;
import static dev.assay.builtins.cxx.StreamBuffer.END;
import static dev.assay.builtins.cxx.StreamBuffer.GET;
import static dev.assay.builtins.cxx.StreamBuffer.GET_END;
import static dev.assay.builtins.cxx.StreamBuffer.GET_START;
import static dev.assay.builtins.cxx.StreamBuffer.PUT;
import static dev.assay.builtins.cxx.StreamBuffer.PUT_END;
import static dev.assay.builtins.cxx.StreamBuffer.PUT_START;

import dev.assay.builtins.abi.Arguments;
import dev.assay.builtins.abi.Guest;
import dev.assay.builtins.abi.Routine;
import dev.assay.builtins.abi.Routines;
import dev.assay.builtins.abi.Variable;
import dev.assay.builtins.io.FileTable;
import dev.assay.runtime.Pointer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The members of {@code std::streambuf}, whose virtual ones its two subclasses here fall back on.
 */
final class StreamBuffers implements Routines {
  static final int APPEND = 1;
  static final int AT_END = 2;
  static final int IN = 8;
  static final int OUT = 16;
  static final int TRUNCATE = 32;

  private final Guest guest;
  private final StringBuffers stringBuffers;
  private final FileBuffers fileBuffers;

  StreamBuffers(Guest guest, FileTable streams, StringStorage strings) {
    this.guest = guest;
    this.stringBuffers = new StringBuffers(guest, strings);
    this.fileBuffers = new FileBuffers(guest, streams);
  }

  StringBuffers strings() {
    return stringBuffers;
  }

  FileBuffers files() {
    return fileBuffers;
  }

  @Override
  public @Nullable Routine find(String name) {
    if (name.equals("_ZNKSt12__basic_fileIcE7is_openEv")) {
      return a -> !guest.loadPointer(a.pointer(0)).isNull();
    }
    if (name.startsWith("_ZSt21__copy_streambufs_eofIc")) {
      return this::copyAll;
    }
    if (name.equals("_ZNSt12__basic_fileIcED1Ev")) {
      return a -> a.pointer(0);
    }
    for (String type : List.of(StreamBuffer.CLASS, StringBuffers.CLASS, FileBuffers.CLASS)) {
      Member member = Member.of(name, type);
      if (member.name().equals("C")) {
        return member.parameters().startsWith("OS")
            ? null
            : returningFirst(a -> construct(type, a, member));
      }
      if (member.name().equals("swap") && !type.equals(StreamBuffer.CLASS)) {
        return action(a -> swap(type, a.pointer(0), a.pointer(1)));
      }
      if (member.name().equals("aS") && !type.equals(StreamBuffer.CLASS)) {
        return returningFirst(
            a -> {
              destroy(type, a.pointer(0));
              move(type, a.pointer(0), a.pointer(1));
            });
      }
      if (!member.name().isEmpty()) {
        Routine own =
            type.equals(StringBuffers.CLASS)
                ? stringBuffers.find(member)
                : type.equals(FileBuffers.CLASS) ? fileBuffers.find(member) : null;
        return own != null ? own : inherited(member.name());
      }
    }
    return null;
  }

  @Override
  public @Nullable Variable variable(String symbol) {
    String type = symbol.startsWith("_ZTV") ? symbol.substring(4) : "";
    String owner = type.startsWith("N") ? type.substring(1, type.length() - 1) : type;
    if (!List.of(StreamBuffer.CLASS, StringBuffers.CLASS, FileBuffers.CLASS).contains(owner)) {
      return null;
    }
    return VirtualTable.of(guest, owner, StreamBuffer.VIRTUALS);
  }

  /** Sets up the part that all classes share. */
  StreamBuffer start(String type, Pointer place) {
    guest.clear(place, type.equals(FileBuffers.CLASS) ? FileBuffers.SIZE : 64);
    guest.storePointer(
        place,
        guest.word(
            guest.variable(type.equals(StringBuffers.CLASS) ? "_ZTVN" + type + "E" : "_ZTV" + type),
            2));
    Facet.installClassic(guest, guest.word(place, StreamBuffer.LOCALE));
    return new StreamBuffer(guest, place);
  }

  /** Moves a string or file buffer into one that holds nothing. */
  void move(String type, Pointer to, Pointer from) {
    if (type.equals(StringBuffers.CLASS)) {
      stringBuffers.constructByMove(new StreamBuffer(guest, to), new StreamBuffer(guest, from));
    } else {
      fileBuffers.constructByMove(to, from);
    }
  }

  void swap(String type, Pointer a, Pointer b) {
    Pointer spare = guest.object("used to swap buffers", FileBuffers.SIZE);
    if (a.address() != b.address()) {
      move(type, spare, a);
      move(type, a, b);
      move(type, b, spare);
    }
  }

  void destroy(String type, Pointer buffer) {
    if (type.equals(StringBuffers.CLASS)) {
      stringBuffers.destroy(new StreamBuffer(guest, buffer));
    } else if (type.equals(FileBuffers.CLASS)) {
      fileBuffers.close(buffer);
    }
  }

  private void construct(String type, Arguments arguments, Member member) {
    StreamBuffer buffer = start(type, arguments.pointer(0));
    if (type.equals(StringBuffers.CLASS)) {
      stringBuffers.construct(buffer, arguments, member, 0, IN | OUT);
    }
  }

  private @Nullable Routine inherited(String name) {
    return switch (name) {
      case "D", "setbuf", "imbue" -> a -> a.pointer(0);
      case "sync", "showmanyc" -> _ -> 0;
      case "underflow", "overflow", "pbackfail" -> _ -> END;
      case "seekoff" -> _ -> new Object[] {-1L, 0L};
      case "seekpos", "pubseekpos" ->
          a -> new Object[] {buffer(a).seek(a.signed(1), 0, a.integer(a.count() - 1)), 0L};
      case "pubseekoff" ->
          a -> new Object[] {buffer(a).seek(a.signed(1), a.integer(2), a.integer(3)), 0L};
      case "in_avail" -> a -> buffer(a).available();
      case "pubsetbuf" -> a -> buffer(a).offerStorage(a.pointer(1), a.unsigned(2));
      case "getloc", "pubimbue" -> action(a -> Facet.installClassic(guest, a.pointer(0)));
      case "uflow" -> a -> buffer(a).peek() == END ? END : buffer(a).take();
      case "xsputn" ->
          a -> putEach(buffer(a), Guest.text(guest.frozenBytes(a.pointer(1), a.unsigned(2))));
      case "xsgetn", "sgetn" -> a -> takeEach(buffer(a), a.pointer(1), a.signed(2));
      case "sgetc" -> a -> buffer(a).peek();
      case "sbumpc" -> a -> buffer(a).take();
      case "snextc" -> a -> buffer(a).take() == END ? END : buffer(a).peek();
      case "sungetc" -> a -> buffer(a).putBack(END);
      case "sputbackc" -> a -> buffer(a).putBack(a.character(1));
      case "sputc" -> a -> buffer(a).put(a.character(1));
      case "sputn" -> a -> buffer(a).write(a.pointer(1), a.unsigned(2));
      case "pubsync" -> a -> buffer(a).sync();
      case "eback" -> a -> buffer(a).field(GET_START);
      case "gptr" -> a -> buffer(a).field(GET);
      case "egptr" -> a -> buffer(a).field(GET_END);
      case "pbase" -> a -> buffer(a).field(PUT_START);
      case "pptr" -> a -> buffer(a).field(PUT);
      case "epptr" -> a -> buffer(a).field(PUT_END);
      case "gbump" -> action(a -> buffer(a).setField(GET, buffer(a).field(GET).plus(a.signed(1))));
      case "pbump" -> action(a -> buffer(a).setField(PUT, buffer(a).field(PUT).plus(a.signed(1))));
      case "setg" ->
          action(a -> buffer(a).setArea(GET_START, a.pointer(1), a.pointer(2), a.pointer(3)));
      case "setp" ->
          action(a -> buffer(a).setArea(PUT_START, a.pointer(1), a.pointer(1), a.pointer(2)));
      default -> null;
    };
  }

  private StreamBuffer buffer(Arguments arguments) {
    return new StreamBuffer(guest, arguments.pointer(0));
  }

  /** From one buffer to another. The third argument learns whether the first came to its end. */
  private long copyAll(Arguments arguments) {
    StreamBuffer from = buffer(arguments);
    StreamBuffer to = new StreamBuffer(guest, arguments.pointer(1));
    long count = 0;
    for (int next; (next = from.peek()) != END && to.put((char) next) != END; count++) {
      from.take();
    }
    guest.store(arguments.pointer(2), 8, from.peek() == END ? 1 : 0);
    return count;
  }

  private static int putEach(StreamBuffer buffer, String text) {
    int count = 0;
    while (count < text.length() && buffer.put(text.charAt(count)) != END) {
      count++;
    }
    return count;
  }

  static long takeEach(StreamBuffer buffer, Pointer destination, long limit) {
    long count = 0;
    for (int next; count < limit && (next = buffer.take()) != END; count++) {
      buffer.guest().store(destination.plus(count), 8, next);
    }
    return count;
  }
}
