package dev.assay.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.fuzz.generate.Dice;
import dev.assay.fuzz.generate.Generator;
import dev.assay.fuzz.trial.Dialect;
import dev.assay.fuzz.trial.Trial;
import dev.assay.ir.IrModule;
import dev.assay.link.IrReader;
import dev.assay.testing.Project;
import dev.assay.testing.Tools;
import dev.assay.text.IrPrinter;
import dev.assay.validate.ValidationOptions;
import dev.assay.validate.Validator;
import dev.assay.validate.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GeneratorTest {
  private static IrModule generate(long seed, int count) {
    IrModule module = new IrModule("generated");
    Generator generator = new Generator(module, new Dice(seed));
    IntStream.range(0, count).forEach(i -> generator.function("f" + i));
    return module;
  }

  @Test
  void theSeedDecides() {
    assertThat(IrPrinter.print(generate(1, 20)))
        .isEqualTo(IrPrinter.print(generate(1, 20)))
        .isNotEqualTo(IrPrinter.print(generate(2, 20)));
  }

  /** Only flags, and poison passed in, may keep a run from being of use. */
  @Test
  void nearlyEveryFunctionIsDefinedForSomeInputs() {
    IrModule module = generate(3, 200);
    try (Validator validator =
        new Validator(
            module, module, ValidationOptions.DEFAULT.withEffort(Campaign.USUAL_EFFORT))) {
      List<Verdict> verdicts =
          module.definitions().stream()
              .map(function -> validator.compare(function, function.copy()).verdict())
              .toList();
      assertThat(verdicts)
          .doesNotContain(Verdict.DIFFER)
          .filteredOn(Verdict.AGREE::equals)
          .hasSizeGreaterThan(190);
    }
  }

  @ParameterizedTest
  @CsvSource({"CURRENT, llvm-as-22", "OPAQUE_POINTERS, llvm-as-22", "TYPED_POINTERS, llvm-as-14"})
  void llvmAcceptsEachDialect(Dialect dialect, String assembler, @TempDir Path directory)
      throws IOException {
    IrModule module = generate(4, 500);
    dialect.restrict(module);
    String text = dialect.print(module);
    Tools.output(assembler, "-disable-output", Files.writeString(directory.resolve("m.ll"), text));
    assertThat(text)
        .contains(
            "phi", "switch", "store", "shufflevector", "nsw", "fadd", "@llvm.lifetime", "@table");
    assertThat(IrReader.read("m.ll", text).definitions()).hasSize(500);
  }

  @Test
  void mutantsAreValidAndDiffer(@TempDir Path directory) throws IOException {
    IrModule file = IrReader.read(Project.root().resolve("examples/life.ll"));
    String before = IrPrinter.print(file);
    Trial batch =
        Objects.requireNonNull(
            new Batches(Hunt.passes(List.of()), List.of("generic"), List.of(file), 0, 25).get(0));
    assertThat(
            batch.module().definitions().stream()
                .map(function -> function.instructions().toString().replaceAll("\\.m\\d+", ""))
                .distinct())
        .hasSizeGreaterThan(20);
    assertThat(IrPrinter.print(file)).isEqualTo(before);
    Tools.output(
        "llvm-as-22",
        "-disable-output",
        Files.writeString(directory.resolve("m.ll"), IrPrinter.print(batch.module())));
  }
}
