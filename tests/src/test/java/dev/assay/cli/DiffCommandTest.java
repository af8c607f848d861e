package dev.assay.cli;

import static dev.assay.testing.Cli.assay;
import static dev.assay.testing.Cli.assayWithInput;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.testing.Cli;
import dev.assay.testing.Project;
import dev.assay.tool.ExternalTool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Element;
import tools.jackson.jr.ob.JSON;

class DiffCommandTest {
  private static final String RIGHT = pair("", "mul i32 %x, 2", "shl i32 %x, 1");
  private static final String WRONG = pair("1", "sdiv i32 %x, 2", "ashr i32 %x, 1");
  private static final String UNDEFINED = pair("2", "udiv i32 %x, 0", "add i32 %x, 0");

  @TempDir Path directory;

  private static String pair(String suffix, String source, String target) {
    return function("src" + suffix, source) + function("tgt" + suffix, target);
  }

  private static String function(String name, String expression) {
    return "define i32 @"
        + name
        + "(i32 noundef %x) {\n  %r = "
        + expression
        + "\n  ret i32 %r\n}\n";
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(directory.resolve(name), text);
  }

  @Test
  void theStatusFollowsTheWorstVerdict() {
    assertThat(assayWithInput(RIGHT, "diff", "-").status()).isZero();
    assertThat(assayWithInput(RIGHT + UNDEFINED, "diff", "-").status()).isEqualTo(3);
    assertThat(assayWithInput(RIGHT + UNDEFINED + WRONG, "diff", "-").status()).isEqualTo(1);
  }

  @Test
  void showsAShrunkenInputWithBothOutcomes() {
    assertThat(assayWithInput(WRONG, "diff", "-").out())
        .isEqualTo(
            """
            @src1: differ: the results differ
              input:  %x = i32 -1
              source: returns i32 0
              target: returns i32 -1
            """);
  }

  @Test
  void printsOnlyJsonLines() {
    List<Map<String, Object>> lines =
        assayWithInput(RIGHT + WRONG + UNDEFINED, "diff", "-", "--json")
            .out()
            .lines()
            .map(JSON.std::mapFrom)
            .toList();
    assertThat(lines)
        .extracting(line -> line.get("verdict"))
        .containsExactly("agree", "differ", "inconclusive");
    assertThat(lines.get(0))
        .containsEntry("function", "src")
        .containsEntry("coverage", 1.0)
        .containsKeys("file", "runs")
        .doesNotContainKey("counterexample");
    assertThat(lines.get(1).get("counterexample"))
        .asString()
        .contains("kind=value", "arguments=[i32 -1]");
    assertThat(lines.get(2))
        .containsEntry("runs", 0)
        .extractingByKey("reason")
        .asString()
        .contains("undefined on every input");
  }

  @Test
  void dependsOnTheSeedAndNotOnTheThreads() {
    Path pairs = Project.resource("pairs/calls.ll");
    String once = assay("diff", pairs, "--effort", "0.05", "--jobs", "1").out();
    assertThat(assay("diff", pairs, "--effort", "0.05", "--jobs", "3").out()).isEqualTo(once);
    assertThat(assay("diff", pairs, "--effort", "0.05", "--seed", "1").out()).isNotEqualTo(once);
  }

