package dev.assay.tool;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A program that is given bytes on standard input, and whose output is collected. No shell is
 * involved.
 */
public record ExternalTool(List<String> command) {
  /** The release whose IR Assay reads and writes. */
  public static final int LLVM_VERSION = 22;

  private static final int OUTPUT_LIMIT = 1 << 30;

  /**
   * How a run ended. After a timeout the program has been killed, and the output is what came
   * before.
   */
  @SuppressWarnings("ArrayRecordComponent") // Results are read once and never compared.
  public record Result(int status, boolean timedOut, byte[] output, String errors) {
    public boolean succeeded() {
      return status == 0 && !timedOut;
    }

    public String text() {
      return new String(output, StandardCharsets.UTF_8);
    }
  }

  public ExternalTool {
    command = List.copyOf(command);
  }

  /**
   * Finds an LLVM tool such as {@code llc}. The versioned name comes first, since the plain one may
   * be old.
   */
  public static Optional<ExternalTool> llvm(String name) {
    return find(name + "-" + LLVM_VERSION).or(() -> find(name));
  }

  /** Finds a program on the {@code PATH}. */
  public static Optional<ExternalTool> find(String name) {
    return Pattern.compile(File.pathSeparator)
        .splitAsStream(System.getenv().getOrDefault("PATH", ""))
        .filter(directory -> !directory.isEmpty())
        .map(directory -> Path.of(directory, name))
        .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
        .findFirst()
        .map(file -> new ExternalTool(List.of(file.toString())));
  }

  public Result run(List<String> arguments, String input, Duration timeout) throws IOException {
    return run(arguments, input.getBytes(StandardCharsets.UTF_8), timeout);
  }

  /**
   * Runs the command with more arguments. Throws only if it cannot be started or this thread is
   * interrupted.
   */
  public Result run(List<String> arguments, byte[] input, Duration timeout) throws IOException {
    Process process =
        new ProcessBuilder(Stream.concat(command.stream(), arguments.stream()).toList()).start();
    try {
      var _ = inBackground(() -> feed(process, input));
      Future<byte[]> output = inBackground(() -> drain(process.getInputStream()));
      Future<byte[]> errors = inBackground(() -> drain(process.getErrorStream()));
      boolean ended = process.waitFor(timeout);
      if (!ended) {
        kill(process);
      }
      return new Result(
          process.waitFor(),
          !ended,
          output.get(),
          new String(errors.get(), StandardCharsets.UTF_8));
    } catch (InterruptedException e) {
      kill(process);
      Thread.currentThread().interrupt();
      throw new IOException("interrupted while running " + command.getFirst(), e);
    } catch (ExecutionException e) {
      throw new IOException("could not read the output of " + command.getFirst(), e);
    }
  }

  private static <T> Future<T> inBackground(Callable<T> work) {
    FutureTask<T> task = new FutureTask<>(work);
    Thread.ofPlatform().daemon().start(task);
    return task;
  }

  /** A program may end without reading all its input, so nobody asks how this went. */
  private static int feed(Process process, byte[] input) throws IOException {
    try (OutputStream stream = process.getOutputStream()) {
      stream.write(input);
    }
    return input.length;
  }

  private static byte[] drain(InputStream stream) throws IOException {
    try (stream) {
      return stream.readNBytes(OUTPUT_LIMIT);
    }
  }

  /** Through the handle, which leaves the pipes open for the readers to finish. */
  private static void kill(Process process) {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.toHandle().destroyForcibly();
  }
}
