package dev.assay.cli;

import static dev.assay.testing.Cli.assay;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.testing.Cli;
import dev.assay.testing.Project;
import dev.assay.testing.Tools;
import dev.assay.tool.Shell;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Campaigns in processes of their own, as a scheduler starts and kills them. */
class FuzzProcessesTest {
  private static final String FAULTY = "sed 's/ ashr / lshr /'";

  @TempDir Path directory;

  private static List<String> fuzz(String... options) {
    return Stream.of(
            List.of(ProcessHandle.current().info().command().orElseThrow()),
            ManagementFactory.getRuntimeMXBean().getInputArguments(),
            List.of(
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "fuzz",
                "--jobs=1"),
            List.of(options))
        .flatMap(List::stream)
        .toList();
  }

  @Test
  void gnuParallelSpreadsACampaign() {
    String shard =
        Shell.line(fuzz("--functions=150", "--tool", FAULTY, "-o", directory.toString()))
            + " --shard {}/2";
    Cli.Result shards = Tools.run("parallel", "--will-cite", shard, ":::", "0", "1");
    assertThat(shards.out())
        .as(shards.err())
        .contains("checked 100 functions", "checked 50 functions");
    Cli.Result merged = assay("fuzz", "--merge", directory, "-o", directory.resolve("all"));
    assertThat(merged.out()).contains("checked 150 functions", "1 finding:");
    assertThat(merged.err()).isEmpty();
    assertThat(Project.files(directory.resolve("all"), ".ll")).hasSize(1);
  }

  @Test
  void aKilledCampaignResumesWithItsFinding() throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(fuzz("--seconds=3600", "--tool", FAULTY, "-o", directory.toString()))
            .start();
    try {
      assertThat(process.errorReader().lines().anyMatch(line -> line.startsWith("found ")))
          .isTrue();
    } finally {
      process.destroyForcibly().waitFor();
    }
    Cli.Result resumed =
        assay("fuzz", "--seconds=0.001", "--jobs=1", "--tool", FAULTY, "-o", directory);
    assertThat(resumed.err()).contains("resuming").doesNotContain("found");
    assertThat(resumed.out()).contains("1 finding:");
    assertThat(resumed.status()).isOne();
  }
}