  @Test
  void eachGoesOnPastABadFileAndKeepsNamesAsTextInXml() throws Exception {
    write("a.ll", "define");
    write("b.ll", WRONG.replaceAll("@(src|tgt)1", "@\"$1<&\\\\01\""));
    write("c.ll", UNDEFINED);
    Cli.Result result = assay("diff", "--each", directory, "--junit", directory.resolve("out.xml"));
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.err()).contains("a.ll:1:");
    Element suite =
        DocumentBuilderFactory.newDefaultInstance()
            .newDocumentBuilder()
            .parse(directory.resolve("out.xml").toFile())
            .getDocumentElement();
    assertThat(Stream.of("tests", "failures", "skipped", "errors").map(suite::getAttribute))
        .containsExactly("3", "1", "1", "1");
    assertThat(((Element) suite.getElementsByTagName("testcase").item(0)).getAttribute("name"))
        .isEqualTo("src<&?");
  }

  @Test
  void runReplaysAReproducer() throws IOException {
    Path source = write("a.ll", function("f", "sdiv i32 %x, 2"));
    assay(
        "diff",
        source,
        write("b.ll", function("f", "ashr i32 %x, 1")),
        "--reproducers",
        directory.resolve("out"));
    Path reproducer = Project.files(directory.resolve("out"), ".ll").getFirst();
    Cli.Result replay = assay("run", reproducer);
    assertThat(replay.status()).isEqualTo(1);
    assertThat(replay.out()).contains("source: returns 0", "target: returns -1");
    assertThat(assay("diff", reproducer).status()).isEqualTo(1);
  }

  @Test
  void exhaustiveFindsTheOneInputInAMillion() {
    String source = "define i1 @src(i20 noundef %x) {\n  ret i1 false\n}\n";
    String target =
"""
define i1 @tgt(i20 noundef %x) {
  %r = call i20 @llvm.bitreverse.i20(i20 %x)
  %m = mul i20 %r, 77777
  %k = xor i20 %m, 54321
  %z = call i20 @llvm.ctlz.i20(i20 %k, i1 false)
  %q = udiv i20 %z, 20
  %t = trunc i20 %q to i1
  ret i1 %t
}
""";
    assertThat(assayWithInput(source + target, "diff", "-").out())
        .contains("agree")
        .doesNotContain("all inputs");
    assertThat(assayWithInput(source + target, "diff", "-", "--exhaustive").status()).isEqualTo(1);
    assertThat(
            assayWithInput((source + target).replace("20", "21"), "diff", "-", "--exhaustive")
                .status())
        .isEqualTo(1);
    assertThat(assayWithInput(RIGHT.replace("i32", "i8"), "diff", "-").out())
        .contains("all inputs tried");
  }

  @Test
  void reportsARiseInCost() {
    assertThat(
            assayWithInput(
                    pair("", "shl i32 %x, 0", "udiv i32 %x, 1")
                            .replace("udiv i32 %x, 1", "call i32 @id(i32 %x)")
                        + function("id", "mul i32 %x, 1"),
                    "diff",
                    "-",
                    "--cost")
                .out())
        .contains("executed cost went up");
    assertThat(
            assayWithInput(pair("", "add i32 %x, 1", "sub i32 %x, -1"), "diff", "-", "--cost")
                .out())
        .doesNotContain("went up");
  }

  @Test
  void runsAnOutsideTool() {
    String module = function("f", "sdiv i32 %x, 2");
    assertThat(assayWithInput(module, "diff", "-", "--tool", "cat").status()).isZero();
    assertThat(assayWithInput(module, "diff", "-", "--tool", "sed s/sdiv/udiv/").status())
        .isEqualTo(1);
    Cli.Result failed = assayWithInput(module, "diff", "-", "--tool", "echo oops >&2; exit 4");
    assertThat(failed.status()).isEqualTo(2);
    assertThat(failed.err()).contains("status 4", "oops");
  }

  @Test
  void bisectsToThePassAtFault() throws IOException {
    Project.require(ExternalTool.find("opt-22").isPresent(), "opt-22");
    // The shift that instcombine makes is spoilt on the way out.
    Path opt = write("opt", "#!/bin/sh\nopt-22 \"$@\" | sed s/shl/lshr/\n");
    assertThat(opt.toFile().setExecutable(true)).isTrue();
    assertThat(
            assayWithInput(
                    function("f", "mul i32 %x, 4"),
                    "diff",
                    "-",
                    "--tool",
                    opt + " -S -passes=sroa,dce,instcombine,simplifycfg")
                .out())
        .containsPattern("(?i)first pass at fault: instcombine\\w* on f \\(-opt-bisect-limit=3\\)");
  }

  @Test
  void refusesWhatCannotBeCompared() {
    assertThat(assayWithInput(function("f", "add i32 %x, 1"), "diff", "-").err())
        .contains("does not define both @src and @tgt");
    assertThat(assayWithInput(RIGHT, "diff", "-", "--function", "scr").err())
        .contains("no function 'scr'");
    assertThat(assayWithInput(RIGHT, "diff", "-", "--effort", "0").status()).isEqualTo(2);
    assertThat(assay("diff", "a", "b", "c").err()).contains("--each");
  }
}
