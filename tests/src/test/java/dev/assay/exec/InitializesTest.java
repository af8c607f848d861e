package dev.assay.exec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.ir.IrModule;
import dev.assay.link.IrReader;
import dev.assay.runtime.Fault;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whether it is proved or watched, {@code initializes} has its effect on every path. */
class InitializesTest {
  private static final String AROUND =
      """
      @cell = global [2 x i32] [i32 1, i32 1]
      @saved = global ptr null
      declare i32 @personality(...)
      define void @low(ptr writeonly captures(none) initializes((0, 4)) %p) {
        store i32 2, ptr %p
        ret void
      }
      define i32 @lowThenPeek(ptr initializes((0, 4)) %p) {
        store i32 2, ptr %p
        %high = getelementptr i8, ptr %p, i64 4
        %seen = load i32, ptr %high
        ret i32 %seen
      }
      define void @throws(ptr writeonly captures(none) initializes((0, 8)) %p) personality ptr @personality {
        resume { ptr, i32 } zeroinitializer
      }
      define noundef i32 @g(ptr initializes((0, 8)) %p, i1 %c) personality ptr @personality {
      entry:
        %high = getelementptr i8, ptr %p, i64 4
        BODY
      }
      define i64 @f() {
        %unused = call i32 @g(ptr @cell, i1 false)
        %both = load i64, ptr @cell, align 4, !noundef !{}
        ret i64 %both
      }
      """;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "br i1 %c, label %a, label %b a: store i64 0, ptr %p, align 4 br label %b b: ret i32 0",
        "store i32 2, ptr %p ret i32 0",
        "store i32 2, ptr %p %v = load i32, ptr %high store i32 2, ptr %high ret i32 %v",
        "%q = select i1 %c, ptr %p, ptr %high %v = load i32, ptr %q store i64 0, ptr %p, align 4"
            + " ret i32 %v",
        "%q = select i1 %c, ptr %high, ptr %p store i32 2, ptr %p store i32 2, ptr %q ret i32 0",
        "store ptr %p, ptr @saved %q = load ptr, ptr @saved %v = load i32, ptr %q store i64 0, ptr"
            + " %p, align 4 ret i32 %v",
        "store volatile i32 2, ptr %high store i64 0, ptr %p, align 4 ret i32 0",
        "call void @low(ptr %p) ret i32 0",
        "%v = call i32 @lowThenPeek(ptr %p) store i32 2, ptr %high ret i32 %v",
        "store i32 2, ptr %p call void @llvm.memcpy.p0.p0.i64(ptr %high, ptr @saved, i64 3, i1"
            + " false) ret i32 0",
        "call void @llvm.memmove.p0.p0.i64(ptr %p, ptr %p, i64 8, i1 false) ret i32 0",
        "invoke void @throws(ptr %p) to label %a unwind label %b a: ret i32 0 b: %e = landingpad {"
            + " ptr, i32 } cleanup ret i32 0"
      })
  void bytesThatAreReadTooEarlyOrNeverWrittenHaveNoValue(String body) {
    assertThat(run(body))
        .isInstanceOfSatisfying(
            Outcome.Faulted.class,
            faulted -> assertThat(faulted.fault().kind()).isEqualTo(Fault.Kind.UNDEFINED));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "br i1 %c, label %a, label %b a: store i64 0, ptr %p, align 4 ret i32 0 b: store i32 2, ptr"
            + " %p store i32 2, ptr %high ret i32 0",
        "store i32 2, ptr %p %v = load i32, ptr %p store i32 %v, ptr %high ret i32 %v",
        "call void @low(ptr %p) call void @low(ptr %high) ret i32 0",
        "%q = select i1 %c, ptr %p, ptr %high store i32 2, ptr %p store i32 2, ptr %q ret i32 0"
      })
  void bytesThatAreWrittenFirstKeepTheirValue(String body) {
    assertThat(run(body)).isEqualTo(new Outcome.Returned(0x2_0000_0002L));
  }

  private static Outcome run(String body) {
    IrModule module = IrReader.read("test.ll", AROUND.replace("BODY", body));
    try (Executor executor = new Executor(module)) {
      return executor.call(module.function("f"));
    }
  }
}
