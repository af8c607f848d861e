package dev.assay.validate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.ir.IrModule;
import dev.assay.link.IrReader;
import dev.assay.testing.Project;
import dev.assay.testing.Tools;
import dev.assay.tool.ExternalTool;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Changes that span functions. */
class ModuleDiffTest {
  private static final String CALLER =
"""
define i32 @api(i32 noundef %x) {
  %m = and i32 %x, 7
  %r = call i32 @inner(i32 %m, i32 3)
  ret i32 %r
}
""";
  private static final String INNER =
"""
define internal i32 @inner(i32 %x, i32 %k) {
  %m = urem i32 %x, 100
  %r = mul i32 %m, %k
  ret i32 %r
}
""";

  private static Map<String, Judgement> judge(String source, String target) {
    ModuleDiff diff =
        ModuleDiff.of(
            IrReader.read("a", source),
            IrReader.read("b", target),
            ValidationOptions.DEFAULT.withEffort(0.1));
    return diff.pairs().stream().collect(Collectors.toMap(ModuleDiff.Pair::name, diff::judge));
  }

  private static String inlined(int factor) {
    return "define i32 @api(i32 noundef %x) {\n %m = and i32 %x, 7\n %r = mul i32 %m, "
        + factor
        + "\n ret i32 %r\n}\n";
  }

  private static String specialised(int factor) {
    return CALLER
        + "define internal i32 @inner(i32 %x, i32 %k) {\n %r = mul i32 %x, "
        + factor
        + "\n ret i32 %r\n}\n";
  }

  @Test
  void reachesEveryCaseOfALargeSwitch() {
    StringBuilder cases = new StringBuilder();
    StringBuilder blocks = new StringBuilder();
    for (int i = 0; i < 2000; i++) {
      cases.append("i32 %d, label %%c%d\n".formatted(7919 * i, i));
      blocks.append("c%d:\nret i32 %d\n".formatted(i, i));
    }
    String text =
        "define i32 @f(i32 %x) {\nswitch i32 %x, label %c0 [\n" + cases + "]\n" + blocks + "}";
    assertThat(Objects.requireNonNull(judge(text, text).get("f")).coverage()).isEqualTo(1);
  }

  @Test
  void acceptsAByteThatWasShrunkToAFlag() {
    String source =
        """
        @state = internal global i8 5
        define i8 @take() {
          %old = load i8, ptr @state
          store i8 0, ptr @state
          ret i8 %old
        }
        """;
    String target =
        """
        @state = internal global i1 false
        define i8 @take() {
          %taken = load i1, ptr @state
          %old = select i1 %taken, i8 0, i8 5
          store i1 true, ptr @state
          ret i8 %old
        }
        """;
    assertThat(Expectations.with(Verdict.AGREE, judge(source, target))).containsExactly("take");
    assertThat(Expectations.with(Verdict.DIFFER, judge(source, target.replace("i8 5", "i8 6"))))
        .containsExactly("take");
  }

  @Test
  void startsAfterTheConstructorsThatTheTargetHasFolded() {
    String reader =
        """
        define i32 @get() {
          %place = load ptr, ptr @cursor
          %r = load i32, ptr %place
          ret i32 %r
        }
        """;
    String source =
        """
        @table = internal global [2 x i32] zeroinitializer
        @cursor = internal global ptr @table
        @llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 65535, ptr @start, ptr null }]
        define internal void @start() {
          %second = getelementptr i32, ptr @table, i64 1
          store i32 49, ptr %second
          store ptr %second, ptr @cursor
          ret void
        }
        """;
    String target = "define i32 @get() {\n ret i32 49\n}\n";
    assertThat(Expectations.with(Verdict.AGREE, judge(source + reader, target)))
        .containsExactly("get");
    assertThat(Expectations.with(Verdict.DIFFER, judge(source + reader, target.replace("49", "0"))))
        .containsExactly("get");
  }

