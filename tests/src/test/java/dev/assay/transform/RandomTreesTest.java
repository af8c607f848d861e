package dev.assay.transform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.testing.Cli;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Random functions that give both passes much to do, each change validated by execution. */
class RandomTreesTest {
  private static final Pattern VALIDATED =
      Pattern.compile("validated (\\d+) changes.* 0 undone, 0 unchecked");

  @ParameterizedTest
  @CsvSource({"x86-64-v3, 0, 0", "x86-64-v3, -1000, 100", "aarch64, -1000, 200"})
  void vectorizedLanesRefineTheirSource(String target, int threshold, int firstSeed) {
    String module =
        LaneFunctions.DECLARATIONS
            + LongStream.range(firstSeed, firstSeed + 30)
                .mapToObj(LaneFunctions::generate)
                .collect(Collectors.joining());
    assertValidated(
        15,
        module,
        "--passes=slp-vectorizer",
        "--target=" + target,
        "--slp-threshold=" + threshold);
  }

  @Test
  void regroupedTreesRefineTheirSource() {
    assertValidated(
        70,
        LongStream.range(0, 100).mapToObj(TreeFunctions::generate).collect(Collectors.joining()),
        "--passes=reassociate");
  }

  private static void assertValidated(int atLeast, String module, String... options) {
    Cli.Result result =
        Cli.assayWithInput(
            module, Stream.concat(Stream.of("opt", "-"), Stream.of(options)).toArray());
    assertThat(result.status()).as(result.err()).isZero();
    java.util.regex.Matcher summary = VALIDATED.matcher(result.err());
    assertThat(summary.find()).as(result.err()).isTrue();
    assertThat(Integer.parseInt(summary.group(1))).isGreaterThanOrEqualTo(atLeast);
  }
}
