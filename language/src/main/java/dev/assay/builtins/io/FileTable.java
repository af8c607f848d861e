package dev.assay.builtins.io;

import dev.assay.builtins.abi.Arguments;
import dev.assay.builtins.abi.Errno;
import dev.assay.builtins.abi.Guest;
import dev.assay.builtins.abi.Routine;
import dev.assay.runtime.Allocation;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Violation;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The descriptors and {@code FILE}s that one run has open. */
public final class FileTable {
  private static final int MAX_DESCRIPTORS = 1024;
  private static final String DEVICES = "/dev/";
  static final List<String> STANDARD = List.of("stdin", "stdout", "stderr");

  /** As large as glibc's, whose inline {@code getc} and {@code putc} find empty buffers in it. */
  private static final int FILE_BYTES = 216;

  private final Guest guest;
  private final GrantedDirectory directory;
  private final Map<Integer, Device> devices = new TreeMap<>();
  private final Map<Allocation, FileStream> streams = new LinkedHashMap<>();
  private boolean refusalNoted;

  public FileTable(
      Guest guest, InputStream in, OutputStream out, OutputStream err, @Nullable Path granted) {
    this.guest = guest;
    this.directory = new GrantedDirectory(granted, this::noteRefusal);
    devices.put(0, new Console.Input(in, out));
    devices.put(1, new Console.Output(out));
    devices.put(2, new Console.Diagnostics(err, out));
  }

  public FileStream input() {
    return stream(standard(0));
  }

  public FileStream output() {
    return stream(standard(1));
  }

  public FileStream error() {
    return stream(standard(2));
  }

  /** The value of {@code stdin}, {@code stdout} or {@code stderr}. */
  public Pointer standard(int descriptor) {
    return guest.object(STANDARD.get(descriptor), FILE_BYTES, file -> attach(file, descriptor));
  }

  public boolean flushAll() {
    boolean flushed = true;
    for (FileStream stream : streams.values()) {
      flushed &= stream.flush();
    }
    return flushed;
  }

  /** Gives the host its files back, without writing what the guest never flushed. */
  public void release() {
    for (int descriptor : List.copyOf(devices.keySet())) {
      attempt(() -> close(descriptor));
    }
  }

  GrantedDirectory directory() {
    return directory;
  }

  public FileStream stream(Pointer file) {
    FileStream stream = streams.get(file.object());
    if (stream == null) {
      Pointer resolved = guest.memory().check(file, 1, 1, false);
      stream = streams.get(resolved.object());
    }
    if (stream == null) {
      throw Fault.undefined(Violation.LIBRARY, file.object() + " is not an open FILE")
          .about(file.object());
    }
    return stream;
  }

  boolean isOpen(int descriptor) {
    return devices.containsKey(descriptor);
  }

  Device device(int descriptor) throws SystemError {
    Device device = devices.get(descriptor);
    if (device != null) {
      return device;
    }
    throw new SystemError(Errno.EBADF);
  }

  int add(Device device) throws IOException, SystemError {
    for (int descriptor = 0; descriptor < MAX_DESCRIPTORS; descriptor++) {
      if (devices.putIfAbsent(descriptor, device) == null) {
        return descriptor;
      }
    }
    device.close();
    throw new SystemError(Errno.EMFILE);
  }

  int close(int descriptor) throws IOException, SystemError {
    Device device = device(descriptor);
    devices.remove(descriptor);
    if (!devices.containsValue(device)) {
      device.close();
    }
    return 0;
  }

  /** As {@code dup2}. */
  int redirect(int source, int descriptor) throws IOException, SystemError {
    Device device = device(source);
    if (descriptor < 0 || descriptor >= MAX_DESCRIPTORS) {
      throw new SystemError(Errno.EBADF);
    }
    if (source != descriptor && isOpen(descriptor)) {
      close(descriptor);
    }
    devices.put(descriptor, device);
    streams.values().stream()
        .filter(stream -> stream.descriptor() == descriptor)
        .forEach(stream -> stream.redirect(device));
    return descriptor;
  }

  /** A descriptor for a path and a mode as {@code fopen} takes them, or -1. */
  public long open(String path, String mode) {
    return attempt(
        () -> {
          int flags = flagsOf(mode);
          Device device = deviceAt(path, flags);
          if ((flags & (OpenFile.APPEND | OpenFile.ACCESS_MODE))
                  == (OpenFile.APPEND | OpenFile.WRITE_ONLY)
              && device instanceof OpenFile) {
            device.seek(0, OpenFile.SEEK_END);
          }
          return add(device);
        });
  }

