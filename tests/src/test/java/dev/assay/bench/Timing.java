package dev.assay.bench;

import dev.assay.testing.Cli;
import dev.assay.testing.Tools;
import java.util.Comparator;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The wall time and peak memory of one process, by GNU time. */
record Timing(double seconds, long mebibytes, int status, String out) {
  static Timing of(Object... command) {
    long start = System.nanoTime();
    Cli.Result result =
        Tools.run("time", Stream.concat(Stream.of("-f", "\\n%M"), Stream.of(command)).toArray());
    double seconds = (System.nanoTime() - start) / 1e9;
    return new Timing(
        seconds,
        Long.parseLong(result.err().lines().toList().getLast()) >> 10,
        result.status(),
        result.out());
  }

  static Timing median(Object... command) {
    return IntStream.range(0, 7)
        .mapToObj(_ -> of(command))
        .sorted(Comparator.comparingDouble(Timing::seconds))
        .toList()
        .get(3);
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT,
        "%.2f s, %d MiB%s",
        seconds,
        mebibytes,
        status == 0 ? "" : ", status " + status);
  }
}
