package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.assay.ir.Function;
import dev.assay.ir.IrModule;
import dev.assay.link.IrReader;
import dev.assay.pass.Pass;
import dev.assay.pass.PassConfiguration;
import dev.assay.pass.PassContext;
import dev.assay.pass.PassFailure;
import dev.assay.pass.PassManager;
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
import org.junit.jupiter.params.provider.ValueSource;

class OptCommandTest {
  private static final Path DIAMOND = Project.resource("passes/simplifycfg/speculate-diamond.ll");

  /** The diamond's branch goes the same way in all but one of the iterations. */
  private static final String BIASED =
      """
      define i32 @main() {
      entry:
        br label %loop
      loop:
        %i = phi i32 [ 0, %entry ], [ %next, %join ]
        %sum = phi i32 [ 1, %entry ], [ %r, %join ]
        %rare = icmp eq i32 %sum, 500
        br i1 %rare, label %then, label %join
      then:
        %a = xor i32 %sum, %i
        %b = mul i32 %a, %a
        %c = or i32 %b, 1024
        br label %join
      join:
        %s = phi i32 [ %c, %then ], [ %sum, %loop ]
        %r = add i32 %s, 1
        %next = add i32 %i, 1
        %again = icmp ult i32 %next, 1000
        br i1 %again, label %loop, label %exit
      exit:
        %status = and i32 %r, 1
        ret i32 %status
      }
      """;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-passes=simplifycfg -S -mtriple=x86_64-unknown-linux -mcpu=haswell",
        "-simplifycfg -S -two-entry-phi-node-folding-threshold 4 -o -",
        "-S -passes=function(require<domtree>,simplifycfg<bonus-inst-threshold=2;no-keep-loops>,verify)"
            + " -verify-each",
        "-O2 -S -"
      })
  void standsWhereOptStood(String options) throws IOException {
    Cli.Result result =
        Cli.assayWithInput(Files.readString(DIAMOND), (Object[]) ("opt " + options).split(" ", -1));
    assertThat(result.status()).as(result.err()).isZero();
    assertThat(result.out()).contains("select i1 %c").doesNotContain("changed");
  }

  @Test
  void processorOptionsChangeTheCostsOrSayThatTheyDoNot() {
    Path lanes = Project.resource("passes/slp-vectorizer/odd-terms.ll");
    Object[] command = {
      "opt", lanes, "--no-validate", "--passes=slp-vectorizer", "-mcpu=haswell", "-mattr=+sse2"
    };
    Cli.Result known = Cli.assay(command);
    assertThat(known.out()).contains("<4 x i32>");
    assertThat(known.err()).doesNotContain("note:");

    command[4] = "-mcpu=cortex-m33";
    assertThat(Cli.assay(command).out()).doesNotContain("<4 x i32>");

    command[4] = "-mcpu=x86-64-v3";
    command[5] = "-mattr=-sse2";
    assertThat(Cli.assay(command).out()).doesNotContain("<4 x i32>");

    command[4] = "-mcpu=znver3";
    command[5] = "-mattr=+sha";
    assertThat(Cli.assay(command).err())
        .contains("not of -mcpu=znver3", "do not depend on -mattr=+sha");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          --passes=simplifycgf             | unknown pass 'simplifycgf'; did you mean 'simplifycfg'?
          --passes=print<loop>             | did you mean 'print<loops>'?
          --passes=dce<fast>               | pass 'dce' has no parameter 'fast'
          --passes=function(dce            | unbalanced brackets
          --passes=dce)                    | unbalanced brackets
          --passes=dce(sroa)               | 'dce' cannot hold other passes
          --passes=default<O9>             | unknown optimization level 'O9'
          --phi-node-folding-threshold=two | --phi-node-folding-threshold takes an integer, not 'two'
          --force=99=take                  | there is no decision #99
          --target=thumbv8                 | thumbv8m
          --measured                       | main
          """)
  void refusesBadUsage(String option, String message) {
    Cli.Result result = Cli.assay("opt", DIAMOND, option);
    assertThat(result.status()).isEqualTo(ExitStatus.BAD_INPUT);
    assertThat(result.err()).contains(message).doesNotContain("Exception");
    assertThat(result.out()).isEmpty();
  }

  @Test
  void anOptionalValueDoesNotSwallowTheFile() {
    assertThat(Cli.assay("opt", "--remarks", DIAMOND, "--passes=simplifycfg").err())
        .contains("remark: #1 simplifycfg");
    assertThat(Cli.assay("opt", "--remarks=licm", DIAMOND, "--passes=simplifycfg").err())
        .doesNotContain("remark:");
  }

  @Test
  void explainsADecisionDownToTheTargetFile() {
    assertThat(
            Cli.assay("opt", DIAMOND, "--explain=1", "--target=aarch64", "--passes=simplifycfg")
                .err())
        .contains("select for %r", "aarch64.target:");
  }

  @Test
  void saysWhenOptnoneIsWhyNothingChanged() {
    Cli.Result result =
        Cli.assayWithInput(
            "define i32 @f() noinline optnone {\n %x = add i32 1, 2\n ret i32 %x\n}", "opt");
    assertThat(result.out()).contains("add i32 1, 2");
    assertThat(result.err())
        .contains("@f was left alone because of 'optnone'", "-disable-llvm-passes");
  }

  @Test
  void aRunOverrulesACloseDecision() {
    assertThat(
            Cli.assayWithInput(BIASED, "opt", "--passes=simplifycfg", "--target=x86-64-v3").out())
        .contains("select");
    Cli.Result result =
        Cli.assayWithInput(
            BIASED, "opt", "--passes=simplifycfg", "--target=x86-64-v3", "--measured", "--remarks");
    assertThat(result.out()).doesNotContain("select");
    assertThat(result.err()).contains("refused (forced): speculate %then", "overruled 1");
  }

  @Test
  void aRunKeepsADecisionThatItBearsOut() {
    String alternating = BIASED.replace("icmp eq i32 %sum, 500", "trunc i32 %i to i1");
    Cli.Result result =
        Cli.assayWithInput(
            alternating, "opt", "--passes=simplifycfg", "--target=x86-64-v3", "--measured");
    assertThat(result.out()).contains("select");
    assertThat(result.err()).contains("measured 1 close decisions", "overruled 0");
  }

  @Test
  void aReproducerStandsAlone(@TempDir Path directory) throws IOException {
    IrModule module = IrReader.read(Project.resource("passes/simplifycfg/sink.ll"));
    Pass crashing =
        new Pass() {
          @Override
          public String name() {
            return "print<loops>";
          }

          @Override
          public void run(Function function, PassContext context) {
            throw new IllegalStateException();
          }
        };
    PassFailure failure =
        assertThrows(
            PassFailure.class,
            () ->
                new PassManager(List.of(crashing), new PassConfiguration(null), List.of())
                    .run(module));
    Path file = Reproducers.ofCrash(failure, List.of("--target=riscv64"), directory);
    assertThat(Files.readString(file))
        .startsWith("; RUN: assay opt %s --no-validate '--passes=print<loops>' --target=riscv64\n");
    assertThat(IrReader.read(file).definitions())
        .extracting(Function::name)
        .containsExactly("store");
  }
}
