package dev.assay.bench;

import dev.assay.testing.Project;
import dev.assay.text.ReaderProperty;
import dev.assay.text.TextMutator;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * {@code ParserFuzz COUNT SEED OUT PATH...} reads mutations of the small {@code .ll} files below
 * the paths. The first input to fail in each way, or to take over a second, is saved in the
 * directory OUT.
 */
public final class ParserFuzz {
  private static final int LARGEST_SEED = 3000;
  private static final Duration HANG = Duration.ofSeconds(1);

  private ParserFuzz() {}

  public static void main(String[] arguments) throws IOException {
    List<Path> files =
        Stream.of(arguments)
            .skip(3)
            .flatMap(path -> Project.files(Path.of(path), ".ll").stream())
            .toList();
    List<String> seeds =
        ReaderProperty.seeds(files).stream().filter(seed -> seed.length() <= LARGEST_SEED).toList();
    TextMutator mutator = new TextMutator(seeds, Long.parseLong(arguments[1]));
    Path out = Files.createDirectories(Path.of(arguments[2]));
    ThreadMXBean clock = ManagementFactory.getThreadMXBean();
    Map<String, Integer> failures = new TreeMap<>();
    int count = Integer.parseInt(arguments[0]);
    int accepted = 0;
    for (int i = 0; i < count; i++) {
      byte[] input = mutator.next();
      long start = clock.getCurrentThreadCpuTime();
      String failure;
      try {
        accepted += ReaderProperty.check(input) ? 1 : 0;
        failure = clock.getCurrentThreadCpuTime() - start > HANG.toNanos() ? "slow" : null;
      } catch (RuntimeException | AssertionError | VirtualMachineError e) {
        failure =
            e.getClass().getSimpleName()
                + " "
                + Stream.of(e.getStackTrace())
                    .filter(frame -> frame.getClassName().startsWith("dev."))
                    .limit(3)
                    .toList();
      }
      if (failure != null && failures.merge(failure, 1, Integer::sum) == 1) {
        System.out.println(Files.write(out.resolve(i + ".ll"), input) + ": " + failure);
      }
    }
    System.out.printf(
        "%d inputs from %d seeds: %d accepted, %d failures%n",
        count,
        seeds.size(),
        accepted,
        failures.values().stream().mapToInt(Integer::intValue).sum());
  }
}
