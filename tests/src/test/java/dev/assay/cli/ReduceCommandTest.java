package dev.assay.cli;

import static dev.assay.testing.Cli.assayWithInput;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.link.IrReader;
import dev.assay.testing.Cli;
import dev.assay.text.IrPrinter;
import org.junit.jupiter.api.Test;

class ReduceCommandTest {
  private static final String FAULTY = "sed 's/ sdiv / udiv /'";
  private static final String MODULE =
      """
      @total = global i32 0

      define i32 @other(i32 %x) {
        %y = mul i32 %x, 3
        ret i32 %y
      }

      define i32 @average(ptr %p, i32 %n) {
      entry:
        %any = icmp sgt i32 %n, 0
        br i1 %any, label %loop, label %end
      loop:
        %i = phi i32 [ 0, %entry ], [ %next, %loop ]
        %sum = phi i32 [ 0, %entry ], [ %more, %loop ]
        %at = getelementptr inbounds i32, ptr %p, i32 %i
        %element = load i32, ptr %at
        %more = add nsw i32 %sum, %element
        %next = add nuw i32 %i, 1
        %again = icmp slt i32 %next, %n
        br i1 %again, label %loop, label %divide
      divide:
        store i32 %more, ptr @total
        %mean = sdiv i32 %more, %n
        br label %end
      end:
        %result = phi i32 [ 0, %entry ], [ %mean, %divide ]
        ret i32 %result
      }
      """;

  @Test
  void leavesOnlyWhatIsMiscompiled() {
    Cli.Result result = assayWithInput(MODULE, "reduce", "-", "--tool", FAULTY);
    assertThat(result.err()).contains("reduced from 17 to 2 instructions");
    assertThat(IrPrinter.print(IrReader.read("out.ll", result.out())))
        .contains("sdiv")
        .doesNotContain("@other", "@total", " undef", "poison");
    assertThat(
            assayWithInput(result.out(), "reduce", "-", "--interesting", "--tool", FAULTY).status())
        .isZero();
  }

  @Test
  void shortensAToolsPassList() {
    String tool =
        "run() { case $1 in *wrong*) " + FAULTY + ";; *) cat;; esac; }; run -passes=a,b,wrong,c";
    assertThat(assayWithInput(MODULE, "reduce", "-", "--tool", tool).out())
        .contains("; finding: miscompilation by wrong\n");
  }

  @Test
  void aCorrectResultIsNotInteresting() {
    assertThat(assayWithInput(MODULE, "reduce", "-", "--interesting").status()).isOne();
    Cli.Result result = assayWithInput(MODULE, "reduce", "-", "--tool", "cat");
    assertThat(result.err()).contains("there is nothing to reduce");
    assertThat(result.status()).isEqualTo(2);
  }
}
