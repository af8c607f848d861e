package dev.assay.arith;

import dev.assay.ir.FloatType;
import dev.assay.ir.Function;
import dev.assay.ir.IntType;
import dev.assay.ir.Type;
import dev.assay.runtime.Geometry;
import dev.assay.testing.Project;
import dev.assay.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Builds a program for {@code lli} that runs operations on tables of operands and prints each lane.
 */
final class NativeDriver {
  private static final String PRELUDE =
"""
@format = constant [22 x i8] c"%lx%016lx%016lx%016lx\\00"
@poison = constant [2 x i8] c"p\\00"
@lane = global [4 x i64] zeroinitializer, align 16
declare i32 @printf(ptr, ...)
declare i32 @putchar(i32)
; Newer processors convert to bfloat with an instruction that flushes subnormals.
attributes #0 = { "target-cpu"="x86-64" "target-features"="+sse2" }
define bfloat @__truncsfbf2(float %x) #0 {
  %bits = bitcast float %x to i32
  %high = lshr i32 %bits, 16
  %odd = and i32 %high, 1
  %half = add i32 %odd, 32767
  %rounded = add i32 %bits, %half
  %quiet = or i32 %bits, 4194304
  %nan = fcmp uno float %x, %x
  %chosen = select i1 %nan, i32 %quiet, i32 %rounded
  %shifted = lshr i32 %chosen, 16
  %narrow = trunc i32 %shifted to i16
  %result = bitcast i16 %narrow to bfloat
  ret bfloat %result
}
define void @show(i1 %p) {
  %w0 = load i64, ptr @lane
  %w1 = load i64, ptr getelementptr (i8, ptr @lane, i64 8)
  %w2 = load i64, ptr getelementptr (i8, ptr @lane, i64 16)
  %w3 = load i64, ptr getelementptr (i8, ptr @lane, i64 24)
  %f = select i1 %p, ptr @poison, ptr @format
  call i32 (ptr, ...) @printf(ptr %f, i64 %w3, i64 %w2, i64 %w1, i64 %w0)
  call i32 @putchar(i32 10)
  ret void
}
define void @each(ptr %operation, i64 %cases) {
entry:
  br label %test
test:
  %rest = phi i64 [ %cases, %entry ], [ %next, %run ]
  %done = icmp eq i64 %rest, 0
  br i1 %done, label %exit, label %run
run:
  %i = call i64 @llvm.cttz(i64 %rest, i1 true)
  call void %operation(i64 %i)
  %below = sub i64 %rest, 1
  %next = and i64 %rest, %below
  br label %test
exit:
  ret void
}
""";

  /**
   * What LLVM 22's x86 code generator crashes on, or leaves to routines that only new libgcc has.
   */
  private static final Pattern UNSELECTABLE =
      Pattern.compile(
          "i160 @llvm.fsh|(x86_fp80|fp128) @llvm.m..imum\\(|> @llvm.canonicalize"
              + "|(double|x86_fp80|fp128) %a to bfloat|bfloat @llvm.fma\\(");

  private final StringBuilder text = new StringBuilder(PRELUDE);
  private final StringBuilder main = new StringBuilder();
  private final Map<List<String>, String> tables = new HashMap<>();

  /**
   * @param columns for each operand, its constant in each case
   * @param cases a bit for each case to run
   */
  void add(Operation operation, Function function, List<List<String>> columns, long cases) {
    if (!canRun(operation)) {
      return;
    }
    List<String> names = columns.stream().map(this::table).toList();
    text.append("define void @%s(i64 %%i) #0 {\n".formatted(function.name()));
    for (int i = 0; i < names.size(); i++) {
      text.append(
          "%1$sp = getelementptr %2$s, ptr %3$s, i64 %%i\n%1$s = load %2$s, ptr %1$sp\n"
              .formatted(Operation.NAMES.get(i), operation.operands().get(i), names.get(i)));
    }
    text.append("%r = ")
        .append(operation.instruction())
        .append('\n')
        .append(operation.poisonRule())
        .append('\n');
    show(function.functionType().result(), "%r", operation.poisonRule().isEmpty() ? null : "%p");
    text.append("ret void\n}\n");
    main.append("call void @each(ptr @%s, i64 %d)\n".formatted(function.name(), cases));
  }

  static boolean canRun(Operation operation) {
    return !UNSELECTABLE.matcher(operation.instruction()).find();
  }

  /** Each lane of each case, in order: its bits in hexadecimal, or {@code p} for poison. */
  Iterator<String> run(Path directory) throws IOException {
    Project.require(System.getProperty("os.arch").equals("amd64"), "an x86-64 machine");
    Path program =
        Files.writeString(
            directory.resolve("driver.ll"),
            text + "define i32 @main() {\n" + main + "ret i32 0\n}\n");
    return Tools.output("lli-22", "-O0", "--jit-kind=orc", program).lines().iterator();
  }

  private String table(List<String> column) {
    return tables.computeIfAbsent(
        column,
        _ -> {
          String name = "@table" + tables.size();
          String first = column.getFirst();
          String type =
              first.substring(
                  0, first.startsWith("<") ? first.indexOf('>') + 1 : first.indexOf(' '));
          text.append(
              "%s = global [%d x %s] [%s]\n"
                  .formatted(name, column.size(), type, String.join(", ", column)));
          return name;
        });
  }

  private void show(Type type, String value, @Nullable String poison) {
    if (!Geometry.isComposite(type)) {
      int width = type instanceof FloatType real ? real.bits() : ((IntType) type).bits();
      text.append(
          "%1$s.b = bitcast %2$s %1$s to i%3$d\n%1$s.w = zext i%3$d %1$s.b to i256\nstore i256 %1$s.w, ptr @lane, align 16\ncall void @show(i1 %4$s)\n"
              .formatted(value, type, width, poison == null ? "false" : poison));
      return;
    }
    for (int i = 0; i < type.elementCount(); i++) {
      String part = value + "." + i;
      text.append(
          (type.isAggregate()
                  ? "%s = extractvalue %s %s, %d\n"
                  : "%s = extractelement %s %s, i32 %d\n")
              .formatted(part, type, value, i));
      if (poison != null) {
        text.append(
            "%s.p = extractelement <%d x i1> %s, i32 %d\n"
                .formatted(part, type.elementCount(), poison, i));
      }
      show(type.elementType(i), part, poison == null ? null : part + ".p");
    }
  }
}
