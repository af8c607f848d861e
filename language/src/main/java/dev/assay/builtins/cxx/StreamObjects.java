package dev.assay.builtins.cxx;

import static dev.assay.builtins.abi.Routine.action;
import static dev.assay.builtins.abi.Routine.returningFirst;

import dev.assay.builtins.abi.Arguments;
import dev.assay.builtins.abi.Guest;
import dev.assay.builtins.abi.Routine;
import dev.assay.builtins.abi.Routines;
import dev.assay.builtins.abi.Variable;
import dev.assay.runtime.Pointer;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Constructing and destroying streams, their virtual tables, and {@code cin}, {@code cout} and
 * {@code cerr}.
 */
final class StreamObjects implements Routines {
  /**
   * Each part's table: offsets to the virtual base and to the top, the type, and two destructors.
   */
  private static final int TABLE_WORDS = 5;

  /** A destructor as a later part's table has it: the part's offset, and the member's own name. */
  private static final Pattern THUNK = Pattern.compile("_ZThn(\\d{1,3})_(N.*D[01]Ev)");

  private final Guest guest;
  private final StreamBuffers buffers;
  private final FreeStore store;

  StreamObjects(Guest guest, StreamBuffers buffers, FreeStore store) {
    this.guest = guest;
    this.buffers = buffers;
    this.store = store;
  }

  @Override
  public @Nullable Routine find(String name) {
    Matcher thunk = THUNK.matcher(name);
    if (thunk.matches() && find("_Z" + thunk.group(2)) != null) {
      return action(
          a ->
              guest.callDiscardingResult(
                  guest.function("_Z" + thunk.group(2)),
                  a.pointer(0).plus(-Integer.parseInt(thunk.group(1)))));
    }
    for (StreamClass type : StreamClass.values()) {
      Member member = Member.of(name, type.mangled);
      if (!member.name().isEmpty()) {
        return member(type, member, name.contains(type.mangled + "C2"));
      }
    }
    return null;
  }

  @Override
  public @Nullable Variable variable(String symbol) {
    for (StreamClass type : StreamClass.values()) {
      if (symbol.equals("_ZTV" + type.typeName())) {
        return new Variable(
            8 * TABLE_WORDS * type.parts().size(), table -> fillTables(type, table));
      }
      if (symbol.equals("_ZTT" + type.typeName())) {
        return new Variable(
            8 * type.constructionOrder().size(), table -> fillConstructionTable(type, table));
      }
    }
    return switch (symbol) {
      case "_ZSt3cin" -> standard(StreamClass.INPUT, 0, this::tieToOutput);
      case "_ZSt4cout" -> standard(StreamClass.OUTPUT, 1, _ -> {});
      case "_ZSt4cerr" ->
          standard(
              StreamClass.OUTPUT,
              2,
              state -> {
                tieToOutput(state);
                state.set(StreamState.UNBUFFERED);
              });
      case "_ZSt4clog" -> standard(StreamClass.OUTPUT, 2, _ -> {});
      // It is stored while a constructor runs, but never called through.
      case "_ZTVSt9basic_iosIcSt11char_traitsIcEE" -> new Variable(32, _ -> {});
      default -> null;
    };
  }

  private @Nullable Routine member(StreamClass type, Member member, boolean asBase) {
    boolean file = type.buffer.equals(FileBuffers.CLASS);
    return switch (member.name()) {
      case "C" ->
          member.parameters().startsWith("OS") && type.buffer.isEmpty()
              ? null
              : returningFirst(a -> construct(type, member, a, asBase));
      case "D" -> returningFirst(a -> destroy(type, a.pointer(0)));
      case "D0" ->
          action(
              a -> {
                destroy(type, a.pointer(0));
                store.free(a.pointer(0));
              });
      case "aS" ->
          type.buffer.isEmpty()
              ? null
              : returningFirst(
                  a -> {
                    destroy(type, a.pointer(0));
                    move(type, a.pointer(0), a.pointer(1));
                  });
      case "swap" ->
          type.buffer.isEmpty() ? null : action(a -> swap(type, a.pointer(0), a.pointer(1)));
      case "rdbuf" -> a -> a.pointer(0).plus(type.bufferOffset());
      case "str" -> buffers.strings().textMember(member, type.bufferOffset());
      case "view" -> buffers.strings().viewMember(type.bufferOffset());
      case "is_open" -> a -> buffers.files().isOpen(a.pointer(0).plus(type.bufferOffset()));
      case "open" -> file ? action(a -> open(type, member, a)) : null;
      case "close" ->
          action(
              a ->
                  StreamState.of(guest, a.pointer(0))
                      .addErrors(
                          buffers.files().close(a.pointer(0).plus(type.bufferOffset()))
                              ? 0
                              : StreamState.FAILED));
      default -> null;
    };
  }

