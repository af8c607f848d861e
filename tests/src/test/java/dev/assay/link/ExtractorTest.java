package dev.assay.link;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.ir.Function;
import dev.assay.ir.IrModule;
import dev.assay.text.IrPrinter;
import java.util.Objects;
import org.junit.jupiter.api.Test;

class ExtractorTest {
  private final IrModule module =
      IrReader.read(
          "m.ll",
          """
          @table = internal constant [1 x ptr] [ptr @leaf]
          @unused = global i32 0
          define internal i32 @leaf() {
            ret i32 1
          }
          define internal i32 @f(i32 %n) !dbg !1 {
          entry:
              #dbg_value(i32 %n, !4, !DIExpression(), !2)
            %p = load ptr, ptr @table, !dbg !2, !nonnull !{}
            br label %loop
          loop:
            %r = call i32 @f(i32 %n)
            br label %loop, !llvm.loop !3
          }
          define void @other() {
            ret void
          }
          !1 = distinct !DISubprogram(name: "f")
          !2 = !DILocation(line: 3, scope: !1)
          !3 = distinct !{!3, !2, !{!"llvm.loop.mustprogress"}}
          !4 = !DILocalVariable(name: "n", scope: !1)
          """);
  private final Function function = Objects.requireNonNull(module.function("f"));

  private static String text(Extractor extractor) {
    return IrPrinter.print(IrReader.read("out.ll", IrPrinter.print(extractor.extract())));
  }

  @Test
  void takesWhatIsNeededAndNoDebugInfo() {
    assertThat(text(new Extractor(module).add(function)))
        .contains("define internal i32 @leaf", "@table = ", "!nonnull", "mustprogress")
        .doesNotContain("@unused", "@other", "dbg", "!DI");
  }

  @Test
  void canKeepDebugInfoAndDropCallees() {
    assertThat(text(new Extractor(module).add(function).withDebugInfo().withoutCalleeBodies()))
        .contains("declare i32 @leaf", "#dbg_value", "!DILocation(line: 3");
  }

  @Test
  void eachRenamedVersionCallsItself() {
    assertThat(text(new Extractor(module).add(function, "src").add(function.copy(), "tgt")))
        .containsSubsequence("define i32 @src", "call i32 @src", "define i32 @tgt", "call i32 @tgt")
        .doesNotContain("@f(");
  }

  @Test
  void aCopyPrintsLikeItsOriginal() {
    assertThat(IrPrinter.print(Extractor.copy(module))).isEqualTo(IrPrinter.print(module));
  }
}
