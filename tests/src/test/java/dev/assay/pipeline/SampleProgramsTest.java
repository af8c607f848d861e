package dev.assay.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.ir.Alloca;
import dev.assay.link.IrReader;
import dev.assay.testing.Cli;
import dev.assay.testing.Project;
import dev.assay.testing.Tools;
import java.nio.file.Path;
import java.util.List;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The main job from end to end: clang's output is optimized with validation, run, and priced. */
class SampleProgramsTest {
  private static final String ROUNDS = "1";

  static List<String> programs() {
    return Project.files(Project.shared("programs"), ".c").stream()
        .map(file -> file.getFileName().toString())
        .toList();
  }

  @ParameterizedTest
  @MethodSource("programs")
  void printsWhatTheNativeBinaryDoes(String name, @TempDir Path directory) {
    Path source = Project.shared("programs").resolve(name);
    String expected = Tools.output(Tools.nativeBinary(source, "-O0", directory), ROUNDS);
    Path raw = Tools.emitIr(source, "-O2 -Xclang -disable-llvm-passes", directory);
    Path optimized = directory.resolve("optimized.ll");

    Cli.Result opt =
        Cli.assay(
            "opt", raw, "-o", optimized, "--effort=0.1", "--reproducers", directory, "--", ROUNDS);
    assertThat(opt.status()).as(opt.err()).isZero();
    assertThat(slots(optimized)).as(opt.err()).isLessThan(slots(raw));

    assertThat(Cli.assay("run", optimized, "--", ROUNDS))
        .isEqualTo(new Cli.Result(0, expected, ""));
    assertThat(Tools.output(Tools.nativeBinary(optimized, "-O0", directory), ROUNDS))
        .isEqualTo(expected);

    Cli.Result cost = Cli.assay("cost", optimized, "--run", "--json", "--", ROUNDS);
    assertThat(cost.status()).as(cost.err()).isZero();
    assertThat(cost.out().lines().filter(line -> line.contains("\"function\":\"main\"")))
        .singleElement(InstanceOfAssertFactories.STRING)
        .containsPattern("\"predictedInstructions\":[1-9]")
        .containsPattern("\"executedInstructions\":[1-9]");
  }

  /**
   * Unrolling can make a program longer, so it is the stack slots that show that changes were kept.
   */
  private static long slots(Path file) {
    return IrReader.read(file).definitions().stream()
        .flatMap(function -> function.instructions().stream())
        .filter(Alloca.class::isInstance)
        .count();
  }
}
