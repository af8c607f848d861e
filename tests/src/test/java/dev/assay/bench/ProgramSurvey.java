package dev.assay.bench;

import dev.assay.builtins.NativeComparison;
import dev.assay.testing.Cli;
import dev.assay.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Compares the given C, C++ and Rust programs, or all in the given directories, with native at
 * every level.
 */
public final class ProgramSurvey {
  private ProgramSurvey() {}

  public static void main(String[] paths) throws IOException {
    Path directory = Files.createTempDirectory("programs");
    int total = 0;
    int agreed = 0;
    for (String path : paths) {
      for (Path source :
          Project.files(Path.of(path), "").stream().filter(Files::isRegularFile).toList()) {
        for (String level : levels(source.getFileName().toString())) {
          NativeComparison program = NativeComparison.build(source, level, directory);
          Cli.Result actual = program.runInAssay();
          total++;
          if (NativeComparison.agree(program.runNative(60), actual)) {
            agreed++;
          } else {
            System.out.println(
                source
                    + " "
                    + level
                    + " differs, with status "
                    + actual.status()
                    + "\n"
                    + actual.err());
          }
        }
      }
    }
    System.out.println(agreed + " of " + total + " runs match native");
    org.assertj.core.util.Files.delete(directory.toFile());
    System.exit(agreed == total ? 0 : 1);
  }

  private static List<String> levels(String name) {
    if (name.endsWith(".rs")) {
      return List.of(name.startsWith("unwinding") ? "unwind" : "abort");
    }
    return name.endsWith(".c") || name.endsWith(".cpp") ? NativeComparison.LEVELS : List.of();
  }
}
