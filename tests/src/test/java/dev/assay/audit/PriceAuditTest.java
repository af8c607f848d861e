package dev.assay.audit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.audit.llvm.LlvmTools;
import dev.assay.cli.ExitStatus;
import dev.assay.link.IrReader;
import dev.assay.target.ContextRule;
import dev.assay.target.Target;
import dev.assay.target.Targets;
import dev.assay.testing.Cli;
import dev.assay.testing.Project;
import dev.assay.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PriceAuditTest {
  @TempDir static Path directory;

  private static Path library() {
    Tools.output("llvm-mca-22", "--version");
    Path ir = directory.resolve("lexer.cO2marchhaswell.ll");
    return Files.exists(ir)
        ? ir
        : Tools.emitIr(Project.resource("real-programs/lexer.c"), "-O2 -march=haswell", directory);
  }

  private static Cli.Result audit(Object... options) {
    return Cli.assay(
        Stream.concat(
                Stream.of(
                    "cost", library(), "--audit=prices", "--cache", directory.resolve("cache")),
                Stream.of(options))
            .toArray());
  }

  @Test
  void accuracyIsAtTheBestScale() {
    Accuracy accuracy = Accuracy.of(new double[] {1, 2, 3, 4}, new double[] {10, 20, 30, 80});
    assertThat(accuracy.scale()).isEqualTo(10);
    assertThat(accuracy.meanError()).isEqualTo(0.125);
    assertThat(accuracy.rankCorrelation()).isEqualTo(1);
    assertThat(Accuracy.of(new double[] {3, 2, 1}, new double[] {1, 2, 3}).rankCorrelation())
        .isEqualTo(-1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          price store i64 throughput=30         | throughput | price store i64
          context phi.constant size=6           | size       | context phi.constant
          context compare.branch throughput=5   | throughput | context compare.branch
          """)
  void aCorruptedEntryIsNamedFirst(String line, String measure, String entry) throws IOException {
    Path target =
        Files.writeString(
            directory.resolve("corrupt.target"),
            "assay-target 1\nextends x86-64-v3\n" + line + "\n");
    List<String> report = audit("--target", target).out().lines().toList();
    assertThat(report.get(report.indexOf("Most at fault for " + measure) + 2))
        .contains(entry + " (" + target + ":3)");
  }

  @ParameterizedTest
  @ValueSource(strings = {"price load i8 size=2", "price branch size=0", "price mul i64 latency=9"})
  void aCorruptedPriceIsTheOnlyOneContradicted(String line) throws IOException {
    Path target =
        Files.writeString(
            directory.resolve("corrupt.target"),
            "assay-target 1\nextends x86-64-v3\n" + line + "\n");
    int field = line.lastIndexOf(' ');
    assertThat(
            audit("--target", target)
                .out()
                .lines()
                .dropWhile(row -> !row.startsWith("Wrong entries"))
                .takeWhile(row -> !row.isEmpty())
                .skip(2))
        .singleElement()
        .asString()
        .contains(
            line.substring(0, field) + " (" + target + ":3)", line.substring(field) + " (measured");
  }

  @Test
  void theModelIsNearerThanLlvms() {
    Target target = Targets.load("x86-64-v3");
    LlvmTools tools = new LlvmTools(directory.resolve("cache"));
    List<PriceAudit> audits =
        PriceAudit.of(
            List.of(Estimator.assay(target), Estimator.llvm(tools, target)),
            tools,
            target,
            IrReader.read(library()).definitions());
    assertThat(audits.getFirst().throughput().samples()).hasSizeGreaterThan(300);
    assertThat(audits.getFirst().size().accuracy().meanError())
        .isLessThan(audits.getLast().size().accuracy().meanError() * 2 / 3);
    assertThat(audits.getFirst().throughput().accuracy().meanError())
        .isLessThan(audits.getLast().throughput().accuracy().meanError() * 2 / 3);
  }

  @Test
  void llvmsModelIsBlamedByInstruction() {
    assertThat(audit("--model=llvm").out())
        .containsPattern(
            "Most at fault for throughput\n.*\n.* (br i1|call|ret|load \\w+|store \\w+) ")
        .doesNotContain(".target:");
  }

  @Test
  void optnoneAndAnotherArchitectureAreNoObstacle() {
    Tools.output("llvm-mca-22", "--version");
    Path unoptimized = Tools.emitIr(Project.root().resolve("examples/life.c"), "-O0", directory);
    assertThat(Cli.assay("cost", unoptimized, "--audit=prices", "--target=riscv64").out())
        .containsPattern("block throughput +assay +\\d\\d ");
  }

  @Test
  void meanErrorIsGated() {
    assertThat(audit("--max-error=1").status()).isEqualTo(ExitStatus.FOUND);
    assertThat(audit("--max-error=60").status()).isZero();
  }

  @Test
  void calibrationGivesTheBuiltInPricesAgain() throws IOException {
    Tools.output("llvm-mca-22", "--version");
    Cli.Result result = Cli.assay("calibrate", "--extends=thumbv8m-isa");
    List<String> shipped =
        Files.readAllLines(
            Project.root()
                .resolve("optimizer/src/main/resources/dev/assay/target/thumbv8m.target"));
    assertThat(result.out().lines().filter(line -> line.startsWith("price")))
        .isNotEmpty()
        .containsExactlyElementsOf(
            shipped.stream().filter(line -> line.startsWith("price")).toList());
  }

  @Test
  void calibrationMendsACorruptedWeight() throws IOException {
    Path base =
        Files.writeString(
            directory.resolve("base.target"),
            "assay-target 1\nextends x86-64-v3\ncontext load.plain size=3 throughput=3\n");
    Path fitted = Files.createDirectories(directory.resolve("out")).resolve("fitted.target");
    Cli.Result result =
        Cli.assay(
            "calibrate",
            "--extends",
            base,
            "--cache",
            directory.resolve("cache"),
            "-o",
            fitted,
            library());
    assertThat(result.status()).as(result.err()).isZero();
    assertThat(Targets.load(fitted.toString()).weight(ContextRule.LOAD_PLAIN).throughput())
        .isBetween(0.7, 1.5);
  }

  @Test
  void anUnknownProcessorIsRefused() {
    Tools.output("llc-22", "--version");
    Cli.Result result = Cli.assay("calibrate", "--extends=thumbv8m", "--mcpu=cortex-m333");
    assertThat(result.status()).isEqualTo(ExitStatus.BAD_INPUT);
    assertThat(result.err()).contains("'cortex-m333' is not a recognized processor");
  }
}
