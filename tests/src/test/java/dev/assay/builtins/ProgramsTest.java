package dev.assay.builtins;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.testing.Cli;
import dev.assay.testing.Project;
import dev.assay.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Whole programs print what they print natively. {@code bench.ProgramSurvey} runs all at every
 * level.
 */
class ProgramsTest {
  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource({
    "library/files.c, -O0",
    "library/language.c, -O2",
    "library/math.c, -O0",
    "library/posix.c, -O1",
    "library/printf.c, -O2 -D_FORTIFY_SOURCE=2",
    "library/process.c, -O2 -g",
    "library/random_formats.c, -O1",
    "library/random_containers.cpp, -O0",
    "library/scanning.c, -Os",
    "library/strings.c, -O0",
    "library/system.c, -O1",
    "library/varargs.c, -O2",
    "library/x86.c, -O0",
    "library/corners.cpp, -O0",
    "library/objects.cpp, -O1",
    "library/streams.cpp, -O0",
    "library/modern.cpp, -O0",
    "library/uncaught.cpp, -O1",
    "library/no_std.rs, abort",
    "library/println.rs, abort",
    "real-programs/atlas.c, -Os",
    "real-programs/held-out/regex.c, -O2",
    "real-programs/held-out/squeeze.c, -O2",
    "real-programs/held-out/tracer.c, -O2"
  })
  void matchesNative(String source, String flags) {
    NativeComparison.build(Project.resource(source), flags, directory).assertAgrees();
  }

  @Test
  void variadicCallsWorkOnOtherTargets() {
    Path source = Project.resource("library/varargs.c");
    String expected = NativeComparison.build(source, "-O0", directory).runNative(60).out();
    SoftAssertions softly = new SoftAssertions();
    for (String target :
        List.of(
            "aarch64-linux-gnu",
            "aarch64_be-linux-gnu",
            "arm64-apple-macos",
            "i686-linux-gnu",
            "armv7-linux-gnueabihf",
            "armebv7-linux-gnueabi",
            "s390x-linux-gnu",
            "powerpc64-linux-musl",
            "riscv64-linux-gnu")) {
      Cli.Result actual =
          Cli.assay(
              "run", Tools.emitIr(source, "-O1 -ffreestanding --target=" + target, directory));
      softly.assertThat(actual.out()).as("%s: %s", target, actual.err()).isEqualTo(expected);
    }
    softly.assertAll();
  }

  @Test
  void anUncaughtExceptionIsNamed() throws IOException {
    Path source =
        Files.writeString(
            directory.resolve("throw.cpp"),
            "namespace std { void __throw_length_error(const char *); }\n"
                + "int main() { std::__throw_length_error(\"too long\"); }");
    Cli.Result result = Cli.assay("run", Tools.emitIr(source, "-O0", directory));
    assertThat(result.status()).isEqualTo(134);
    assertThat(result.err()).contains("std::length_error: too long");
  }
}
