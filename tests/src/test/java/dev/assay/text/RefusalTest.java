package dev.assay.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.link.IrReader;
import dev.assay.source.InputException;
import dev.assay.testing.Project;
import dev.assay.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What the parser and the verifier say about bad modules. */
class RefusalTest {
  static List<Arguments> cases() throws IOException {
    List<Arguments> cases = new ArrayList<>();
    for (String file : List.of("text/syntax-errors.txt", "text/verifier-errors.txt")) {
      Pattern.compile("\n\n; ")
          .splitAsStream(Files.readString(Project.resource(file)))
          .skip(1)
          .forEach(paragraph -> cases.add(Arguments.of((Object[]) paragraph.split("\n", 2))));
    }
    return cases;
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("cases")
  void namesPlaceAndCause(String message, String module) {
    assertThatThrownBy(() -> IrReader.read("bad.ll", module))
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith("bad.ll:" + message.replaceFirst(": ", ": error: ") + "\n");
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("cases")
  void llvmRefusesItToo(String message, String module, @TempDir Path directory) throws IOException {
    Path file = Files.writeString(directory.resolve("bad.ll"), module);
    assertThat(Tools.run("llvm-as-22", "-disable-output", file).status()).as(message).isOne();
  }

  @Test
  void showsTheLineWithACaret() {
    assertThatThrownBy(() -> IrReader.read("bad.ll", "\r\n@g =\tglobl i8 0\r\n"))
        .hasMessage(
            """
            bad.ll:2:6: error: expected 'global' or 'constant', found 'globl'; did you mean 'global'?
            @g =\tglobl i8 0
                \t^\
            """);
  }

  static List<String> pastALimit() {
    int deep = 100_000;
    return List.of(
        "@g = external global " + "[1 x ".repeat(deep) + "i8" + "]".repeat(deep),
        "@g = global i64 " + "add (i64 1, i64 ".repeat(deep),
        "!0 = " + "!{".repeat(deep),
        "@g = global i8 " + "1".repeat(deep),
        "@g = external global <2000000 x i8>",
        IntStream.range(0, deep)
                .mapToObj(i -> "%t" + i + " = type { %t" + (i + 1) + " }\n")
                .collect(Collectors.joining())
            + "%t"
            + deep
            + " = type { i8 }");
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("pastALimit")
  void statesTheLimit(String module) {
    assertThatThrownBy(() -> IrReader.read("big.ll", module))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("limit of");
  }
}
