package dev.assay.builtins.io;

import java.util.function.IntFunction;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** One of the files under {@code /dev} that take any output, and whose input is made on demand. */
record EndlessDevice(IntFunction<byte[]> input) implements Device {
  /** The device of that path, or null. None of them reaches the host. */
  static @Nullable Device at(String path, RandomGenerator entropy) {
    return switch (path) {
      case "/dev/null" -> new EndlessDevice(_ -> new byte[0]);
      case "/dev/zero" -> new EndlessDevice(byte[]::new);
      case "/dev/random", "/dev/urandom" ->
          new EndlessDevice(
              count -> {
                byte[] bytes = new byte[count];
                entropy.nextBytes(bytes);
                return bytes;
              });
      default -> null;
    };
  }

  @Override
  public byte[] read(int limit) {
    return input.apply(limit);
  }

  @Override
  public void write(byte[] bytes) {}

  @Override
  public long seek(long offset, int whence) {
    return 0;
  }
}
