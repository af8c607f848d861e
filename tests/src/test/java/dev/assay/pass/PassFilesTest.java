package dev.assay.pass;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.cli.ExitStatus;
import dev.assay.testing.Cli;
import dev.assay.testing.FileTest;
import dev.assay.testing.Project;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs each {@link FileTest} below {@code passes}. {@code -Dassay.files=TEXT} picks those with TEXT
 * in their path.
 */
class PassFilesTest {
  static List<Path> files() {
    Path root = Project.resource("passes");
    return Project.files(root, ".ll").stream()
        .map(root::relativize)
        .filter(file -> file.toString().contains(System.getProperty("assay.files", "")))
        .toList();
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("files")
  void meetsItsExpectations(Path file) throws IOException {
    read(file).verify();
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("files")
  void hasNoCounterexample(Path file, @TempDir Path reproducers) throws IOException {
    for (FileTest.Run run : read(file).runs()) {
      if (run.optimizes()) {
        List<String> words = new ArrayList<>(run.words());
        words.addAll(1, List.of("--disable-output", "--reproducers=" + reproducers));
        Cli.Result result = Cli.assay(words.toArray());
        assertThat(result.status())
            .as("%s%n%s", run.line(), result.err())
            .isNotIn(ExitStatus.FOUND, ExitStatus.INTERNAL_ERROR);
      }
    }
  }

  private static FileTest read(Path file) throws IOException {
    return FileTest.read(Project.resource("passes").resolve(file));
  }
}
