package dev.assay.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.pipeline.Passes;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PlantedFaultTest {
  @ParameterizedTest
  @EnumSource
  void isFoundAndReducedToItsPass(PlantedFault fault, @TempDir Path directory)
      throws InterruptedException {
    Hunt hunt =
        Hunt.run(
            Hunt.passes(List.of(Passes.named("sroa"), fault, Passes.named("dce"))),
            0,
            20_000,
            Duration.ofHours(1),
            directory);
    assertThat(hunt.reports())
        .singleElement()
        .satisfies(
            report -> {
              assertThat(report.instructions()).isLessThanOrEqualTo(15);
              assertThat(report.title()).matches("[-a-z]+ by " + fault.name() + "(: .*)?");
              assertThat(directory.resolve(report.name())).isRegularFile();
            });
  }
}
