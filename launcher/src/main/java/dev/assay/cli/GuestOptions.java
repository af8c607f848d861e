package dev.assay.cli;

import dev.assay.builtins.Host;
import dev.assay.exec.ExecutionOptions;
import dev.assay.runtime.Limits;
import dev.assay.source.InputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say what a guest program may use. */
final class GuestOptions {
  private static final int MAX_VSCALE = 1024;

  @Option(
      names = "--dir",
      paramLabel = "DIR",
      description = "Let the program open files under DIR, which becomes its working directory.")
  @Nullable Path directory;

  @Option(
      names = "--env",
      paramLabel = "NAME=VALUE",
      description = "Give the program an environment variable. It has none otherwise.")
  Map<String, String> environment = new LinkedHashMap<>();

  @Option(
      names = "--seed",
      paramLabel = "N",
      description =
          "Decide undef, freeze and NaN bits at random from N. The default, 0, gives zeros and the"
              + " hardware's NaNs.")
  long seed;

  @Option(
      names = "--vscale",
      paramLabel = "N",
      description = "The factor of scalable vectors (default: 1).")
  int vscale = 1;

  @Option(
      names = {"--max-steps", "--fuel"},
      paramLabel = "N",
      description = "Stop after this many instructions (default: no limit).")
  long steps = Limits.UNLIMITED;

  @Option(
      names = "--max-heap",
      paramLabel = "MIB",
      description = "Past this much live heap, allocation gives null (default: ${DEFAULT-VALUE}).")
  int heapMebibytes = (int) (Limits.DEFAULT.heapBytes() >> 20);

  @Option(
      names = "--max-stack",
      paramLabel = "MIB",
      description = "Stop past this much of stack objects (default: ${DEFAULT-VALUE}).")
  int stackMebibytes = (int) (Limits.DEFAULT.stackBytes() >> 20);

  @Option(
      names = "--max-depth",
      paramLabel = "N",
      description = "Stop past this many nested calls (default: ${DEFAULT-VALUE}).")
  int depth = Limits.DEFAULT.depth();

  Host host(Streams streams) {
    return new Host(
        streams.in(), streams.out(), streams.err(), directory, environment, InstantSource.system());
  }

  ExecutionOptions toOptions(Streams streams) {
    if (directory != null && !Files.isDirectory(directory)) {
      throw new InputException("--dir: " + directory + " is not a directory");
    }
    if (vscale < 1 || vscale > MAX_VSCALE) {
      throw new InputException("--vscale must be from 1 to " + MAX_VSCALE);
    }
    if (steps < 0 || heapMebibytes < 0 || stackMebibytes < 0 || depth < 0) {
      throw new InputException("a limit cannot be negative");
    }
    return ExecutionOptions.DEFAULT
        .withHost(host(streams))
        .withSeed(seed)
        .withVscale(vscale)
        .withLimits(
            Limits.DEFAULT
                .withFuel(steps)
                .withHeapBytes((long) heapMebibytes << 20)
                .withStackBytes((long) stackMebibytes << 20)
                .withDepth(depth));
  }
}
