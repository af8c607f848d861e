package dev.assay.bench;

import dev.assay.testing.PassChecks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Puts many files through {@code assay opt} in one JVM, and prints those that fail a {@link
 * PassChecks check}.
 *
 * <pre>
 * PassSweep [--llvm] [--repeat] [--debug-info] [--native] [OPT-OPTION...] FILE_OR_DIR...
 * </pre>
 *
 * <p>Every file must end with status 0, so with no crash and, unless {@code --no-validate} is
 * given, no counterexample. The flags add the other checks.
 */
public final class PassSweep {
  private PassSweep() {}

  public static void main(String[] words) throws IOException {
    Arguments arguments = new Arguments(words);
    Set<PassChecks.Check> checks = EnumSet.noneOf(PassChecks.Check.class);
    for (PassChecks.Check check : PassChecks.Check.values()) {
      if (arguments.takeFlag("--" + check.name().toLowerCase(Locale.ROOT).replace('_', '-'))) {
        checks.add(check);
      }
    }
    PassChecks checker =
        new PassChecks(arguments.options(), checks, Files.createTempDirectory("assay-sweep"));
    List<Path> files = arguments.files(".ll");
    int failures = 0;
    for (Path file : files) {
      Optional<String> problem = checker.problemWith(file);
      if (problem.isPresent()) {
        failures++;
        System.out.println(
            file + ": " + problem.get().lines().limit(12).collect(Collectors.joining("\n  ")));
      }
    }
    System.out.println(files.size() + " files, " + failures + " failed");
    System.exit(failures == 0 ? 0 : 1);
  }
}
