package dev.assay.bench;

import dev.assay.builtins.NativeComparison;
import dev.assay.exec.Executor;
import dev.assay.exec.Outcome;
import dev.assay.ir.Function;
import dev.assay.ir.IrModule;
import dev.assay.link.IrReader;
import dev.assay.testing.Project;
import dev.assay.testing.Tools;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/**
 * Times the hot library routines, called from compiled loops, beside native. Arguments choose
 * routines by name.
 */
public final class LibrarySpeed {
  private static final long BATCH_NANOS = 10_000_000;
  private static final long TOTAL_NANOS = 2_000_000_000;

  private LibrarySpeed() {}

  public static void main(String[] names) throws IOException {
    Path directory = Files.createTempDirectory("routines");
    NativeComparison program =
        NativeComparison.build(Project.resource("speed/routines.cpp"), "-O2", directory);
    IrModule module = IrReader.read(program.ir());
    System.out.printf("%-18s %10s %10s%n", "ns per step", "Assay", "native");
    try (Executor executor = new Executor(module)) {
      for (String line : Tools.output(program.binary()).lines().toList()) {
        String[] fields = line.split(" ", -1);
        if (names.length == 0 || List.of(names).contains(fields[0])) {
          System.out.printf(
              "%-18s %10.1f %10s%n",
              fields[0],
              best(executor, Objects.requireNonNull(module.function("loop_" + fields[0]))),
              fields[1]);
        }
      }
    }
    org.assertj.core.util.Files.delete(directory.toFile());
  }

  /** The least processor time per step among batches, which leaves out the warm-up. */
  private static double best(Executor executor, Function loop) {
    ThreadMXBean clock = ManagementFactory.getThreadMXBean();
    double best = Double.POSITIVE_INFINITY;
    long count = 16;
    for (long total = 0; total < TOTAL_NANOS; ) {
      long start = clock.getCurrentThreadCpuTime();
      Outcome outcome = executor.call(loop, count);
      long spent = clock.getCurrentThreadCpuTime() - start;
      if (!(outcome instanceof Outcome.Returned)) {
        throw new IllegalStateException(loop.name() + ": " + outcome);
      }
      best = Math.min(best, (double) spent / (double) count);
      count *= spent < BATCH_NANOS ? 2 : 1;
      total += spent;
    }
    return best;
  }
}
