package dev.assay.exec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.ir.IrModule;
import dev.assay.link.IrReader;
import dev.assay.testing.Project;
import dev.assay.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.graalvm.polyglot.Value;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompilationTest {
  @ParameterizedTest
  @CsvSource({
    "hash, 150, XXH3_hashLong",
    "matmul, 3, main<OSR",
    "png, 12, stbi_zlib_compress<OSR",
    "sieve, 3, main<OSR",
    "tree, 3, insert",
    "vm, 4, main<OSR"
  })
  void graalCompilesTheHotCode(String name, int rounds, String hot, @TempDir Path directory)
      throws IOException {
    Path ir = Tools.emitIr(Project.shared("programs/" + name + ".c"), "-O2", directory);
    try (CompilingContext context = new CompilingContext(20 * 1024)) {
      assertThat(context.load(Files.readString(ir)).execute(rounds).asInt()).isZero();
      assertThat(context.output())
          .isEqualTo(Tools.output(Tools.nativeBinary(ir, "-O0", directory), rounds));
      assertThat(context.compiled()).anyMatch(unit -> unit.startsWith(hot));
    }
  }

  /** The body is harmless until {@code %late} becomes 1, long after the loop was compiled. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          %p = getelementptr inbounds i64, ptr %object, i64 %late; store i64 0, ptr %p | (out-of-bounds)
          %p = getelementptr i8, ptr %object, i64 %late; store i16 0, ptr %p, align 2 | (alignment)
          %d = xor i64 %late, 1; %q = udiv i64 %i, %d | (division)
          %s = add nsw i64 %late, 9223372036854775807; %z = icmp ne i64 %s, 0; call void @llvm.assume(i1 %z) | poison
          %p = getelementptr i8, ptr %object, i64 %late; %v = load i8, ptr %p, !noundef !{} | (undef)
          %p = select i1 %now, ptr %object, ptr null; call void @free(ptr %p); store i8 0, ptr %object | (lifetime)
          %p = select i1 %now, ptr @fixed, ptr %object; store i8 0, ptr %p | (constant)
          """)
  void compiledCodeKeepsItsChecks(String body, String expected) {
    String text =
        """
        @fixed = constant i8 0
        declare ptr @malloc(i64)
        declare void @free(ptr)
        define void @f(i64 %last) {
        entry:
          %object = call ptr @malloc(i64 8)
          store i8 0, ptr %object
          br label %loop
        loop:
          %i = phi i64 [ 0, %entry ], [ %next, %loop ]
          %now = icmp eq i64 %i, %last
          %late = zext i1 %now to i64
          BODY
          %next = add i64 %i, 1
          br i1 %now, label %exit, label %loop
        exit:
          ret void
        }
        """
            .replace("BODY", body.replace(';', '\n'));
    try (CompilingContext context = new CompilingContext(1024)) {
      Value module = context.load(text);
      assertThatThrownBy(() -> module.invokeMember("f", 100_000))
          .hasMessageContaining("undefined behaviour")
          .hasMessageContaining(expected);
      assertThat(context.compiled()).contains("f<OSR@1>");
    }
    assertThat(BytecodeTest.agreed(text, 100_000L)).contains("undefined behaviour", expected);
  }

  @Test
  void irreducibleLoopsAndLateEdgesGiveTheInterpretersResult() {
    String text =
        """
        define i64 @f(i64 %n) {
        entry:
          %odd = trunc i64 %n to i1
          br i1 %odd, label %left, label %right
        left:
          %a = phi i64 [ %n, %entry ], [ %b1, %right ], [ %b1, %rare ]
          %s = phi i64 [ 0, %entry ], [ %t1, %right ], [ %u, %rare ]
          %a1 = sub i64 %a, 1
          %s1 = mul i64 %s, 3
          %stop = icmp slt i64 %a1, 0
          br i1 %stop, label %exit, label %right
        right:
          %b = phi i64 [ %n, %entry ], [ %a1, %left ]
          %t = phi i64 [ 1, %entry ], [ %s1, %left ]
          %b1 = sub i64 %b, 2
          %t1 = xor i64 %t, %b
          %near = icmp slt i64 %b1, 3000
          br i1 %near, label %rare, label %left
        rare:
          %u = add i64 %t1, 7
          br label %left
        exit:
          ret i64 %s1
        }
        """;
    IrModule module = IrReader.read("irreducible.ll", text);
    try (CompilingContext context = new CompilingContext(1024);
        Executor interpreter = new Executor(module, ExecutionOptions.DEFAULT.withCompile(false))) {
      Value function = context.load(text).getMember("f");
      for (long n = 100_000; n < 100_006; n++) {
        assertThat(new Outcome.Returned(function.execute(n).asLong()))
            .isEqualTo(interpreter.call(module.function("f"), n));
      }
      assertThat(context.compiled()).isNotEmpty();
    }
    assertThat(BytecodeTest.agreed(text, 100_001L)).startsWith("i64 ");
  }
}