  @Test
  void aDroppedBodyOfAnotherModuleStillRuns() {
    String source = CALLER + INNER.replace("internal", "available_externally");
    String target = CALLER + "declare i32 @inner(i32, i32)\n";
    assertThat(Expectations.with(Verdict.AGREE, judge(source, target))).containsExactly("api");
    assertThat(Expectations.with(Verdict.DIFFER, judge(source, target.replace("i32 3", "i32 4"))))
        .containsExactly("api");
  }

  @Test
  void checksInlining() {
    assertThat(Expectations.with(Verdict.AGREE, judge(CALLER + INNER, inlined(3))))
        .containsExactly("api");
    assertThat(Expectations.with(Verdict.DIFFER, judge(CALLER + INNER, inlined(4))))
        .containsExactly("api");
  }

  @Test
  void judgesASpecialisedFunctionThroughItsCallers() {
    Map<String, Judgement> right = judge(CALLER + INNER, specialised(3));
    assertThat(Expectations.with(Verdict.AGREE, right)).containsExactlyInAnyOrder("api", "inner");
    assertThat(Objects.requireNonNull(right.get("inner")).reason())
        .isEqualTo("judged through @api");
    assertThat(Expectations.with(Verdict.DIFFER, judge(CALLER + INNER, specialised(4))))
        .containsExactlyInAnyOrder("api", "inner");
  }

  @Test
  void comparesAFunctionThatLostAParameter() {
    String target =
        CALLER.replace(", i32 3)", ")") + INNER.replace(", i32 %k)", ")").replace("%k", "3");
    assertThat(Expectations.with(Verdict.AGREE, judge(CALLER + INNER, target)))
        .containsExactlyInAnyOrder("api", "inner");
  }

  @Test
  void acceptsAPointerThatWasReplacedByItsPointee() {
    String signed = "!llvm.ident = !{}\n";
    String source =
        """
        define internal i8 @inner(ptr noundef %p) {
          %q = load ptr, ptr %p
          %r = load i8, ptr %q
          ret i8 %r
        }
        define i8 @api(ptr noundef %p) {
          %r = call i8 @inner(ptr %p)
          ret i8 %r
        }
        """;
    String target =
        """
        define internal i8 @inner(ptr %q) {
          %r = load i8, ptr %q
          ret i8 %r
        }
        define i8 @api(ptr noundef %p) {
          %q = load ptr, ptr %p
          %r = call i8 @inner(ptr %q)
          ret i8 %r
        }
        """;
    assertThat(Expectations.with(Verdict.AGREE, judge(signed + source, signed + target)))
        .hasSize(2);
  }

  @Test
  void doesNotSpecialiseAFunctionThatAnyoneMayCall() {
    assertThat(
            Expectations.with(
                Verdict.DIFFER,
                judge(
                    (CALLER + INNER).replace("internal ", ""),
                    specialised(3).replace("internal ", ""))))
        .containsExactly("inner");
  }

  @Test
  void acceptsWhatWasLearnedFromACalleesBody() {
    String callee = "define i32 @five() {\n ret i32 5\n}\n";
    String caller =
"""
define i32 @f() {
  %v = call i32 @five()
  %c = icmp eq i32 %v, 5
  br i1 %c, label %a, label %b
a:
  ret i32 1
b:
  ret i32 2
}
""";
    assertThat(
            Expectations.with(
                Verdict.AGREE,
                judge(
                    callee + caller,
                    callee + "define i32 @f() {\n %v = call i32 @five()\n ret i32 1\n}\n")))
        .hasSize(2);
  }

  @Test
  void raisesNoAlarmOnLlvmsPipeline(@TempDir Path directory) {
    IrModule source =
        IrReader.read(
            Tools.emitIr(
                Project.shared("programs/tree.c"), "-O2 -Xclang -disable-llvm-passes", directory));
    Project.require(ExternalTool.find("opt-22").isPresent(), "opt-22");
    ModuleDiff diff =
        ModuleDiff.of(
            source,
            new OutsideOptimizer("opt-22 -O2 -S", Duration.ofMinutes(1)).optimize(source),
            ValidationOptions.DEFAULT.withEffort(0.2));
    assertThat(diff.pairs())
        .isNotEmpty()
        .allMatch(pair -> diff.judge(pair).verdict() == Verdict.AGREE);
  }
}
