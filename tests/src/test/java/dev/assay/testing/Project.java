package dev.assay.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Assumptions;

/** Where the tests' files are. What a fresh clone may lack skips a test, but fails it in CI. */
public final class Project {
  private Project() {}

  /** Tests run in the {@code tests} module's directory. */
  public static Path root() {
    return Path.of("").toAbsolutePath().getParent();
  }

  public static Path resource(String path) {
    return root().resolve("tests/src/test/resources").resolve(path);
  }

  /** A file or directory of the sample inputs that are kept beside the checkout. */
  public static Path shared(String path) {
    Path file = root().resolveSibling("shared").resolve(path);
    require(Files.exists(file), "../shared/" + path);
    return file;
  }

  /** The files below a directory whose names end in {@code suffix}, sorted. */
  public static List<Path> files(Path directory, String suffix) {
    try (Stream<Path> all = Files.walk(directory)) {
      return all.filter(file -> file.toString().endsWith(suffix)).sorted().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static void require(boolean present, String what) {
    if (Boolean.getBoolean("assay.requireAll")) {
      Assertions.assertTrue(present, what + " is required");
    }
    Assumptions.assumeTrue(present, what + " is not available");
  }
}
