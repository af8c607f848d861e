package dev.assay.cli;

import static dev.assay.testing.Cli.assay;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.testing.Cli;
import dev.assay.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FuzzCommandTest {
  /** An optimizer with one fault, that needs no LLVM. */
  private static final String FAULTY = "sed 's/ ashr / lshr /'";

  @TempDir Path directory;

  /** The counts of a summary, without its times. */
  private static List<String> counts(Cli.Result result) {
    return result.out().lines().limit(2).map(line -> line.replaceFirst(" in .*\\):", ":")).toList();
  }

  @Test
  void assaysOwnPassesPass() {
    Cli.Result result = assay("fuzz", "--functions=300", "-o", directory);
    assertThat(result.out()).contains("checked 300 functions", "no findings");
    assertThat(result.status()).isZero();
  }

  @Test
  void aFindingIsSavedOnceAndReplays() throws IOException {
    Cli.Result result =
        assay("fuzz", "--functions=100", "-j", 1, "--tool", FAULTY, "-o", directory);
    assertThat(result.status()).isOne();
    List<Path> files = Project.files(directory, ".ll");
    assertThat(files).hasSize(1);
    assertThat(Files.readString(files.getFirst()))
        .contains(
            "; replay: assay fuzz --replay " + files.getFirst() + " --tool 'sed '\\''s/",
            "; instructions: 2",
            " = ashr ");
    assertThat(assay("fuzz", "--replay", files.getFirst(), "--tool", FAULTY).status()).isOne();
    assertThat(assay("fuzz", "--replay", files.getFirst(), "--tool", "cat").status()).isZero();
  }

  @Test
  void shardsMergeToTheWhole() {
    Cli.Result whole =
        assay("fuzz", "--functions=110", "--passes=instsimplify", "-o", directory.resolve("whole"));
    for (int i = 1; i <= 3; i++) {
      assay(
          "fuzz",
          "--functions=110",
          "--passes=instsimplify",
          "--shard",
          i + "/3",
          "-o",
          directory.resolve("part" + i));
    }
    Cli.Result merged =
        assay(
            "fuzz",
            "--merge",
            directory.resolve("part1"),
            directory.resolve("part2"),
            directory.resolve("part3"),
            "-o",
            directory.resolve("all"));
    assertThat(counts(merged))
        .isEqualTo(counts(whole))
        .first()
        .asString()
        .startsWith("checked 110 functions");
    assertThat(
            assay("fuzz", "--merge", directory.resolve("part1"), "-o", directory.resolve("all"))
                .err())
        .contains("2 of 3 shards are missing, such as 2/3");
  }

  @Test
  void anUnfinishedRunResumesWithItsFindings() throws IOException {
    Object[] command = {"fuzz", "--functions=200", "-j", 1, "--tool", FAULTY, "-o", directory};
    assay(command);
    Path journal = Project.files(directory, ".journal").getFirst();
    Files.writeString(
        journal,
        Files.readString(journal)
            .replace("finished=true", "finished=false")
            .replace("position=2", "position=1")
            .replace("functions=200", "functions=100"));
    Cli.Result resumed = assay(command);
    assertThat(resumed.err()).contains("resuming after 100 functions").doesNotContain("found");
    assertThat(resumed.out()).contains("checked 200 functions", "1 finding:");
    assertThat(resumed.status()).isOne();
  }

  @Test
  void resumingSaysWhenNoEarlierRunMatches() {
    assay("fuzz", "--functions=25", "-o", directory);
    assertThat(assay("fuzz", "--functions=25", "--resume", "-o", directory).err())
        .contains("resuming after 25 functions");
    assertThat(assay("fuzz", "--functions=25", "--seed=1", "--resume", "-o", directory).err())
        .contains("starting afresh");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "case $in in *urem*) kill -SEGV $$;; esac # crash: exit status 139",
        "case $in in *urem*) echo nonsense;; esac # invalid-output: expected a definition"
      })
  void otherFailuresAreFoundAndReduced(String fault, String title) {
    Cli.Result result =
        assay(
            "fuzz",
            "--functions=100",
            "--tool",
            "in=$(cat); " + fault + "; printf '%s\\n' \"$in\"",
            "-o",
            directory);
    assertThat(result.out()).contains("1 finding:", title, "(2 instructions)");
  }

  @Test
  void aHangIsAFinding() {
    assertThat(
            assay(
                    "fuzz",
                    "--replay",
                    Project.root().resolve("examples/gcd.ll"),
                    "--timeout=0.05",
                    "--tool",
                    "sleep 100")
                .out())
        .contains(": hang");
  }

  @ParameterizedTest
  @CsvSource({
    "--tool=no-such-optimizer, fails even on a trivial module",
    "--shard=3/2, with I from 1 to N",
    "--seconds=0, greater than 0",
    "--merge, needs the directories"
  })
  void badUsageIsNamed(String option, String message) {
    Cli.Result result = assay("fuzz", option, "-o", directory);
    assertThat(result.err()).contains(message);
    assertThat(result.status()).isEqualTo(2);
  }
}
