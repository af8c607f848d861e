package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.audit.CountAudit;
import dev.assay.audit.Estimator;
import dev.assay.audit.PricedFunction;
import dev.assay.audit.ProgramWorkload;
import dev.assay.audit.Workload;
import dev.assay.builtins.Host;
import dev.assay.cost.CostKind;
import dev.assay.exec.ExecutionOptions;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Function;
import dev.assay.link.IrReader;
import dev.assay.nodes.CallListener;
import dev.assay.target.Targets;
import dev.assay.testing.Cli;
import dev.assay.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.jr.ob.JSON;

class CostCommandTest {
  private static final Path TRIANGLE = Project.root().resolve("examples/triangle.ll");
  private static final Path GCD = Project.root().resolve("examples/gcd.ll");

  /** The branch goes one way for all but one in {@code PERIOD} calls. */
  private static final String SELECTS =
      """
      define i32 @pick(i32 %x) {
      entry:
        %low = urem i32 %x, PERIOD
        %c = icmp eq i32 %low, 0
        br i1 %c, label %then, label %join
      then:
        %y = mul i32 %x, %x
        br label %join
      join:
        %r = phi i32 [ %y, %then ], [ %x, %entry ]
        ret i32 %r
      }
      define i32 @unused(i1 %c, i32 %x) {
      entry:
        br i1 %c, label %then, label %join
      then:
        %y = add i32 %x, 1
        br label %join
      join:
        %r = phi i32 [ %y, %then ], [ %x, %entry ]
        ret i32 %r
      }
      define i32 @main() {
      entry:
        br label %loop
      loop:
        %i = phi i32 [ 1, %entry ], [ %next, %loop ]
        %r = call i32 @pick(i32 %i)
        %next = add i32 %i, 1
        %more = icmp ule i32 %next, 1000
        br i1 %more, label %loop, label %exit
      exit:
        %n = call i32 @puts(ptr @text)
        ret i32 3
      }
      @text = constant [3 x i8] c"hi\\00"
      declare i32 @puts(ptr)
      """;

  private static final String SCAN =
      """
      @text = global [2 x i8] c"a\\00"
      define ptr @end(ptr %start) {
      entry:
        br label %loop
      loop:
        %p = phi ptr [ %start, %entry ], [ %next, %loop ]
        %next = getelementptr i8, ptr %p, i64 1
        %c = load i8, ptr %p
        %done = icmp eq i8 %c, 0
        br i1 %done, label %exit, label %loop
      exit:
        ret ptr %p
      }
      """;

  private static List<Map<String, Object>> objects(Cli.Result result) {
    assertThat(result.status()).as(result.err()).isZero();
    return result.out().lines().map(line -> JSON.std.mapFrom(line)).toList();
  }

  @Test
  void estimatesShowFormulasAndSayWhichAreExact() {
    assertThat(Cli.assay("cost", TRIANGLE).out())
        .contains("exact given %n")
        .containsPattern("%column +2 .* exact .*%n");
    assertThat(Cli.assayWithInput(SCAN, "cost", "-").out()).containsPattern("%loop +1 .* guess");
  }

  @Test
  void sizeIsInMachineInstructions() {
    String add =
        """
        define i32 @"a b"(i32 %a, i32 %b) {
          %s = add i32 %a, %b
          ret i32 %s
        }
        declare void @g()
        """;
    assertThat(objects(Cli.assayWithInput(add, "cost", "-", "-json", "-kind=code-size")))
        .singleElement()
        .satisfies(
            object -> assertThat(object).containsEntry("function", "a b").containsEntry("cost", 2));
  }

  @Test
  void anInvalidCostIsNull() {
    assertThat(
            objects(
                    Cli.assay(
                        "cost",
                        Project.resource("cost/every-kind.ll"),
                        "--json",
                        "--function=scalable"))
                .getFirst())
        .containsEntry("cost", null);
  }

  @Test
  void aRuleIsTracedToItsLines() {
    assertThat(
            Cli.assay(
                    "cost",
                    TRIANGLE,
                    "--by=rule",
                    "--kind=latency",
                    "--target",
                    Project.root().resolve("examples/dsp.target"))
                .out())
        .containsPattern(
            "%product = mul.*\n +5 +multiply.plain, price mul i32 \\(.*dsp.target:16\\)");
  }

  @Test
  void exactCountsEqualExecutedOnes() {
    Map<String, Object> run =
        objects(
                Cli.assay(
                    "cost",
                    TRIANGLE,
                    "--run",
                    "--entry=triangle",
                    "--arg=100",
                    "--json",
                    "--max-error=0"))
            .getFirst();
    int instructions = 2 + 100 * 3 + 5050 * 8 + 100 * 3 + 2;
    assertThat(run)
        .containsEntry("calls", 1)
        .containsEntry("executedInstructions", instructions)
        .containsEntry("predictedInstructions", instructions)
        .containsEntry("exact", true)
        .containsEntry("predictedCost", run.get("executedCost"));
  }

  @Test
  void aGuessCanFailTheGate() {
    Cli.Result result =
        Cli.assayWithInput(
            SCAN, "cost", "-", "--run", "--entry=end", "--arg=@text", "--max-error=1.1x");
    assertThat(result.status()).isEqualTo(ExitStatus.FOUND);
    assertThat(result.err()).contains("@end are off by", "limit of 10.0%");
    assertThat(
            Cli.assayWithInput(
                    SCAN, "cost", "-", "--run", "--entry=end", "--arg=@text", "--max-error=5000%")
                .status())
        .isZero();
  }

