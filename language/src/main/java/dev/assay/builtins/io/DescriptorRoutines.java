package dev.assay.builtins.io;

import dev.assay.builtins.abi.Arguments;
import dev.assay.builtins.abi.Errno;
import dev.assay.builtins.abi.Guest;
import dev.assay.builtins.abi.Routine;
import dev.assay.builtins.abi.Routines;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Pointer;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The POSIX functions on descriptors. */
public final class DescriptorRoutines implements Routines {
  private static final int MAX_TRANSFER = 1 << 24;
  private static final int POLLNVAL = 0x20;
  private static final int F_GETFD = 1;
  private static final int F_SETFD = 2;
  private static final int F_DUPFD_CLOEXEC = 1030;

  private final Guest guest;
  private final FileTable streams;

  public DescriptorRoutines(Guest guest, FileTable streams) {
    this.guest = guest;
    this.streams = streams;
  }

  @Override
  public @Nullable Routine find(String name) {
    FileTable.NumericRoutine call =
        switch (name.endsWith("64") ? name.substring(0, name.length() - 2) : name) {
          case "close" -> a -> streams.close(a.integer(0));
          case "dup" -> a -> streams.add(device(a));
          case "dup2" -> a -> streams.redirect(a.integer(0), a.integer(1));
          case "fcntl" -> a -> control(device(a), a.integer(1));
          case "read" -> a -> read(device(a), a.pointer(1), a.unsigned(2));
          case "write" -> a -> write(device(a), a.pointer(1), a.unsigned(2));
          case "pread" ->
              a ->
                  FileTable.at(
                      device(a), a.signed(3), () -> read(device(a), a.pointer(1), a.unsigned(2)));
          case "pwrite" ->
              a ->
                  FileTable.at(
                      device(a), a.signed(3), () -> write(device(a), a.pointer(1), a.unsigned(2)));
          case "writev" -> a -> writeParts(device(a), a.pointer(1), a.integer(2));
          case "lseek" -> a -> device(a).seek(a.signed(1), a.integer(2));
          case "fstat" -> a -> device(a).status().storeAsStat(guest, a.pointer(1));
          case "ftruncate" ->
              a -> {
                device(a).truncate(a.signed(1));
                return 0;
              };
          case "fsync", "fdatasync" ->
              a -> {
                device(a).flush();
                return 0;
              };
          case "isatty" -> _ -> guest.fail(Errno.ENOTTY) + 1;
          // Permissions are not modelled.
          case "fchmod" -> a -> streams.isOpen(a.integer(0)) ? 0 : guest.fail(Errno.EBADF);
          // Callers of these fall back on read and write.
          case "copy_file_range", "sendfile", "splice" -> _ -> guest.fail(Errno.ENOSYS);
          case "ioctl", "tcgetattr", "tcsetattr" -> _ -> guest.fail(Errno.ENOTTY);
          case "poll" -> a -> poll(a.pointer(0), a.unsigned(1));
          default -> null;
        };
    return call == null ? null : streams.numeric(call);
  }

  private Device device(Arguments arguments) throws SystemError {
    return streams.device(arguments.integer(0));
  }

  private long control(Device device, int command) throws IOException, SystemError {
    return switch (command) {
      case F_GETFD, F_SETFD -> 0;
      case F_DUPFD_CLOEXEC -> streams.add(device);
      default -> throw Fault.unsupported("fcntl with command " + command);
    };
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
}
