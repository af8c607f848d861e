package dev.assay.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.link.IrReader;
import dev.assay.testing.Project;
import dev.assay.tool.ExternalTool;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class RoundTripTest {
  private static RoundTrip roundTrip() {
    Optional<ExternalTool> opt = ExternalTool.find("opt-22");
    Project.require(opt.isPresent(), "opt-22");
    return new RoundTrip(opt.orElseThrow());
  }

  static List<Path> samples() {
    return Project.files(Project.resource("text/valid"), ".ll");
  }

  @ParameterizedTest
  @MethodSource("samples")
  void theWholeLanguageSurvives(Path file) throws IOException {
    assertThat(roundTrip().check(file)).isEqualTo(new RoundTrip.Result(RoundTrip.Kind.SAME, ""));
  }

  /** Two processes a file take most of a minute for all, which {@code RoundTripSurvey} spends. */
  @Test
  void aSampleOfLlvmsOwnTestsSurvives() throws IOException {
    RoundTrip roundTrip = roundTrip();
    List<Path> all = Project.files(Project.shared("public/llvm"), ".ll");
    List<Path> files = IntStream.range(0, all.size() / 3).mapToObj(i -> all.get(3 * i)).toList();
    int same = 0;
    for (Path file : files) {
      RoundTrip.Result result = roundTrip.check(file);
      assertThat(result.kind())
          .as("%s: %s", file, result.detail())
          .isNotEqualTo(RoundTrip.Kind.CHANGED);
      same += result.kind() == RoundTrip.Kind.SAME ? 1 : 0;
    }
    assertThat(same).isGreaterThan(files.size() * 98 / 100);
  }

  @ParameterizedTest
  @ValueSource(strings = {"pairs", "decisions", "public/alive2", "public/llvm"})
  void sharedInputsAreReadAndPrintedStably(String directory) {
    assertThat(Project.files(Project.shared(directory), ".ll"))
        .isNotEmpty()
        .allSatisfy(
            file -> {
              String printed = IrPrinter.print(IrReader.read(file));
              assertThat(IrPrinter.print(IrReader.read(file.toString(), printed)))
                  .isEqualTo(printed);
            });
  }
}
