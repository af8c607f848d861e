package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.testing.Cli;
import dev.assay.testing.Project;
import dev.assay.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The packaged launcher, as a process. {@code mvn verify} has built it by the time that this runs.
 */
class LauncherTest {
  @TempDir static Path directory;
  private static Path assay;

  @BeforeAll
  static void unpack() throws IOException {
    Path target = Project.root().resolve("launcher/target");
    List<Path> archives = Files.isDirectory(target) ? Project.files(target, ".tar.gz") : List.of();
    Project.require(!archives.isEmpty(), "the archive of 'mvn package'");
    Path home = Files.createDirectory(directory.resolve("some place"));
    Tools.output("tar", "-xzf", archives.getFirst(), "-C", home, "--strip-components=1");
    assay = Files.createSymbolicLink(directory.resolve("assay"), home.resolve("bin/assay"));
    assertThat(Tools.output(assay, "--version")).matches("assay \\d+\\.\\d+\\.\\d+\n");
  }

  private static Cli.Result shell(String script) {
    return Tools.run(
        "env",
        "-u",
        "JAVA_HOME",
        "-C",
        directory,
        "bash",
        "-o",
        "pipefail",
        "-c",
        script,
        assay,
        Project.root().resolve("examples"));
  }

  @Test
  void doesTheMainJobFromAnyDirectory() {
    Cli.Result result = shell("\"$0\" opt \"$1/life.ll\" -o life.ll && \"$0\" run life.ll -- 4");
    assertThat(result.status()).as(result.err()).isZero();
    assertThat(result.out()).isEqualTo("22.8% alive after 4 generations\n");
    assertThat(result.err()).contains("validated");
  }

  @Test
  void turnsHotCodeIntoBytecode() {
    assertThat(shell("\"$0\" run --jit-trace \"$1/life.ll\" -- 60").err())
        .contains(" bytes")
        .doesNotContain("left to the interpreter");
  }

  @Test
  void compilesWithGraalOnRequest() {
    assertThat(
            shell(
                    "ASSAY_JAVA_OPTS='-Dpolyglot.engine.TraceCompilation=true"
                        + " -Dpolyglot.engine.BackgroundCompilation=false' \"$0\" run"
                        + " --jit=graal \"$1/life.ll\" -- 60")
                .err())
        .contains("opt done")
        .doesNotContain("opt failed");
  }

  @Test
  void aClosedPipeEndsAnEndlessProgramQuietly() throws IOException {
    Files.writeString(
        directory.resolve("yes.ll"),
"""
declare i32 @putchar(i32)
define i32 @main() {
entry:
  br label %loop
loop:
  call i32 @putchar(i32 10)
  br label %loop
}
""");
    assertThat(shell("timeout 100 \"$0\" run yes.ll | head -n 1"))
        .isEqualTo(new Cli.Result(141, "\n", ""));
  }

  @Test
  void aFullDiskIsAnError() {
    Project.require(Files.exists(Path.of("/dev/full")), "/dev/full");
    Cli.Result result = shell("\"$0\" opt \"$1/gcd.ll\" --passes=verify >/dev/full");
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains("cannot write to standard output");
  }

  @Test
  void completesOptions() {
    assertThat(
            shell(
                    "source <(\"$0\" completion); COMP_WORDS=(assay run --tra); COMP_CWORD=2;"
                        + " COMP_LINE='assay run --tra'; _complete_assay; echo \"${COMPREPLY[@]}\"")
                .out())
        .isEqualTo("--trace\n");
  }
}