  @Test
  void aGateWithNothingToMeasureFails() {
    Cli.Result result =
        Cli.assayWithInput(
            "define void @f() { unreachable }", "cost", "-", "--run", "--max-error=10");
    assertThat(result.status()).isEqualTo(ExitStatus.FOUND);
    assertThat(result.err()).contains("nothing could be measured");
  }

  @Test
  void aWrongExactCountIsAFault() {
    Function function = IrReader.read(TRIANGLE).definitions().getFirst();
    var run =
        new ProgramWorkload(
            function.module(),
            ExecutionOptions.DEFAULT.withCompile(false),
            Host.silent(),
            "",
            executor -> executor.call(function, 4L));
    Workload lying =
        new Workload() {
          @Override
          public String description() {
            return "";
          }

          @Override
          public long steps() {
            return run.steps();
          }

          @Override
          public Trace observe(CallListener listener) {
            return run.observe((body, _) -> listener.entered(body, new Object[] {5L}));
          }

          @Override
          public @Nullable Trace replay(Map<Function, Function> bodies, Set<Function> measured) {
            return run.replay(bodies, measured);
          }
        };
    CountAudit audit =
        CountAudit.of(
            lying,
            List.of(
                new PricedFunction(
                    function, Estimator.assay(Targets.load("generic")), CostKind.THROUGHPUT)));
    assertThat(audit.functions().getFirst().faults())
        .map(BasicBlock::name)
        .containsExactly("row", "column", "row.end");
  }

  @Test
  void theProgramsOutputAndStatusStayOutOfTheReport() {
    Cli.Result result =
        Cli.assayWithInput(SELECTS.replace("PERIOD", "2"), "cost", "-", "--run", "--json");
    assertThat(objects(result)).map(object -> object.get("calls")).containsExactly(1000, 0, 1);
    assertThat(result.err()).isEqualTo("hi\n");
  }

  @Test
  void aLibraryRunsOnGeneratedInputs() {
    Map<String, Object> run = objects(Cli.assay("cost", TRIANGLE, "--run", "--json")).getFirst();
    assertThat((Integer) run.get("calls")).isGreaterThan(1);
    assertThat(run)
        .containsEntry("exact", true)
        .containsEntry("predictedInstructions", run.get("executedInstructions"));
  }

  @Test
  void aRunThatStopsIsReportedWithItsCountsSoFar() {
    Cli.Result result =
        Cli.assay(
            "cost",
            TRIANGLE,
            "--audit=counts",
            "--entry=triangle",
            "--arg=100000",
            "--max-steps=5000");
    assertThat(result.status()).isEqualTo(ExitStatus.LIMIT);
    assertThat(result.out()).contains("@triangle").doesNotContain("FAULT");
  }

  @ParameterizedTest
  @CsvSource({"2,4,true,false", "1000,4,true,true", "2,1,false,true", "1000,1,false,false"})
  void aDecisionIsJudgedByItsExecutedGain(
      String period, int threshold, boolean taken, boolean wrong) {
    List<Map<String, Object>> functions =
        objects(
            Cli.assayWithInput(
                SELECTS.replace("PERIOD", period),
                "cost",
                "-",
                "--json",
                "--audit=decisions",
                "--kind=latency",
                "--passes=simplifycfg",
                "--phi-node-folding-threshold=" + threshold,
                "--two-entry-phi-node-folding-threshold=" + threshold));
    assertThat(functions.getFirst().get("decisions"))
        .asInstanceOf(org.assertj.core.api.InstanceOfAssertFactories.LIST)
        .singleElement()
        .asInstanceOf(org.assertj.core.api.InstanceOfAssertFactories.MAP)
        .containsEntry("executions", 1000)
        .containsEntry("taken", taken)
        .containsEntry("wrong", wrong);
    assertThat(functions.get(1)).containsEntry("decisions", List.of());
  }

  @Test
  void decisionsThatTheRunsDoNotReachAreCounted() {
    assertThat(
            Cli.assayWithInput(
                    SELECTS.replace("PERIOD", "2"),
                    "cost",
                    "-",
                    "--max-runs=1",
                    "--passes=simplifycfg")
                .out())
        .contains("1 not measured");
  }

  @Test
  void thePageStandsAloneAndNamesStayText(@TempDir Path directory) throws IOException {
    Path page = directory.resolve("report.html");
    Cli.Result result =
        Cli.assayWithInput(
            SELECTS
                .replace("PERIOD", "2")
                .replace("@pick", "@\"<script>{}&\"")
                .replace("%low", "%\"</td><img src=x>\""),
            "cost",
            "-",
            "--audit=counts,decisions",
            "--html",
            page);
    assertThat(result.status()).as(result.err()).isZero();
    assertThat(Files.readString(page))
        .contains("<svg", "<circle class=\"exact\"", "&#60;script&#62;{}&#38;", "Decisions")
        .doesNotContain("<script", "<img", "<link", "http");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          --function=gdc            | did you mean 'gcd'?
          --target=riskv64          | did you mean 'riscv64'?
          --kind=codesize           | did you mean 'code-size'?
          --entry=gcd               | need --run
          --max-error=5             | needs --run
          --run --max-error=lots    | expected a percentage
          --audit=prices            | names no LLVM processor
          --generate --entry=gcd --arg=1 --arg=2 | neither an entry nor arguments
          """)
  void misuseIsExplained(String options, String message) {
    Cli.Result result =
        Cli.assay(
            Stream.concat(Stream.of("cost", GCD), Pattern.compile(" ").splitAsStream(options))
                .toArray());
    assertThat(result.status()).isEqualTo(ExitStatus.BAD_INPUT);
    assertThat(result.err()).contains(message);
  }
}
