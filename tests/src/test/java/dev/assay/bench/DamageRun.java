package dev.assay.bench;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Feeds damaged inputs to a reader. The first to fail in each way, or to take over a second, is
 * saved.
 */
final class DamageRun {
  private static final Duration SLOW = Duration.ofSeconds(1);

  private DamageRun() {}

  /** {@code accepts} says whether the reader took an input, and throws if it misbehaved. */
  static void run(
      int count, Supplier<byte[]> inputs, Predicate<byte[]> accepts, Path out, String suffix)
      throws IOException {
    ThreadMXBean clock = ManagementFactory.getThreadMXBean();
    Set<String> kinds = new HashSet<>();
    int accepted = 0;
    int failures = 0;
    for (int i = 0; i < count; i++) {
      byte[] input = inputs.get();
      long start = clock.getCurrentThreadCpuTime();
      String failure;
      try {
        accepted += accepts.test(input) ? 1 : 0;
        failure = clock.getCurrentThreadCpuTime() - start > SLOW.toNanos() ? "slow" : null;
      } catch (RuntimeException | AssertionError | VirtualMachineError e) {
        failure =
            e.getClass().getSimpleName()
                + " "
                + Stream.of(e.getStackTrace())
                    .filter(frame -> frame.getClassName().startsWith("dev."))
                    .limit(3)
                    .toList();
      }
      failures += failure == null ? 0 : 1;
      if (failure != null && kinds.add(failure)) {
        System.out.println(
            Files.write(Files.createDirectories(out).resolve(i + suffix), input) + ": " + failure);
      }
    }
    System.out.printf("%d inputs: %d accepted, %d failures%n", count, accepted, failures);
    System.exit(failures == 0 ? 0 : 1);
  }
}