  /**
   * As a base of the program's own class, a stream gets its virtual tables from an extra argument.
   */
  private void construct(StreamClass type, Member member, Arguments given, boolean asBase) {
    Arguments arguments = asBase ? given.without(1, 1) : given;
    Pointer stream = arguments.pointer(0);
    install(type, stream, asBase ? given.pointer(1) : guest.variable("_ZTT" + type.typeName()));
    if (type.buffer.isEmpty()) {
      StreamState.of(guest, stream)
          .initialize(arguments.count() > 1 ? arguments.pointer(1) : Pointer.NULL);
      return;
    }
    StreamBuffer buffer = buffers.start(type.buffer, stream.plus(type.bufferOffset()));
    StreamState.of(guest, stream).initialize(buffer.address());
    if (member.parameters().startsWith("OS")) {
      move(type, stream, arguments.pointer(1));
    } else if (type.buffer.equals(StringBuffers.CLASS)) {
      buffers.strings().construct(buffer, arguments, member, type.forcedMode(), type.mode);
    } else if (arguments.count() > 1) {
      open(type, member, arguments);
    }
  }

  private void move(StreamClass type, Pointer stream, Pointer source) {
    StreamState.of(guest, stream).copyAll(StreamState.of(guest, source));
    buffers.move(type.buffer, stream.plus(type.bufferOffset()), source.plus(type.bufferOffset()));
  }

  private void swap(StreamClass type, Pointer a, Pointer b) {
    StreamState.of(guest, a).swap(StreamState.of(guest, b), StreamState.BUFFER);
    buffers.swap(type.buffer, a.plus(type.bufferOffset()), b.plus(type.bufferOffset()));
  }

  private void install(StreamClass type, Pointer stream, Pointer constructionTable) {
    for (int part = 0; part < type.parts().size(); part++) {
      Pointer table =
          guest.loadPointer(
              guest.word(
                  constructionTable, part == 0 ? 0 : type.constructionOrder().lastIndexOf(part)));
      guest.storePointer(
          part == type.parts().size() - 1
              ? StreamState.of(guest, stream).address()
              : stream.plus(type.parts().get(part)),
          table);
    }
    if ((type.mode & StreamBuffers.IN) != 0) {
      guest.storeWord(guest.word(stream, 1), 0);
    }
  }

  private void open(StreamClass type, Member member, Arguments arguments) {
    StreamState state = StreamState.of(guest, arguments.pointer(0));
    boolean opened =
        buffers
            .files()
            .open(
                arguments.pointer(0).plus(type.bufferOffset()),
                arguments,
                member,
                type.forcedMode());
    state.setErrors(opened ? 0 : state.errors() | StreamState.FAILED);
  }

  private void destroy(StreamClass type, Pointer stream) {
    buffers.destroy(type.buffer, stream.plus(type.bufferOffset()));
  }

  private void fillTables(StreamClass type, Pointer tables) {
    for (int part = 0; part < type.parts().size(); part++) {
      Pointer table = guest.word(tables, (long) TABLE_WORDS * part);
      int offset = type.parts().get(part);
      String prefix = (offset == 0 ? "_ZN" : "_ZThn" + offset + "_N") + type.mangled;
      guest.storeWord(table, type.stateOffset() - (long) offset);
      guest.storeWord(guest.word(table, 1), -offset);
      guest.storePointer(guest.word(table, 2), guest.variable("_ZTI" + type.typeName()));
      guest.storePointer(guest.word(table, 3), guest.function(prefix + "D1Ev"));
      guest.storePointer(guest.word(table, 4), guest.function(prefix + "D0Ev"));
    }
  }

  private void fillConstructionTable(StreamClass type, Pointer table) {
    Pointer tables = guest.variable("_ZTV" + type.typeName());
    for (int i = 0; i < type.constructionOrder().size(); i++) {
      guest.storePointer(
          guest.word(table, i),
          guest.word(tables, (long) TABLE_WORDS * type.constructionOrder().get(i) + 3));
    }
  }

  private void tieToOutput(StreamState state) {
    guest.storePointer(state.address().plus(StreamState.TIE), guest.variable("_ZSt4cout"));
  }

  private Variable standard(StreamClass type, int descriptor, Consumer<StreamState> complete) {
    return new Variable(
        type.stateOffset() + StreamState.SIZE,
        stream -> {
          Pointer buffer =
              guest.object(
                  "the buffer of descriptor " + descriptor,
                  FileBuffers.SIZE,
                  place -> {
                    buffers.start(FileBuffers.CLASS, place);
                    buffers.files().attachStandard(place, descriptor);
                  });
          install(type, stream, guest.variable("_ZTT" + type.typeName()));
          StreamState.of(guest, stream).initialize(buffer);
          complete.accept(StreamState.of(guest, stream));
        });
  }
}
