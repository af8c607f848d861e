package dev.assay.builtins.io;

import dev.assay.builtins.abi.Arguments;
import dev.assay.builtins.abi.Errno;
import dev.assay.builtins.abi.Guest;
import dev.assay.builtins.abi.Routine;
import dev.assay.builtins.abi.Routines;
import dev.assay.runtime.Pointer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.jspecify.annotations.Nullable;

/** The POSIX functions on descriptors and paths. */
public final class DescriptorRoutines implements Routines {
  private static final int MAX_TRANSFER = 1 << 24;
  private static final int POLLNVAL = 0x20;

  private final Guest guest;
  private final FileTable streams;
  private final GrantedDirectory directory;

  public DescriptorRoutines(Guest guest, FileTable streams) {
    this.guest = guest;
    this.streams = streams;
    this.directory = streams.directory();
  }

  @FunctionalInterface
  private interface Fallible {
    long run(Arguments arguments) throws IOException, SystemError;
  }

  @Override
  public @Nullable Routine find(String name) {
    Fallible call =
        switch (name) {
          case "open", "open64", "__open_2" ->
              a -> streams.add(directory.open(path(a, 0), a.integer(1)));
          case "creat" ->
              a ->
                  streams.add(
                      directory.open(
                          path(a, 0), OpenFile.WRITE_ONLY | OpenFile.CREATE | OpenFile.TRUNCATE));
          case "close" -> a -> streams.close(a.integer(0));
          case "read" -> a -> read(device(a), a.pointer(1), a.unsigned(2));
          case "write" -> a -> write(device(a), a.pointer(1), a.unsigned(2));
          case "writev" -> a -> writeParts(device(a), a.pointer(1), a.integer(2));
          case "lseek", "lseek64" -> a -> device(a).seek(a.signed(1), a.integer(2));
          case "isatty" -> _ -> guest.fail(Errno.ENOTTY) + 1;
          case "poll" -> a -> poll(a.pointer(0), a.unsigned(1));
          case "access" ->
              a -> Files.exists(directory.resolve(path(a, 0))) ? 0 : guest.fail(Errno.ENOENT);
          case "remove", "unlink", "rmdir" -> a -> delete(name, directory.entry(path(a, 0)));
          case "mkdir" ->
              a -> {
                Files.createDirectory(directory.entry(path(a, 0)));
                return 0;
              };
          case "rename" ->
              a -> {
                Files.move(
                    directory.entry(path(a, 0)),
                    directory.entry(path(a, 1)),
                    StandardCopyOption.ATOMIC_MOVE);
                return 0;
              };
          default -> null;
        };
    return call == null ? null : a -> streams.attempt(() -> call.run(a));
  }

  private Device device(Arguments arguments) throws SystemError {
    return streams.device(arguments.integer(0));
  }

  private String path(Arguments arguments, int index) {
    return guest.string(arguments.pointer(index));
  }

  private long read(Device device, Pointer buffer, long count) throws IOException, SystemError {
    byte[] bytes = device.read(count < 0 ? MAX_TRANSFER : (int) Math.min(count, MAX_TRANSFER));
    guest.memory().writeBytes(buffer, bytes);
    return bytes.length;
  }

  private long write(Device device, Pointer buffer, long count) throws IOException, SystemError {
    device.write(guest.frozenBytes(buffer, count));
    device.flush();
    return count;
  }

  private long writeParts(Device device, Pointer parts, int count) throws IOException, SystemError {
    long total = 0;
    for (long i = 0; i < count; i++) {
      total +=
          write(
              device,
              guest.loadPointer(guest.word(parts, 2 * i)),
              guest.loadWord(guest.word(parts, 2 * i + 1)));
    }
    return total;
  }

  /** Files and the standard streams are always ready. */
  private long poll(Pointer requests, long count) {
    long ready = 0;
    for (long i = 0; i < count; i++) {
      Pointer request = requests.plus(8 * i);
      int descriptor = guest.loadInt(request);
      long events =
          descriptor < 0
              ? 0
              : streams.isOpen(descriptor) ? guest.load(request.plus(4), 16) : POLLNVAL;
      guest.store(request.plus(6), 16, events);
      ready += events == 0 ? 0 : 1;
    }
    return ready;
  }

  private static long delete(String function, Path path) throws IOException, SystemError {
    boolean isDirectory = Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS);
    if (function.equals(isDirectory ? "unlink" : "rmdir") && Files.exists(path)) {
      throw new SystemError(isDirectory ? Errno.EISDIR : Errno.ENOTDIR);
    }
    Files.delete(path);
    return 0;
  }
}
