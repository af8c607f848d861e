package dev.assay.bench;

import dev.assay.link.IrReader;
import dev.assay.source.SourceFile;
import dev.assay.testing.Tools;
import dev.assay.text.LargeModules;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/**
 * {@code ParseSpeed FILE...} times reading and verifying each file in a warm JVM, beside {@code
 * opt} less its start-up. Without files, it times modules that are large in one way each, at two
 * sizes. All times are the least CPU time of several runs.
 */
public final class ParseSpeed {
  private static final Duration WARM_UP = Duration.ofSeconds(8);
  private static final int OPT_RUNS = 10;

  private ParseSpeed() {}

  public static void main(String[] files) throws IOException {
    for (String file : files) {
      byte[] text = Files.readAllBytes(Path.of(file));
      long lines = new String(text, StandardCharsets.ISO_8859_1).lines().count();
      double ours = seconds(text, WARM_UP);
      double theirs = optSeconds(file, "verify") - optSeconds("/dev/null", "verify");
      System.out.printf(
          "%s: %d lines, Assay %.2f M lines/s, opt %.2f M lines/s, ratio %.1f%n",
          file, lines, lines / ours / 1e6, lines / theirs / 1e6, theirs / ours);
    }
    if (files.length == 0) {
      scale("instructions", LargeModules::instructions);
      scale("blocks", LargeModules::blocks);
      scale("cases", LargeModules::cases);
      scale("functions", LargeModules::functions);
      scale("metadata", LargeModules::metadata);
    }
  }

  private static void scale(String name, IntFunction<String> module) {
    for (int size : new int[] {50_000, 500_000}) {
      double seconds =
          seconds(module.apply(size).getBytes(StandardCharsets.UTF_8), Duration.ofSeconds(1));
      System.out.printf("%d %s: %.0f ms%n", size, name, seconds * 1e3);
    }
  }

  private static double seconds(byte[] text, Duration total) {
    ThreadMXBean clock = ManagementFactory.getThreadMXBean();
    long best = Long.MAX_VALUE;
    for (long spent = 0; spent < total.toNanos(); ) {
      long start = clock.getCurrentThreadCpuTime();
      IrReader.read(new SourceFile("m.ll", text));
      long time = clock.getCurrentThreadCpuTime() - start;
      best = Math.min(best, time);
      spent += time;
    }
    return best / 1e9;
  }

  /** The shell's {@code time} is the portable way to a child's CPU time. */
  static double optSeconds(String file, String passes) {
    String script =
        "TIMEFORMAT='%3U %3S'; for i in $(seq "
            + OPT_RUNS
            + "); do time opt-22 -disable-output -passes=\"$1\" \"$0\"; done";
    return Tools.run("bash", "-c", script, file, passes)
        .err()
        .lines()
        .mapToDouble(line -> Stream.of(line.split(" ")).mapToDouble(Double::parseDouble).sum())
        .min()
        .orElseThrow();
  }
}