  /** What a path under {@code /dev} stands for, which needs no grant; null for any other path. */
  @Nullable Device special(String path) throws SystemError {
    int standard =
        path.startsWith(DEVICES) ? STANDARD.indexOf(path.substring(DEVICES.length())) : -1;
    return standard >= 0 ? device(standard) : EndlessDevice.at(path, guest.entropy());
  }

  private Device deviceAt(String path, int flags) throws IOException, SystemError {
    Device special = special(path);
    return special != null ? special : directory.open(path, flags);
  }

  /** Copies at most {@code count} bytes of a file to guest memory, or else sets {@code errno}. */
  public boolean copy(int descriptor, long offset, Pointer destination, int count) {
    return attempt(
            () ->
                at(
                    device(descriptor),
                    offset,
                    () -> {
                      guest.memory().writeBytes(destination, device(descriptor).read(count));
                      return 0;
                    }))
        == 0;
  }

  /** Transfers at an offset, and leaves the file's own position as it was. */
  static long at(Device device, long offset, SystemCall transfer) throws IOException, SystemError {
    long position = device.seek(0, OpenFile.SEEK_CUR);
    device.seek(offset, OpenFile.SEEK_SET);
    try {
      return transfer.run();
    } finally {
      device.seek(position, OpenFile.SEEK_SET);
    }
  }

  static int flagsOf(String mode) throws SystemError {
    int creation =
        switch (mode.isEmpty() ? ' ' : mode.charAt(0)) {
          case 'r' -> 0;
          case 'w' -> OpenFile.CREATE | OpenFile.TRUNCATE;
          case 'a' -> OpenFile.CREATE | OpenFile.APPEND;
          default -> throw new SystemError(Errno.EINVAL);
        };
    int oneWay = creation == 0 ? OpenFile.READ_ONLY : OpenFile.WRITE_ONLY;
    int access = mode.contains("+") ? OpenFile.READ_WRITE : oneWay;
    return creation | access | (mode.contains("x") ? OpenFile.EXCLUSIVE : 0);
  }

  /** A new {@code FILE}, or null for a descriptor of -1. */
  public Pointer fileFor(long descriptor) {
    return descriptor < 0
        ? Pointer.NULL
        : attach(guest.machine().heap().allocateForLibrary(FILE_BYTES, "FILE"), (int) descriptor);
  }

  Pointer attach(Pointer file, int descriptor) {
    streams.put(
        file.object(),
        new FileStream(guest, devices.getOrDefault(descriptor, new Device() {}), descriptor));
    return file;
  }

  /** Closes the stream, which leaves its {@code FILE} good only for {@link #attach}. */
  public boolean detach(Pointer file) {
    FileStream stream = stream(file);
    streams.values().remove(stream);
    boolean flushed = stream.flush();
    return attempt(() -> close(stream.descriptor())) == 0 && flushed;
  }

  @FunctionalInterface
  interface SystemCall {
    long run() throws IOException, SystemError;
  }

  @FunctionalInterface
  interface NumericRoutine {
    long run(Arguments arguments) throws IOException, SystemError;
  }

  @FunctionalInterface
  interface PointingRoutine {
    Pointer run(Arguments arguments) throws IOException, SystemError;
  }

  /** A function that fails by setting {@code errno} and returning -1. */
  Routine numeric(NumericRoutine body) {
    return a -> attempt(() -> body.run(a));
  }

  /** A function that fails by setting {@code errno} and returning null. */
  Routine pointing(PointingRoutine body) {
    return a -> {
      Pointer[] result = {Pointer.NULL};
      attempt(
          () -> {
            result[0] = body.run(a);
            return 0;
          });
      return result[0];
    };
  }

  /** The call's result, or -1 with {@code errno} set. */
  long attempt(SystemCall call) {
    try {
      return call.run();
    } catch (IOException e) {
      return guest.fail(new SystemError(e).errno());
    } catch (SystemError e) {
      return guest.fail(e.errno());
    }
  }

  /**
   * Many programs fail without a word when a file is missing, which would leave the user guessing.
   */
  private void noteRefusal(String name) {
    if (!refusalNoted) {
      refusalNoted = true;
      error()
          .write(
              "note: the program was refused \""
                  + name
                  + "\", which is not under a directory granted to it\n");
    }
  }
}
