package dev.assay.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.fuzz.trial.Tally;
import dev.assay.ir.Function;
import dev.assay.ir.Switch;
import dev.assay.link.IrReader;
import dev.assay.pass.Pass;
import dev.assay.pass.PassContext;
import dev.assay.pass.Settings;
import dev.assay.pipeline.Passes;
import dev.assay.testing.Project;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A pass of Assay's own that does not end. */
class HangTest {
  /** Spins on any function with a switch, until the test lets it go. */
  private record Spinning(AtomicBoolean released) implements Pass {
    @Override
    public String name() {
      return "spinning";
    }

    @Override
    public void run(Function function, PassContext context) {
      while (!released.get()
          && function.instructions().stream().anyMatch(Switch.class::isInstance)) {
        Thread.onSpinWait();
      }
    }
  }

  @Test
  void isSavedWithItsFunctionAndPassAndEndsTheCampaign(@TempDir Path directory)
      throws InterruptedException {
    AtomicBoolean released = new AtomicBoolean();
    Subject subject =
        new Subject.Own(
            List.of(Passes.named("dce"), new Spinning(released)),
            List.of(),
            Settings.DEFAULTS,
            Map.of(),
            Duration.ofMillis(600));
    try {
      Hunt hunt = Hunt.run(subject, 0, 20_000, Duration.ofHours(1), directory);

      assertThat(hunt.tally().get(Tally.Count.FUNCTIONS)).isLessThan(200);
      assertThat(hunt.reports())
          .singleElement()
          .satisfies(
              report -> {
                assertThat(report.title()).isEqualTo("hang by dce,spinning: in spinning");
                assertThat(report.text()).contains(" switch ", "Spinning.run");
                assertThat(IrReader.read(directory.resolve(report.name())).definitions())
                    .hasSize(1);
              });
      assertThat(Project.files(directory, ".ll")).hasSize(1);
    } finally {
      released.set(true);
    }
  }
}
