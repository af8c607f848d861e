package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.testing.Cli;
import dev.assay.testing.Project;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What any command makes of a mistake on its command line. */
class UsageTest {
  private static Cli.Result assay(String line) {
    return Cli.assay(
        (Object[])
            line.replace("GCD", Project.root().resolve("examples/gcd.ll").toString())
                .split(" ", -1));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
              --verison | did you mean '--version'?
              GCD | the commands are run, opt
              run prog.c | make that with clang-22 -S -emit-llvm
              run GCD 10 | arguments for main go after --
              run GCD/x.ll | x.ll': not a directory
              run GCD --entry gcd 12 18 | each argument needs --arg
              run GCD --entry gcd --arg 4294967296 --arg 2 | does not fit in i32
              run GCD --max-steps 1e6 | expected a whole number, not '1e6'
              opt GCD --no-validate -o GCD/x.ll | x.ll': not a directory
              opt GCD --remarks=( | expected a regular expression
              opt GCD --force 1=refse | did you mean 'refuse'?
              diff GCD -j0 | --jobs takes a positive number
          cost GCD --by blok | did you mean 'block'?
              cost GCD --json --html - | both want standard output
              diff GCD -- missing.ll | cannot read 'missing.ll'
          """)
  void isExplained(String line, String message) {
    Cli.Result result = assay(line);
    assertThat(result.status()).isEqualTo(ExitStatus.BAD_INPUT);
    assertThat(result.err()).contains(message);
  }

  @ParameterizedTest
  @CsvSource({
    "help cost, Usage: assay cost",
    "opt -version, assay ",
    "cost GCD --html -, <!DOCTYPE html>"
  })
  void printsWhatWasAskedFor(String line, String start) {
    assertThat(assay(line).out()).startsWith(start);
  }

  @Test
  void anEntryMayHaveAnyName() {
    assertThat(
            Cli.assayWithInput("define i8 @\"é\"() { ret i8 7 }", "run", "-", "--entry", "@é")
                .out())
        .isEqualTo("i8 7\n");
  }
}
