package dev.assay.target;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.source.InputException;
import dev.assay.source.SourceFile;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TargetFileTest {
  private static final String HEAD = "assay-target 1\nextends generic\n";
  private static final PriceKey MULTIPLY = new PriceKey(Operation.MUL, MachineType.integer(32));

  private static Target read(String text) {
    return Targets.read(SourceFile.of("my.target", text));
  }

  @Test
  void aLineChangesOnlyTheFieldsThatItNames() {
    Price before = Targets.load("x86-64-v3").price(MULTIPLY);
    Price after =
        read("assay-target 1\nextends x86-64-v3\nprice mul i32 latency=9\n").price(MULTIPLY);
    assertThat(after.latency()).isEqualTo(9);
    assertThat(after.throughput()).isEqualTo(before.throughput());
    assertThat(after.describe()).isEqualTo("price mul i32 (my.target:3)");
  }

  @Test
  void aStarCoversTheTypesThatTheBaseLists() {
    assertThat(read("assay-target 1\nextends aarch64\nprice mul * size=7").price(MULTIPLY).size())
        .isEqualTo(7);
  }

  @ParameterizedTest
  @ValueSource(strings = {"\uFEFF%s", "crlf", "cr", "tabs", "# note\n\n%s  # why\n\n"})
  void textIsReadHoweverItWasSaved(String form) {
    String plain = HEAD + "price mul i32 latency=9";
    String text =
        switch (form) {
          case "crlf" -> plain.replace("\n", "\r\n");
          case "cr" -> plain.replace('\n', '\r');
          case "tabs" -> plain.replace(' ', '\t');
          default -> form.replace("%s", plain);
        };
    assertThat(read(text).price(MULTIPLY).latency()).isEqualTo(9);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          prise mul i32 size=1            | 1  | did you mean 'price'?
          price mull i32 size=1           | 7  | did you mean 'mul'?
          price mul int size=1            | 11 | expected a type such as i32
          price fadd i32 size=1           | 12 | 'fadd' does not apply to i32
          price zext i8 size=1            | 12 | a source and a destination
          price mul i32 latncy=1          | 15 | did you mean 'latency'?
          price mul i32 latency=1,5       | 23 | expected a number
          price mul i32 latency = 1       | 15 | with no spaces
          price mul i32 size=-1           | 20 | from 0 to 1000000
          price mul i32                   | 11 | expected a field
          context load.plane size=1       | 9  | did you mean 'load.plain'?
          register-bits 48                | 15 | power of two
          integer-registers 0             | 19 | from 1 to 1024
          immediate add 5..1              | 18 | from 5 to
          address integer ofset=0..4      | 17 | did you mean 'offset'?
          reassociate v8f32 maybe         | 19 | expected one of no, yes
          extends aarch64                 | 1  | must come once
          """)
  void aMistakeIsShownAtItsPlace(String line, int column, String message) {
    assertThatThrownBy(() -> read(HEAD + line + "\n"))
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith("my.target:3:" + column + ": ")
        .hasMessageContaining(message)
        .hasMessageContaining(line);
  }

  @Test
  void anIncrementIsARangeTheAccessSizeOrARegister() {
    Target target =
        read(HEAD + "address float post-increment=-2..2,size,register pre-increment=-size\n");
    Addressing floats = target.addressing(MachineType.floating(64), RegisterClass.FLOAT);
    assertThat(LongStream.rangeClosed(-16, 16).filter(step -> floats.allowsPostIncrement(step, 8)))
        .containsExactly(-2L, -1L, 0L, 1L, 2L, 8L);
    assertThat(LongStream.rangeClosed(-16, 16).filter(step -> floats.allowsPreIncrement(step, 8)))
        .containsExactly(-8L);
    assertThat(floats.allowsPostIncrementByRegister()).isTrue();
  }

  @Test
  void aTypeHasAddressesOfItsOwnUntilItsClassIsStatedAgain() {
    String own = HEAD + "address integer index=2\naddress i16 index=1\n";
    AddressMode scaled = AddressMode.indexed(2, 0);
    MachineType half = MachineType.integer(16);
    assertThat(read(own).addressing(half, RegisterClass.INTEGER).allows(scaled, 2)).isFalse();
    assertThat(
            read(own).addressing(MachineType.integer(32), RegisterClass.INTEGER).allows(scaled, 4))
        .isTrue();
    assertThat(
            read(own + "address integer index=2\n")
                .addressing(half, RegisterClass.INTEGER)
                .allows(scaled, 2))
        .isTrue();
  }

  @Test
  void theFormatIsStatedAndChecked() {
    assertThatThrownBy(() -> read("extends generic\n"))
        .hasMessageContaining("starts with the line 'assay-target 1'");
    assertThatThrownBy(() -> read("assay-target 2\n")).hasMessageContaining("needs a newer Assay");
    assertThatThrownBy(
            () ->
                Targets.read(new SourceFile("wide.target", HEAD.getBytes(StandardCharsets.UTF_16))))
        .hasMessageContaining("UTF-16");
  }

  @Test
  void aBaseIsFoundBesideTheFileThatNamesIt(@TempDir Path directory) throws IOException {
    Files.writeString(directory.resolve("base.target"), HEAD + "price mul i32 size=5\n");
    Path core =
        Files.writeString(
            directory.resolve("core.target"), "assay-target 1\nextends base.target\n");
    assertThat(Targets.load(core.toString()).price(MULTIPLY).size()).isEqualTo(5);
    Files.writeString(directory.resolve("base.target"), "assay-target 1\nextends core.target\n");
    assertThatThrownBy(() -> Targets.load(core.toString()))
        .hasMessageContaining(".target:2:9")
        .hasMessageContaining("in a circle");
  }

  @Test
  void aMistypedTargetGetsASuggestion() {
    assertThatThrownBy(() -> Targets.load("arch64"))
        .hasMessageContaining("did you mean 'aarch64'?");
  }

  @ParameterizedTest
  @CsvSource({
    "x86_64-pc-windows-msvc,x86-64-v3",
    "arm64-apple-macosx,aarch64",
    "thumbv7em-none-eabi,thumbv8m",
    "thumbv8m.main-none-eabi,thumbv8m",
    "armv7-linux-gnueabihf,armv8a",
    "riscv64-unknown-elf,riscv64",
    "wasm32,generic",
    "'',generic"
  })
  void theDefaultFollowsTheTriple(String triple, String name) {
    assertThat(Targets.nameForTriple(triple)).isEqualTo(name);
  }

  @Test
  void damagedFilesAreUsableOrRefusedAtAPlace() {
    TargetMutator mutator = new TargetMutator(1);
    long accepted = IntStream.range(0, 600).filter(_ -> mutator.check(mutator.next())).count();
    assertThat(accepted).isBetween(30L, 570L);
  }
}
