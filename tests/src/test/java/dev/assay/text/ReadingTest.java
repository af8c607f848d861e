package dev.assay.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.ir.IrModule;
import dev.assay.ir.IrWriter;
import dev.assay.link.Extractor;
import dev.assay.link.IrReader;
import dev.assay.source.InputException;
import dev.assay.source.SourceFile;
import dev.assay.testing.Project;
import dev.assay.testing.Tools;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The forms in which a module or a constant may come. */
class ReadingTest {
  private static final Path SAMPLE = Project.resource("text/valid/instructions.ll");

  private static String reprint(String text) {
    return IrPrinter.print(IrReader.read("m.ll", text));
  }

  @Test
  void lineEndsMarksAndBlanksDoNotMatter() throws IOException {
    String text = Files.readString(SAMPLE);
    assertThat(
            List.of(
                text.replace("\n", "\r\n"),
                text.replace("\n", "\r"),
                "\uFEFF" + text,
                text.replace("  ", "\t"),
                text.strip(),
                "; é\n" + text))
        .allSatisfy(variant -> assertThat(reprint(variant)).isEqualTo(reprint(text)));
  }

  @Test
  void bytesThatAreNotUtf8Survive() {
    byte[] latin = "@\"é\" = global [1 x i8] c\"é\" ; é".getBytes(StandardCharsets.ISO_8859_1);
    assertThat(IrPrinter.print(IrReader.read(new SourceFile("m.ll", latin))))
        .contains("@\"\\E9\" = global [1 x i8] c\"\\E9\"");
  }

  @ParameterizedTest
  @CsvSource({"'', 1:6", "'\r\r', 3:6", "'\r\n\r\n', 3:6"})
  void errorsArePlacedAsAnEditorShowsThem(String before, String place) {
    assertThatThrownBy(() -> IrReader.read("m.ll", "\uFEFF" + before + "@g = globl"))
        .hasMessageStartingWith("m.ll:" + place)
        .hasMessageEndingWith("\n@g = globl\n     ^");
  }

  @Test
  void utf16IsNamed() {
    assertThatThrownBy(
            () -> IrReader.read(new SourceFile("m.ll", "; x".getBytes(StandardCharsets.UTF_16))))
        .hasMessageContaining("save it as UTF-8");
  }

  @Test
  void bitcodeIsReadAndDamageIsReported(@TempDir Path directory) throws IOException {
    Path bitcode = directory.resolve("m.bc");
    Tools.output("llvm-as-22", SAMPLE, "-o", bitcode);
    assertThat(IrReader.read(bitcode).definitions())
        .extracting(function -> function.instructionCount())
        .isEqualTo(
            IrReader.read(SAMPLE).definitions().stream()
                .map(function -> function.instructionCount())
                .toList());
    Files.write(bitcode, Arrays.copyOf(Files.readAllBytes(bitcode), 100));
    assertThatThrownBy(() -> IrReader.read(bitcode))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("cannot read the bitcode");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "i8 | 255 | i8 -1",
        "i8 | -128 | i8 -128",
        "i16 | 0xff | i16 255",
        "i32 | i32 -7 | i32 -7",
        "float | 0.1 | float 0x3FB99999A0000000",
        "double | 3 | double 3.000000e+00",
        "ptr | @g | ptr @g",
        "<2 x i8> | <i8 1, i8 poison> | <2 x i8> <i8 1, i8 poison>",
        "i1 | true | i1 true"
      })
  void readsOneConstant(String type, String text, String printed) {
    IrModule module = IrReader.read("m.ll", "@g = external global " + type);
    assertThat(
            IrParser.parseConstant(
                SourceFile.of("--arg", text), module.globals().getFirst().valueType(), module))
        .extracting(IrWriter::typed)
        .isEqualTo(printed);
  }

  /** Runs on the test's ordinary stack, so recursion along any of these would overflow it. */
  @Test
  void longChainsNeedNoDeepStack() {
    int length = 30_000;
    String printed =
        reprint(
            LargeModules.blocks(length)
                + LargeModules.metadata(length)
                + LargeModules.cases(length));
    assertThat(IrPrinter.print(Extractor.copy(IrReader.read("m.ll", printed))))
        .isEqualTo(printed)
        .contains("b" + length + ":");
  }
}
