package dev.assay.builtins.io;

import static dev.assay.builtins.abi.Routine.action;

import dev.assay.builtins.abi.Allocator;
import dev.assay.builtins.abi.Arguments;
import dev.assay.builtins.abi.Errno;
import dev.assay.builtins.abi.Guest;
import dev.assay.builtins.abi.Routine;
import dev.assay.builtins.abi.Routines;
import dev.assay.builtins.abi.Variable;
import dev.assay.runtime.Allocation;
import dev.assay.runtime.Pointer;
import org.jspecify.annotations.Nullable;

/** The functions of {@code stdio.h} that take no format. */
public final class StreamRoutines implements Routines {
  private static final int EOF = -1;

  private final Guest guest;
  private final FileTable streams;

  public StreamRoutines(Guest guest, FileTable streams) {
    this.guest = guest;
    this.streams = streams;
  }

  @Override
  public @Nullable Routine find(String name) {
    return switch (name) {
      case "fopen", "fopen64" -> a -> streams.fileFor(open(a));
      case "fdopen" ->
          a ->
              streams.fileFor(
                  streams.isOpen(a.integer(0)) ? a.integer(0) : guest.fail(Errno.EBADF));
      case "tmpfile", "tmpfile64" ->
          _ ->
              streams.fileFor(
                  streams.attempt(() -> streams.add(streams.directory().openTemporary())));
      case "fmemopen" ->
          streams.pointing(
              a ->
                  streams.fileFor(
                      streams.add(
                          new MemoryDevices.Fixed(
                              guest,
                              a.pointer(0).isNull()
                                  ? guest.allocate(a.unsigned(1), 16, true)
                                  : a.pointer(0),
                              a.unsigned(1),
                              FileTable.flagsOf(guest.string(a.pointer(2)))))));
      case "open_memstream" ->
          streams.pointing(
              a ->
                  streams.fileFor(
                      streams.add(new MemoryDevices.Growing(guest, a.pointer(0), a.pointer(1)))));
      case "freopen", "freopen64" -> this::reopen;
      case "fclose" -> a -> streams.detach(a.pointer(0)) ? 0 : EOF;
      case "fflush" ->
          a -> (a.pointer(0).isNull() ? streams.flushAll() : stream(a, 0).flush()) ? 0 : EOF;
      case "setvbuf" -> Routine.succeeding(a -> stream(a, 0).setBuffering(a.integer(2)));
      case "setbuf", "setbuffer" ->
          action(
              a ->
                  stream(a, 0)
                      .setBuffering(
                          a.pointer(1).isNull()
                              ? FileStream.UNBUFFERED
                              : FileStream.FULLY_BUFFERED));
      case "setlinebuf" -> action(a -> stream(a, 0).setBuffering(FileStream.LINE_BUFFERED));
      case "flockfile", "ftrylockfile", "funlockfile" -> Routine.succeeding(a -> stream(a, 0));
      case "fileno" -> a -> stream(a, 0).descriptor();
      case "feof" -> a -> stream(a, 0).hasEnded();
      case "ferror" -> a -> stream(a, 0).hasFailed();
      case "clearerr" -> action(a -> stream(a, 0).clearFlags());
      case "putchar" -> a -> put(streams.output(), a.character(0));
      case "fputc", "putc", "_IO_putc" -> a -> put(stream(a, 1), a.character(0));
      case "__overflow" -> a -> put(stream(a, 0), a.character(1));
      case "puts" -> a -> put(streams.output(), guest.string(a.pointer(0)).concat("\n"));
      case "fputs" -> a -> stream(a, 1).write(guest.string(a.pointer(0))) ? 1 : EOF;
      case "putwchar" -> a -> put(streams.output(), Guest.narrowed(a.unsigned(0)).charAt(0));
      case "fputwc", "putwc" -> a -> put(stream(a, 1), Guest.narrowed(a.unsigned(0)).charAt(0));
      case "fputws" -> a -> stream(a, 1).write(guest.wideString(a.pointer(0), -1)) ? 1 : EOF;
      case "fwrite" -> a -> write(a.pointer(0), a.unsigned(1), a.unsigned(2), stream(a, 3));
      case "perror" ->
          action(a -> reportError(a.pointer(0).isNull() ? "" : guest.string(a.pointer(0))));
      case "getchar" -> _ -> streams.input().next();
      case "fgetc", "getc", "_IO_getc", "__uflow" -> a -> stream(a, 0).next();
      case "ungetc" -> a -> pushBack(a.integer(0), stream(a, 1));
      case "fgets" -> a -> readLine(a.pointer(0), a.integer(1), stream(a, 2));
      case "getline" -> a -> readGrowing(a.pointer(0), a.pointer(1), '\n', stream(a, 2));
      case "getdelim", "__getdelim" ->
          a -> readGrowing(a.pointer(0), a.pointer(1), a.character(2), stream(a, 3));
      case "fread" -> a -> read(a.pointer(0), a.unsigned(1), a.unsigned(2), stream(a, 3));
      case "fseek", "fseeko", "fseeko64" ->
          a -> Math.min(0, stream(a, 0).seek(a.signed(1), a.integer(2)));
      case "ftell", "ftello", "ftello64" -> a -> stream(a, 0).position();
      case "fgetpos", "fgetpos64" -> a -> savePosition(stream(a, 0).position(), a.pointer(1));
      case "fsetpos", "fsetpos64" ->
          a -> Math.min(0, stream(a, 0).seek(guest.loadWord(a.pointer(1)), OpenFile.SEEK_SET));
      case "rewind" -> action(a -> rewind(stream(a, 0)));
      default -> null;
    };
  }

