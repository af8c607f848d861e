package dev.assay.exec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.runtime.Violation;
import dev.assay.testing.Cli;
import dev.assay.testing.FileTest;
import dev.assay.testing.Project;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each file of {@code undefined} is named for its kind. All its runs but the last must report that
 * kind.
 */
class UndefinedBehaviourTest {
  static List<Path> undefined() {
    return Project.files(Project.resource("undefined"), ".ll");
  }

  static List<Path> execution() {
    return Project.files(Project.resource("execution"), ".ll");
  }

  private static String kindOf(Path file) {
    return file.getFileName().toString().replaceFirst("\\..*", "");
  }

  @ParameterizedTest
  @MethodSource("undefined")
  void isReportedAndItsNearMissIsNot(Path file) throws IOException {
    List<Cli.Result> results =
        FileTest.read(file).runs().stream().map(run -> Cli.assay(run.words().toArray())).toList();
    assertThat(results.subList(0, results.size() - 1))
        .isNotEmpty()
        .allSatisfy(
            result -> {
              assertThat(result.status()).isEqualTo(120);
              assertThat(result.err())
                  .startsWith("error: undefined behaviour (" + kindOf(file) + ")");
            });
    assertThat(results.getLast().status()).isZero();
    assertThat(results.getLast().err()).isEmpty();
  }

  @ParameterizedTest
  @MethodSource({"undefined", "execution"})
  void printsWhatIsExpected(Path file) throws IOException {
    FileTest.read(file).verify();
  }

  @Test
  void everyKindHasAFile() {
    assertThat(undefined().stream().map(UndefinedBehaviourTest::kindOf))
        .containsAll(Stream.of(Violation.values()).map(Violation::label).toList());
  }

  @Test
  void aReportNamesSourceLinesOfUseAllocationAndFree() {
    assertThat(Cli.assay("run", Project.root().resolve("examples/use-after-free.ll")).err())
        .containsSubsequence(
            "after it was freed",
            "release at use-after-free.c:9:41",
            "called from @main",
            "allocated here",
            "main at use-after-free.c:13:11",
            "freed here",
            "release at use-after-free.c:9:47");
  }
}