  @Override
  public @Nullable Variable variable(String name) {
    int descriptor = FileTable.STANDARD.indexOf(name);
    return descriptor < 0
        ? null
        : new Variable(
            guest.platform().wordBytes(),
            place -> guest.storePointer(place, streams.standard(descriptor)));
  }

  private FileStream stream(Arguments arguments, int index) {
    return streams.stream(arguments.pointer(index));
  }

  private long open(Arguments arguments) {
    return streams.open(guest.string(arguments.pointer(0)), guest.string(arguments.pointer(1)));
  }

  /** Without a path it only changes the mode, which means nothing where text is binary. */
  private Pointer reopen(Arguments arguments) {
    Pointer file = arguments.pointer(2);
    if (arguments.pointer(0).isNull()) {
      return file;
    }
    streams.detach(file);
    long descriptor = open(arguments);
    return descriptor < 0 ? Pointer.NULL : streams.attach(file, (int) descriptor);
  }

  private static int put(FileStream stream, char c) {
    return stream.write(String.valueOf(c)) ? c : EOF;
  }

  private static int put(FileStream stream, String text) {
    return stream.write(text) ? text.length() : EOF;
  }

  private long write(Pointer data, long size, long count, FileStream stream) {
    return size != 0
            && stream.write(Guest.text(guest.frozenBytes(data, Guest.product(count, size))))
        ? count
        : 0;
  }

  private void reportError(String prefix) {
    streams.error().write((prefix.isEmpty() ? "" : prefix + ": ") + guest.errorMessage() + "\n");
  }

  private static int pushBack(int c, FileStream stream) {
    if (c == EOF) {
      return EOF;
    }
    stream.pushBack((char) (c & 0xff));
    return c & 0xff;
  }

  private Pointer readLine(Pointer buffer, int size, FileStream stream) {
    String line = stream.readThrough('\n', size - 1L);
    if (line.isEmpty() && size != 1) {
      return Pointer.NULL;
    }
    guest.writeString(buffer, line);
    return buffer;
  }

  private long readGrowing(Pointer buffer, Pointer capacity, char last, FileStream stream) {
    String line = stream.readThrough(last, Allocation.MAX_SIZE);
    Pointer block = guest.loadPointer(buffer);
    if (block.isNull() || guest.loadWord(capacity) <= line.length()) {
      long size = Math.max(120, 2L * line.length());
      Pointer larger = guest.allocate(size);
      if (larger.isNull()) {
        return EOF;
      }
      Allocator.MALLOC.free(guest.machine().heap(), block);
      guest.storePointer(buffer, larger);
      guest.storeWord(capacity, size);
    }
    guest.writeString(guest.loadPointer(buffer), line);
    return line.isEmpty() ? EOF : line.length();
  }

  private long read(Pointer buffer, long size, long count, FileStream stream) {
    long wanted = Guest.product(count, size);
    String bytes =
        stream.readThrough(
            EOF, wanted < 0 ? Allocation.MAX_SIZE : Math.min(wanted, Allocation.MAX_SIZE));
    guest.write(buffer, bytes);
    return size == 0 ? 0 : bytes.length() / size;
  }

  private int savePosition(long position, Pointer place) {
    guest.storeWord(place, position);
    return position < 0 ? EOF : 0;
  }

  private static void rewind(FileStream stream) {
    stream.seek(0, OpenFile.SEEK_SET);
    stream.clearFlags();
  }
}
